import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError, UnknownWord
from embedlab.vectors.ngrams import Ngrams, character_ngrams
from embedlab.vectors.vectors import Vectors


@pytest.fixture
def vectors():
    return Vectors(
        ("rome", "paris", "ħobż", "alone", "null"),
        [[1, 0], [3, 4], [0, 2], [0, 0], [-1, 0]],
        frequencies=[50, 20, 3, 1, 1],
        tokenizer=Tokenizer(stop_words=("the",)),
    )


def plain_cosine(a, b):
    a, b = a.astype(float), b.astype(float)
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def test_queries_are_normalised_as_the_corpus_was(vectors):
    assert vectors["Rome"].tolist() == [1, 0]
    assert vectors.row("ĦOBZ\u0307") == 2
    assert vectors.cosine("ROME", " Paris ") == pytest.approx(0.6)
    turkish = Vectors(("ılık", "ilik"), np.eye(2), tokenizer=Tokenizer(language="tr"))
    assert [turkish.row("ILIK"), turkish.row("İlik")] == [0, 1]


def test_imported_vectors_try_the_exact_form_then_lower_case_then_our_spelling():
    imported = Vectors(("rome", "Rome", "it's", "u.s."), np.eye(4))
    queries = ["Rome", "rome", "ROME", "It’s", "U.S.", "milan"]
    assert [imported.row(word) for word in queries] == [1, 0, 0, 2, 3, None]


def test_a_word_with_no_usable_contexts_has_no_vector_and_is_nobodys_neighbour(vectors):
    with pytest.raises(KeyError, match="no usable contexts"):
        vectors["alone"]
    assert "alone" not in vectors
    assert vectors.row("alone") == 3
    assert vectors.neighbours("rome", 99) == [("paris", 0.6), ("ħobż", 0), ("null", -1)]
    assert vectors.similarities("rome").tolist() == [-np.inf, 0.6, 0, -np.inf, -1]
    assert vectors.near_spellings("alon") == []
    assert list(vectors) == list(vectors.to_frame().index) == ["rome", "paris", "ħobż", "null"]


def test_an_unknown_word_is_told_why(vectors):
    with pytest.raises(UnknownWord, match=r"“hobz” is not in .*Near spellings: ħobż"):
        vectors.neighbours("hobz")
    with pytest.raises(UnknownWord, match="stop word"):
        vectors["The"]
    assert "" not in vectors
    assert 3 not in vectors


def test_cosines_are_nan_where_a_word_has_no_vector(vectors):
    cosines = vectors.cosines(
        ["Rome", "rome", "milan", "paris"], ["paris", "alone", "rome", "paris"]
    )
    np.testing.assert_array_equal(cosines, [0.6, np.nan, np.nan, 1])
    assert vectors.cosines([], []).shape == (0,)


def test_the_frequency_filter_includes_its_ends(vectors):
    assert [n.word for n in vectors.neighbours("rome", min_count=3)] == ["paris", "ħobż"]
    assert [n.word for n in vectors.neighbours("rome", max_count=3)] == ["ħobż", "null"]
    with pytest.raises(InputError, match="how often"):
        Vectors(("a", "b"), np.eye(2)).neighbours("a", min_count=2)
    with pytest.raises(InputError, match="1 or more"):
        vectors.neighbours("rome", 0)


def test_equal_vectors_are_listed_in_the_vocabularys_order():
    matrix = np.tile(np.random.default_rng(0).normal(size=37), (103, 1))
    vectors = Vectors(tuple(f"w{i}" for i in range(103)), matrix)
    assert [n.word for n in vectors.neighbours("w1", 4)] == ["w0", "w2", "w3", "w4"]


@given(st.integers(0, 999), st.integers(1, 35), st.sampled_from([1e-30, 1, 1e30]))
def test_neighbours_and_cosines_equal_a_plain_version(seed, top, scale):
    matrix = (np.random.default_rng(seed).normal(size=(30, 6)) * scale).astype(np.float32)
    words = tuple(f"w{i}" for i in range(30))
    vectors = Vectors(words, matrix)
    plain = [plain_cosine(matrix[0], row) for row in matrix]
    order = sorted(range(1, 30), key=lambda row: -plain[row])[:top]
    assert vectors.neighbours("w0", top) == [
        (words[row], pytest.approx(plain[row], abs=1e-6)) for row in order
    ]
    np.testing.assert_allclose(vectors.cosines(["w0"] * 1500, words * 50), plain * 50, atol=1e-12)


