"""These use PCA. The browser tests and the `map` command's test run UMAP."""

import numpy as np
import pytest

from embedlab import Vectors
from embedlab.analysis.bands import band_of
from embedlab.analysis.map import layout as layout_module
from embedlab.analysis.map.layout import first_layout, marks_for, next_layout
from embedlab.analysis.map.projection import aligned
from embedlab.charts.word_map import word_map


def random_vectors(words, dim=6):
    matrix = np.random.default_rng(0).normal(size=(words, dim))
    return Vectors(
        tuple(f"w{n}" for n in range(words)), matrix, 1 + 3000 // np.arange(1, words + 1) ** 2
    )


@pytest.mark.parametrize("dim", [1, 6])
@pytest.mark.parametrize("words", [1, 2, 3])
def test_a_few_words_get_finite_points(words, dim):
    vectors = random_vectors(words, dim)
    layout = next_layout(vectors, first_layout(vectors, (), "UMAP", None))
    assert layout.points.shape == (words, 2) and np.isfinite(layout.points).all()
    assert word_map(layout).data


def test_every_band_and_the_users_words_are_drawn(monkeypatch):
    monkeypatch.setattr(layout_module, "WORDS", 40)
    vectors = random_vectors(3000)
    layout = first_layout(vectors, ("W2999", "absent"), "PCA", None)
    assert np.bincount(band_of(layout.seen)).min() >= 5
    assert "w2999" in layout.words and len(layout.words) == 41
    marks = marks_for(layout, vectors, "w2000")
    assert marks.words == ("w2000", *(n.word for n in vectors.neighbours("w2000", min_count=5)))
    own = marks_for(layout, vectors, "w2999").to_frame(layout).iloc[0]
    assert [own["x"], own["y"]] == pytest.approx(layout.points[layout.words.index("w2999")])
    shared = first_layout(vectors, (), "PCA", random_vectors(12))
    assert shared.words == vectors.words[:12]


def test_alignment_undoes_a_mirror_a_turn_and_a_scale():
    points = np.random.default_rng(0).normal(size=(50, 2))
    np.testing.assert_allclose(
        aligned(3 * points @ [[0.6, 0.8], [0.8, -0.6]] + 7, points), points, atol=1e-9
    )


def test_the_share_of_neighbours_kept_equals_a_plain_count():
    vectors = random_vectors(60)
    layout, kept = first_layout(vectors, (), "PCA", None), 0
    for word, point in zip(layout.words, layout.points, strict=True):
        drawn = np.argsort(np.linalg.norm(layout.points - point, axis=1))[1:11]
        kept += len({layout.words[n] for n in drawn} & {n.word for n in vectors.neighbours(word)})
    assert layout.faithful == pytest.approx(kept / 600)
