from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from gensim.models import KeyedVectors
from sklearn.linear_model import Ridge

import embedlab
from embedlab.corpus.read import corpus_from_text
from embedlab.errors import UnknownWord
from embedlab.matrix.counts import count
from embedlab.methods.blend import Blend
from embedlab.methods.dirichlet import Dirichlet
from embedlab.vectors.ngrams import character_ngrams
from embedlab.vectors.sentences import vector_in_sentences

STEMS = [["violin", "trumpet", "ħorn"], ["glacier", "volcano", "река"], ["wren", "falcon", "owl"]]
TOPICS = [[stem + end for stem in stems for end in ("", "s", "ish", "ful")] for stems in STEMS]
SMALL = Blend(dim=10)


@cache
def corpus():
    """Three topics. `qqq` is seen once, among birds; `falconry` has no context at all."""
    random = np.random.default_rng(0)
    lines = [" ".join([*random.choice(TOPICS[n % 3], 8), "and"]) for n in range(150)]
    return corpus_from_text("\n".join([*lines, "owl wren qqq owls", "falconry"]), documents="line")


@cache
def trained():
    return embedlab.train(corpus(), SMALL)


def base(dim):
    return Dirichlet(dim=dim, smoothing=1e-3, window=15, window_weight="harmonic", power=0.5)


def length(rows):
    return np.linalg.norm(rows, axis=1, keepdims=True)


def unit(rows):
    return rows / np.maximum(length(rows), 1e-30)


def less_mean(rows, weights):
    has_vector = rows.any(axis=1)
    return (rows - np.average(rows, axis=0, weights=weights * has_vector)) * has_vector[:, None]


def whitened_axes(rows, dim):
    _, sigma, axes = np.linalg.svd(rows, full_matrices=False)
    return axes[:dim].T / np.sqrt(sigma[:dim]) * (sigma[:dim] > 1e-3 * sigma[0])


def capped(rows):
    return rows / np.maximum(length(rows), 0.4)


def plain_spelled(targets, usable, penalty):
    seen = corpus().frequencies
    spellings = [character_ngrams(word, 3, 7) for word in corpus().words]
    grams = sorted({gram for spelling in spellings for gram in spelling})
    times = np.array([[spelling.count(gram) for gram in grams] for spelling in spellings])
    times = times[:, (times.sum(axis=0) >= 2) | times[seen >= 5].any(axis=0)]
    means = times / np.maximum(times.sum(axis=1, keepdims=True), 1)
    votes = times.T * seen / (seen + 10) * usable
    fitted = np.zeros((times.shape[1], targets.shape[1]))
    for _ in range(3):
        step = votes @ (targets - means @ fitted) - penalty * fitted
        fitted += step / (votes.sum(axis=1, keepdims=True) + penalty)
    return means @ fitted


def plain_topics(meanings, own):
    seen = corpus().frequencies
    table = count(corpus(), SMALL.counting).matrix.toarray().astype(float)
    means = unit(table @ less_mean(meanings, table.sum(axis=1)))
    ridge = Ridge(alpha=3, fit_intercept=False).fit(means, own, sample_weight=seen / (seen + 30))
    return unit(ridge.predict(means))


def plain_kinds(meanings, dim):
    seen, size = corpus().frequencies, len(corpus().words)
    tables = {offset: np.zeros((size, size)) for offset in (-2, -1, 1, 2)}
    for line in np.split(corpus().ids, corpus().borders[1:-1]):
        for place, word in enumerate(line):
            for offset, table in tables.items():
                if 0 <= place + offset < len(line):
                    table[word, line[place + offset]] += 1
    profiles = np.sqrt(np.hstack([table[:, :100] for table in tables.values()]) / seen[:, None])
    grammar = unit(less_mean(profiles @ whitened_axes(profiles, 32), seen**0.75))
    features = less_mean(np.hstack([grammar, meanings[:, :64]]), seen)
    weights = {-2: 0.7, -1: 1, 1: 1, 2: 0.7}
    sums = unit(np.hstack([weights[offset] * tables[offset] @ features for offset in tables]))
    return less_mean(unit(sums @ whitened_axes(sums, dim)), seen >= 30)


@pytest.mark.parametrize(("dim", "first_dim"), [(10, 6), (35, 21)])
def test_follows_the_documented_equations(dim, first_dim):
    start = embedlab.train(corpus(), base(first_dim))
    seen = corpus().frequencies[:, None]
    share = seen / (seen + 60)
    own = unit(less_mean(unit(start.matrix.astype(float)), corpus().frequencies ** 0.75))
    spelled_topics = plain_spelled(own, start.usable, penalty=0.2)
    meanings = unit(share * own + (1 - share) * capped(spelled_topics))
    kinds = plain_kinds(meanings, dim - first_dim)

    from_counts = np.hstack([seen / (seen + 80) * own, np.zeros_like(kinds)])
    weighted_kinds = 1.75 * np.sqrt(seen / (seen + 2)) * kinds
    from_contexts = 0.3 * np.hstack([plain_topics(meanings, own), weighted_kinds])
    spelled = np.hstack([spelled_topics, plain_spelled(kinds, start.usable, penalty=2)])
    from_spelling = 0.45 * (1 - share) * capped(spelled)
    expected = from_counts + from_contexts + from_spelling

    vectors = embedlab.train(corpus(), Blend(dim=dim))
    assert vectors.dim == dim
    assert vectors.matrix[:, :first_dim] == pytest.approx(expected[:, :first_dim], abs=1e-4)
    # The signs of the last axes are free, so compare the products.
    assert vectors.matrix @ vectors.matrix.T == pytest.approx(expected @ expected.T, abs=1e-3)
    weights = np.hstack([length(from_counts), length(from_contexts), length(from_spelling)])
    assert vectors.source_weights == pytest.approx(weights, abs=1e-3)