def test_gensim_gets_the_same_neighbours_and_the_counts(vectors):
    keyed = vectors.to_gensim()
    assert [word for word, _ in keyed.most_similar("rome")] == ["paris", "ħobż", "null"]
    assert keyed.get_vecattr("ħobż", "count") == 3


def test_vectors_reach_a_worker_process_without_their_caches(vectors):
    fresh = pickle.dumps(vectors)
    neighbours = vectors.neighbours("rome")
    assert len(pickle.dumps(vectors)) == len(fresh)
    assert pickle.loads(fresh).neighbours("Rome") == neighbours


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"matrix": np.eye(3)}, "one row each"),
        ({"matrix": [[1, np.nan], [0, 1]]}, "NaN"),
        ({"frequencies": [1]}, "one frequency each"),
        ({"ngrams": Ngrams(("<ab",), np.ones((1, 3)))}, "n-grams have 3"),
    ],
)
def test_parts_that_do_not_fit_are_refused(parts, cause):
    with pytest.raises(InputError, match=cause):
        Vectors(**{"words": ("a", "b"), "matrix": np.eye(2), **parts})


def test_ngrams_mark_the_edges_of_a_word():
    assert character_ngrams("cat", 3, 9) == ["<ca", "cat", "at>", "<cat", "cat>", "<cat>"]
    assert character_ngrams("ab", 1, 1) == ["a", "b"]


def test_an_unseen_word_gets_the_mean_of_its_known_ngrams():
    ngrams = Ngrams(("ts>", "<ca", "dog"), [[0, 4], [2, 0], [9, 9]], 3, 4)
    vectors = Vectors(("cat", "dog"), np.eye(2), tokenizer=Tokenizer(), ngrams=ngrams)
    assert vectors["Cats"].tolist() == [1, 2]
    assert vectors["cat"].tolist() == [1, 0]
    assert [vectors.is_spelled(word) for word in ("cats", "cat", "xyz")] == [True, False, False]
    assert [n.word for n in vectors.neighbours("cats")] == ["dog", "cat"]
    assert vectors.cosines(["cats"], ["cat"]) == pytest.approx([5**-0.5])
    with pytest.raises(UnknownWord, match="none of its character n-grams"):
        vectors["xyz"]


@pytest.mark.parametrize("query", [[6, 8], (0.3, 0.4), np.float32([3, 4])])
def test_a_vector_has_neighbours_too(vectors, query):
    words, cosines = zip(*vectors.neighbours(query, 3), strict=True)
    assert words == ("paris", "ħobż", "rome")
    assert cosines == pytest.approx([1, 0.8, 0.6])


@pytest.mark.parametrize("query", [3, None, [1, 2, 3], ["rome", "paris"], np.eye(2), {}])
def test_a_query_of_the_wrong_kind_is_shown_the_right_call(vectors, query):
    with pytest.raises(InputError, match=r"2 numbers: vectors.neighbours\("):
        vectors.neighbours(query)
    with pytest.raises(InputError, match=r"vectors.matrix\[3\]"):
        vectors[query]
    with pytest.raises(InputError, match=r"vectors.cosine\("):
        vectors.cosine("rome", query)


@pytest.mark.parametrize("query", [[0, 0], [1, np.nan]])
def test_a_vector_without_a_direction_is_refused(vectors, query):
    with pytest.raises(InputError, match="has no neighbours"):
        vectors.neighbours(query)


def test_a_word_below_the_minimum_count_is_told_so(vectors):
    with pytest.raises(UnknownWord, match="seen fewer than 3 times were left out"):
        replace(vectors, settings={"min_count": 3})["milan"]


def test_a_notebook_shows_words_as_typed():
    html = Vectors(("<b>", *"abcdefghijk"), np.eye(12))._repr_html_()
    assert "12 words, 12 dimensions<br>&lt;b&gt;, a, b, c, d, e, f, g, h, i, …" in html


def test_vectors_come_from_gensim(vectors):
    from gensim.models import Word2Vec

    back = Vectors.from_gensim(vectors.to_gensim())
    assert back.neighbours("rome") == vectors.neighbours("rome")
    model = Word2Vec([["a", "b", "a"]], vector_size=4, min_count=1, workers=1)
    trained = Vectors.from_gensim(model)
    assert (trained.words, trained.frequencies.tolist()) == (("a", "b"), [2, 1])
    assert trained["b"].tolist() == model.wv["b"].tolist()
    with pytest.raises(InputError, match=r"embedlab\.load"):
        Vectors.from_gensim("vectors.vec")
