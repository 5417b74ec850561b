import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from embedlab.corpus.read import corpus_from_text
from embedlab.errors import InputError
from embedlab.matrix.counts import Counting, count, kept_tokens

WEIGHTS = {
    "flat": lambda d, w: 1,
    "linear": lambda d, w: (w - d + 1) / w,
    "harmonic": lambda d, w: 1 / d,
}
documents = st.lists(st.lists(st.sampled_from("abcdefghijkl"), min_size=1, max_size=25), max_size=6)


def plain_counts(lines, words, window, weight):
    table = np.zeros((len(words), len(words)))
    for line in lines:
        kept = [words.index(token) for token in line if token in words]
        for i, word in enumerate(kept):
            for j, context in enumerate(kept):
                if 0 < abs(i - j) <= window:
                    table[word, context] += WEIGHTS[weight](abs(i - j), window)
    return table


@given(documents, st.integers(1, 7), st.integers(1, 3), st.sampled_from(list(WEIGHTS)))
def test_counts_equal_a_plain_double_loop(lines, window, min_count, weight):
    lines = [["z"] * 3, *lines]
    corpus = corpus_from_text("\n".join(map(" ".join, lines)), documents="line")
    counts = count(corpus, Counting(window, min_count, weight))
    expected = plain_counts(lines, counts.words, window, weight)
    assert set(counts.words) == {
        t for line in lines for t in line if sum(other.count(t) for other in lines) >= min_count
    }
    np.testing.assert_allclose(counts.matrix.toarray(), expected, rtol=1e-6)
    np.testing.assert_allclose(counts.totals, expected.sum(axis=1))
    assert counts.matrix.has_sorted_indices
    labels = connected_components(expected)[1]
    assert ((labels[:, None] == labels) == (counts.groups[:, None] == counts.groups)).all()


@given(documents, st.sampled_from([-2, -1, 1, 2]))
def test_counts_at_one_offset_stop_at_the_end_of_a_document(lines, offset):
    lines = [["z"] * 3, *lines]
    counts = count(corpus_from_text("\n".join(map(" ".join, lines)), documents="line"), Counting())
    expected = np.zeros(counts.matrix.shape)
    for line in lines:
        for place, word in enumerate(line):
            if 0 <= place + offset < len(line):
                expected[counts.words.index(word), counts.words.index(line[place + offset])] += 1
    assert (counts.at_offset(offset).toarray() == expected).all()


@pytest.mark.parametrize("threads", ["1", "3", "7"])
def test_a_pair_at_the_end_of_a_long_line_is_counted_on_any_threads(threads, monkeypatch):
    monkeypatch.setenv("EMBEDLAB_THREADS", threads)
    counts = count(corpus_from_text("a " * 10_000 + "zebra stripe"), Counting())
    assert counts.matrix[1, 2] == counts.matrix[2, 1] == 1
    assert counts.totals.sum() == 10 * 10_002 - 30


def test_subsampling_thins_frequent_words_by_the_square_root_rule(wiki):
    ids, borders = kept_tokens(wiki, Counting(subsample=1e-3))
    kept = np.bincount(ids, minlength=len(wiki.words))
    assert kept[0] == pytest.approx(np.sqrt(1e-3 * len(wiki) * wiki.frequencies[0]), rel=0.25)
    rare = wiki.frequencies <= 1e-3 * len(wiki)
    assert (kept[rare] == wiki.frequencies[rare]).all()
    assert borders[-1] == len(ids)


def test_nothing_to_count_is_an_error():
    with pytest.raises(InputError, match="nothing to count"):
        count(corpus_from_text("a\nb", documents="line"), Counting())
    with pytest.raises(InputError, match="Lower the minimum count"):
        count(corpus_from_text("a b a"), Counting(min_count=3))
