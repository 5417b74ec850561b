from pathlib import Path

import numpy as np
import pytest

import embedlab
from embedlab.vectors.contexts import Adjacent, Contexts
from embedlab.vectors.ngrams import Ngrams
from embedlab.vectors.shares import cosine_shares
from embedlab.vectors.vectors import Vectors


def test_spelling_and_text_share_their_product_equally():
    # Without its spelling, [0, 2], the vector of "ab" would be [3, 2].
    vectors = Vectors(
        ("ab", "cd"),
        [[3, 4], [4, 3]],
        ngrams=Ngrams(("<ab",), [[0, 7]], 3, 3),
        contexts=Contexts(np.ones((2, 1)), [1]),
        adjacent=Adjacent(np.ones((2, 1)), np.ones((4, 1, 1)), [0]),
        source_weights=[[1, 1, 2], [1, 1, 0]],
    )
    assert cosine_shares(vectors, 0, 1) == pytest.approx(
        {"contexts": 12 / 25, "adjacent words": 9 / 25, "spelling": 3 / 25}
    )


@pytest.mark.parametrize("method", [embedlab.Blend, embedlab.Subword])
def test_the_shares_add_up_to_the_cosine(method):
    vectors = embedlab.train("toy", method(dim=20))
    shares = cosine_shares(vectors, vectors.row("tea"), vectors.row("coffee"))
    assert sum(shares.values()) == pytest.approx(vectors.cosine("tea", "coffee"))


def test_a_method_without_spelling_owes_it_nothing():
    vectors = embedlab.train("toy", embedlab.Blend(dim=20, spelling_weight=0))
    assert cosine_shares(vectors, 10, 11)["spelling"] == pytest.approx(0, abs=1e-9)


def test_older_files_of_blend_keep_counts_and_contexts_apart():
    vectors = embedlab.load(Path(__file__).parent / "formats/blend/version-2.embedlab")
    assert list(cosine_shares(vectors, 1, 2)) == ["counts", "contexts", "spelling"]


def test_vectors_with_one_source_have_no_shares():
    assert cosine_shares(Vectors(("a", "b"), np.eye(2)), 0, 1) == {}
