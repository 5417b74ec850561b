import numpy as np
import pytest

import embedlab
from embedlab.errors import InputError, UnknownWord
from embedlab.vectors.stems import looks_alike


@pytest.fixture(scope="module")
def vectors(wiki):
    return embedlab.train(wiki, embedlab.Dirichlet(dim=20))


def words_of(found):
    return [candidate.word for candidate in found.candidates]


def test_the_ranking_equals_a_plain_loop(vectors):
    members, rejected = ["anarchism", "socialism"], ["movement", "state"]

    def score(word):
        pull, push = ([vectors.cosine(word, o) for o in some] for some in (members, rejected))
        return np.mean(pull) - 0.25 * np.mean(push)

    rivals = [
        w for w in vectors if vectors.seen[vectors.row(w)] >= 5 and w not in members + rejected
    ]
    found = embedlab.grow(vectors, members, rejected=rejected, min_count=5)
    assert words_of(found) == sorted(rivals, key=score, reverse=True)[:10]
    assert [c.score for c in found.candidates] == pytest.approx(
        list(map(score, words_of(found))), abs=1e-5
    )


def test_a_rejected_word_pushes_its_neighbours_away():
    points = {"cat": [1, 0, 0], "car": [1, 1, 0], "cab": [1, 0.9, 0], "cow": [1, 0, 1]}
    vectors = embedlab.Vectors(tuple(points), np.array(list(points.values()), np.float32))
    assert words_of(embedlab.grow(vectors, "cat"))[0] == "cab"
    assert words_of(embedlab.grow(vectors, "cat", rejected="car")) == ["cow", "cab"]


def test_words_in_one_string_are_a_set_and_a_missing_one_is_named(vectors):
    found = embedlab.grow(vectors, "Anarchism socialism qqqq")
    assert found.words == ("anarchism", "socialism")
    assert "not read as one phrase" in found.notices[0]
    assert "“qqqq” has no vector" in found.notices[-1]


def test_words_that_look_like_any_member_can_be_hidden(vectors):
    members = ["anarchism", "socialism"]
    everything = words_of(embedlab.grow(vectors, members, top=200))
    unlike = [w for w in everything if not any(looks_alike(w, member) for member in members)]
    assert unlike[:50] != everything[:50]
    assert words_of(embedlab.grow(vectors, members, top=50, hide_alike=True)) == unlike[:50]


def test_an_impossible_set_is_refused(vectors):
    with pytest.raises(UnknownWord):
        embedlab.grow(vectors, ["qqqq"])
    with pytest.raises(InputError, match="both"):
        embedlab.grow(vectors, ["state"], rejected=["State"])
