import numpy as np
import pytest

import embedlab
from embedlab import Dirichlet
from embedlab.analysis.neighbours import lists as near
from embedlab.analysis.neighbours.along_lambda import changes
from embedlab.analysis.neighbours.lists import Filter, Query
from embedlab.web.live.tables import neighbours_step


@pytest.fixture(scope="module")
def both(wiki):
    return [embedlab.train(wiki, Dirichlet(dim=16, smoothing=s)) for s in (0, 0.05)]


def listed(vectors, word, top=10**6, **limits):
    return [neighbour.word for neighbour in vectors.neighbours(word, top, **limits)]


def test_the_table_gives_each_rise_within_the_filter(both):
    table = near.listing(both[1], Query("anarchism", 8, Filter(3, 20)), both[0]).to_frame()
    old, new = (listed(vectors, "anarchism", min_count=3, max_count=20) for vectors in both)
    assert list(table["Word"]) == new[:8]
    assert list(table["Rise"]) == [old.index(word) - place for place, word in enumerate(new[:8])]
    assert table["Seen"].between(3, 20).all()


def test_a_word_that_keeps_its_rank_has_a_rise_without_a_sign(both):
    step = neighbours_step("", near.listing(both[0], Query("anarchism", 3, Filter()), both[0]))
    assert [row[step["header"].index("Rise")] for row in step["rows"]] == ["0", "0", "0"]


def test_words_of_the_same_stem_can_be_hidden(both):
    shown, hidden = (
        set(near.listing(both[1], Query("anarchism", 300, Filter(hide_alike=hide))).words)
        for hide in (False, True)
    )
    assert "anarchist" in shown - hidden


def test_changes_equal_a_search_word_by_word(both):
    found = changes(*both, 8, 10)
    expected = [
        len(set(listed(both[0], w, 10)) & set(listed(both[1], w, 10))) / 10 for w in found.words
    ]
    assert found.kept.tolist() == expected == sorted(expected)
    assert found.among == len(found.words) > 20


def test_pairs_to_rate_are_two_words_of_the_text(both):
    pairs = near.pairs_to_rate(both[0], 30)
    assert len(set(pairs)) == 30
    assert all(a != b and a in both[0] and b in both[0] for a, b in pairs)


def test_hidden_words_are_the_rare_ones_above_the_last_that_is_listed(both):
    vectors = both[0]
    everything = vectors.neighbours("state", len(vectors))
    tenth = [n for n, each in enumerate(everything) if each.count >= 5][9]
    assert near.listing(vectors, Query("state", 10, Filter(5))).hidden == tenth - 9 > 0
    assert near.listing(vectors, Query("state", 10, Filter(1))).hidden == 0


def test_a_word_below_the_minimum_count_is_not_said_to_be_absent(wiki):
    twice = wiki.words[np.flatnonzero(wiki.frequencies == 2)[0]]
    with pytest.raises(KeyError, match="is seen 2×, which is below the minimum count"):
        embedlab.explain(wiki, twice.upper(), "the", embedlab.Subword(dim=8, min_count=3))