def test_takes_a_wider_spectrum_of_dirichlets():
    counts = count(corpus(), SMALL.counting)
    vectors = SMALL.embed(counts, base(10).solve(counts))
    assert vectors.matrix == pytest.approx(trained().matrix, abs=1e-5)


def test_contexts_decide_where_counts_and_spelling_say_little():
    assert trained().neighbours("qqq", 1)[0].word in TOPICS[2]
    sources = trained().sources("qqq")
    assert sources["spelling"] == 0
    assert sources["contexts"] > 0.95


def test_the_side_on_which_a_word_stands_tells_its_kind():
    """Both kinds have the very same window. Only the order differs."""
    before, after = ["ba", "de", "fi", "go"], ["ku", "lo", "mu", "ny"]
    lines = [f"{first} of {second}" for first in before for second in after] * 10
    text = corpus_from_text("\n".join([*lines, "zz of", "of xx"]), documents="line")
    vectors = embedlab.train(text, Blend(dim=10))
    assert vectors.neighbours("zz", 1, min_count=5)[0].word in before
    assert vectors.neighbours("xx", 1, min_count=5)[0].word in after


def test_without_spelling_a_renamed_word_keeps_its_neighbours():
    method = SMALL.without_spelling()
    renamed = replace(corpus(), words=tuple(w.replace("qqq", "violinq") for w in corpus().words))
    expected = embedlab.train(corpus(), method).neighbours("qqq")
    assert embedlab.train(renamed, method).neighbours("violinq") == expected


def test_gensim_finds_the_same_neighbours_in_an_exported_file(tmp_path):
    trained().save(tmp_path / "blend.vec")
    exported = KeyedVectors.load_word2vec_format(tmp_path / "blend.vec")
    for word in ("qqq", "owl", "violins"):
        theirs = dict(exported.most_similar(word, topn=5))
        assert theirs == pytest.approx(dict(trained().neighbours(word, 5)), abs=1e-4)


@pytest.mark.parametrize("word", ["falconry", "falconer"])
def test_a_word_with_no_contexts_has_only_its_spelling(word):
    assert trained().sources(word) == {"counts": 0, "contexts": 0, "spelling": 1}
    assert trained().neighbours(word, 1)[0].word.startswith("falcon")


def test_other_methods_tell_their_sources_if_they_have_several():
    seen = corpus().frequencies[corpus().words.index("owl")]
    assert embedlab.train(corpus(), embedlab.Subword(dim=3)).sources("owl") == pytest.approx(
        {"counts": seen / (seen + 60), "contexts": 0, "spelling": 60 / (seen + 60)}, abs=1e-6
    )
    assert embedlab.train(corpus(), base(3)).sources("owl") == {}


def test_a_sentence_of_the_corpus_gives_the_contexts_that_training_gave():
    given = vector_in_sentences(trained(), "QQQ", ["Owl, wren: qqq owls!"])
    from_training = trained()["qqq"]  # It has no spelling, and its counts add very little.
    assert 0.3 * given[6:] == pytest.approx(from_training[6:], abs=1e-5)
    assert np.linalg.norm(from_training[:6] - 0.3 * given[:6]) == pytest.approx(1 / 81, abs=1e-5)


@pytest.mark.parametrize("method", [SMALL, base(3)])
def test_a_new_word_follows_its_sentences_after_saving_and_loading(method, tmp_path):
    vectors = embedlab.train(corpus(), method)
    vectors.save(tmp_path / "saved.embedlab")
    loaded = embedlab.load(tmp_path / "saved.embedlab")
    assert loaded.sources("owl") == vectors.sources("owl")
    for topic in TOPICS:
        sentences = [f"{topic[0]} and Zyx {topic[5]}.", f"{topic[9]} zyx {topic[2]}"]
        near = loaded.neighbours("zyx", 3, min_count=5, sentences=sentences)
        assert near == vectors.neighbours("zyx", 3, min_count=5, sentences=sentences)
        assert {n.word for n in near} <= set(topic)


@pytest.mark.parametrize("dim", [1, 2, 3, 4])
def test_very_few_dimensions(dim):
    vectors = embedlab.train(corpus(), Blend(dim=dim))
    assert vectors.dim == dim
    if dim > 1:  # In one dimension all words point one way, and contexts tell nothing.
        assert vectors.neighbours("zyx", sentences=["owl zyx wren"])


def test_a_word_below_the_minimum_count_is_told_so():
    vectors = embedlab.train(corpus(), replace(SMALL, min_count=3))
    with pytest.raises(UnknownWord, match="fewer than 3 times were left out"):
        vectors.sources("qqq")
