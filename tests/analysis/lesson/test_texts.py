"""The parts of the lesson that start from text or from ratings."""

import numpy as np
import pytest

from embedlab.analysis.lesson import zeros
from embedlab.analysis.lesson.ranks import Ranks, pairs_needed
from embedlab.analysis.lesson.sentences import EXAMPLE, Sentences
from embedlab.corpus.read import corpus_from_text
from embedlab.errors import InputError
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.intervals import Interval
from embedlab.evaluation.scores import score_set
from embedlab.resources import SAMPLE_DATA


@pytest.fixture(scope="module")
def story():
    return corpus_from_text((SAMPLE_DATA / "toy.txt").read_text(encoding="utf-8"), documents="file")


@pytest.mark.parametrize("window", [1, 2, 5])
def test_the_marked_windows_add_up_to_the_table(window):
    sentences = Sentences.typed(EXAMPLE)
    table = sentences.table(window)
    for row, counts in enumerate(table.counts):
        marked = [
            token
            for sighting in sentences.sightings(row)
            for position, token in enumerate(sighting.tokens)
            if sighting.reaches(position, window)
        ]
        assert [marked.count(context) for context in table.contexts] == counts.tolist()
    assert table.counts[table.words.index("milk"), table.words.index("dog")] == 0
    assert sum(sentences.gained(n + 1) for n in range(window)) == pytest.approx(table.counts)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no words"), ("?!", "no words"), ("one\ntwo", "no pair"), ("a b " * 300, "1,000")],
)
def test_sentences_that_cannot_be_counted(text, message):
    with pytest.raises(InputError, match=message):
        Sentences.typed(text)


def test_the_zeros_that_fill_are_those_of_a_plain_count(story):
    def pairs(tokens):
        near = {(a, b) for n, a in enumerate(tokens) for b in tokens[n + 1 : n + 6]}
        return near | {(b, a) for a, b in near}

    half = len(story) // 2
    early, late = pairs(story.tokens(0, half)), pairs(story.tokens(half, 2 * half))
    corners = zeros.halves(story).corners
    assert corners[-1].size == len(story.first(half).words)
    for corner in corners:
        words = set(story.first(half).words[: corner.size])
        seen, filled = (sum(set(pair) <= words for pair in some) for some in (early, late - early))
        assert corner.cells == (seen, filled, corner.size**2 - seen - filled)
        shown = [[(a, b) in late for b in corner.words] for a in corner.words]
        assert (corner.late > 0).tolist() == shown


def test_trusting_the_zeros_pulls_their_predictions_down(story):
    ignored, trusted = (zeros.fit_zeros(story, rho) for rho in (0, 1))
    assert ignored.means[zeros.SEEN] == pytest.approx(ignored.target, rel=0.1)
    assert abs(trusted.means[zeros.EMPTY]) < 0.2 * ignored.means[zeros.EMPTY]


def test_a_text_too_short_to_halve():
    with pytest.raises(InputError, match="longer text"):
        zeros.halves(corpus_from_text("a b c"))


@pytest.mark.parametrize("missing", ["zero", "skip"])
def test_the_ranks_on_show_correlate_as_the_score_does(missing):
    random = np.random.default_rng(0)
    pairs = Pairs("set", ["a"] * 40, ["b"] * 40, random.integers(5, size=40))
    cosines = np.where(random.random(40) < 0.2, np.nan, random.normal(size=40))
    ranks, score = Ranks.of(pairs, cosines, missing), score_set("", pairs.ratings, cosines, missing)
    assert np.corrcoef(ranks.human, ranks.cosine)[0, 1] == pytest.approx(score.spearman)


def test_the_worst_pairs_have_vectors():
    pairs = Pairs("set", "abcd", "wxyz", [4, 3, 2, 1])
    ranks = Ranks.of(pairs, np.array([np.nan, 0.8, 0.1, 0.9]), "zero")
    assert [ranks.names[n] for n in ranks.worst(1)] == ["d – z"]
    assert pairs_needed(65, Interval(0.2, 0, 0.4), 0.1) == pytest.approx(65 * 16)
