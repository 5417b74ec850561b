import numpy as np
import pytest

from benchmarks.real_words import choose_real_words, looks_like, rare_words, score_real_words
from benchmarks.wordnet import PARTS_OF_SPEECH, WordNet
from embedlab.corpus.read import corpus_from_text
from embedlab.vectors.vectors import Vectors

NOUNS = """\
  1 An invented file in WordNet's format.
01 05 n 01 bird 0 002 ~ 02 n 0000 ~ 03 n 0000 | it flies
02 05 n 02 goose 0 gander 0 001 @ 01 n 0000 | it honks
03 05 n 01 Wren 0 001 @ 01 n 0000 | it sings
04 06 n 01 violin 0 000 | it is bowed
"""


@pytest.fixture
def wordnet(tmp_path):
    for name in PARTS_OF_SPEECH.values():
        (tmp_path / f"data.{name}").write_text(NOUNS if name == "noun" else "")
        (tmp_path / f"{name}.exc").write_text("geese goose\n" if name == "noun" else "")
    return WordNet(tmp_path)


def test_relatives_are_found_through_inflection_and_never_look_alike(wordnet):
    corpus = corpus_from_text("wrens birds gander violin goose " * 40 + "geese wren violins")
    test = choose_real_words(corpus, wordnet, rare_words(corpus))
    assert dict(zip(test.words, test.relatives, strict=True)) == {
        "geese": {"wrens", "birds", "gander", "goose"},
        "wren": {"birds", "gander", "goose"},
    }


@pytest.mark.parametrize(("place", "is_hit"), [(10, True), (11, False)])
def test_a_hit_is_among_the_first_ten_that_do_not_look_alike(wordnet, place, is_hit):
    others = ["wrens", *(letter * 3 for letter in "abcdefghijk")]
    others.insert(place, "bird")
    corpus = corpus_from_text(" ".join(others * 40) + " wren")
    angles = np.arange(len(others) + 1) / 10
    vectors = Vectors(("wren", *others), np.column_stack([np.cos(angles), np.sin(angles)]))
    scores = score_real_words(vectors, choose_real_words(corpus, wordnet, [["wren"]]))
    assert scores.hits.tolist() == [is_hit]
    assert scores.look_alikes.tolist() == [0.1]


def test_look_alikes():
    assert looks_like("hygroscopic", "microscopic")
    assert looks_like("violin", "viola")
    assert not looks_like("violin", "cello")
