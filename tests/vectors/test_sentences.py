from dataclasses import replace

import numpy as np
import pytest

from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.vectors.contexts import Contexts
from embedlab.vectors.ngrams import Ngrams
from embedlab.vectors.sentences import vector_in_sentences
from embedlab.vectors.vectors import Vectors

VECTORS = Vectors(
    ("ılık", "su", "çay"),
    [[1, 1, 0], [1, 0, 1], [-1, 1, 1]],
    tokenizer=Tokenizer("words", "tr", ("ve",)),
    ngrams=Ngrams(("<de",), [[-0.2]], 3, 3),
    contexts=Contexts([[3, 0], [0, 8], [5, 5]], [1, 0.5]),
)


def test_contexts_are_tokenized_as_the_corpus_was_and_weighed_by_distance():
    sentences = ["Su ve ILIK, yeni kahve", "çay"]
    assert vector_in_sentences(VECTORS, "Kahve", sentences) == pytest.approx([0, 0.6, 0.8])


def test_the_window_ends_and_the_word_is_not_its_own_context():
    assert vector_in_sentences(VECTORS, "kahve", "çay su su kahve kahve").tolist() == [0, 0, 1]
    assert [n.word for n in VECTORS.neighbours("su", sentences="ılık su su")] == ["ılık", "çay"]


def test_spelling_counts_by_the_share_of_ngrams_that_are_known():
    assert vector_in_sentences(VECTORS, "dere", ["dere su"]) == pytest.approx([-0.25, 0, 1])


def test_spelling_and_contexts_are_compared_apart_and_then_averaged():
    # The query is [-0.25 | 0, 1], and “çay” is [-1 | 1, 1].
    cosines = dict(VECTORS.neighbours("dere", sentences=["dere su"]))
    assert cosines["çay"] == pytest.approx((0.25 * 1 + 0.5**0.5) / 1.25)
    assert cosines["su"] == pytest.approx((0.25 * -1 + 1) / 1.25)


def test_plain_vectors_give_the_centred_mean():
    plain = Vectors(("a", "b", "c", "none"), np.vstack([2 * np.eye(3), np.zeros(3)]))
    expected = np.array([1, 1, -2]) / 6**0.5
    assert vector_in_sentences(plain, "x", ["A x none b"]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("word", "sentences", "message"),
    [
        ("kahve", ["su"], "in none of the sentences"),
        ("kahve", [], "in none of the sentences"),
        ("kahve", ["yeni kahve"], "No word near"),
        ("ve", ["su ve çay"], "stop word"),
        ("ılık su", ["ılık su"], "several words"),
        ("kahve", [["kahve", "su"]], "as strings"),
        ("kahve", 3, "as strings"),
        ([1, 0, 0], ["su"], "give a word"),
    ],
)
def test_mistakes_are_explained(word, sentences, message):
    with pytest.raises(InputError, match=message):
        VECTORS.neighbours(word, sentences=sentences)


def test_contexts_and_source_weights_must_fit_the_words():
    with pytest.raises(InputError, match="do not fit 3 words"):
        replace(VECTORS, contexts=Contexts([[1, 0]], [1]))
    with pytest.raises(InputError, match="weight of 0 or more"):
        replace(VECTORS, source_weights=-np.ones((3, 3)))
