"""A few thousand words laid out in two dimensions.

Every map starts from the seeded λ = 0 layout of the same words and is aligned to it. So as λ
changes the words move but the picture does not flip, and a link always shows the same map.
"""

from collections.abc import Sequence

import numpy as np

from embedlab.analysis.bands import BANDS, band_of
from embedlab.analysis.map.projection import (
    GRAPH_NEIGHBOURS,
    aligned,
    clusters_of,
    nearest_points,
    pca_layout,
    umap_layout,
)
from embedlab.analysis.map.result import Layout, Marks
from embedlab.analysis.neighbours.lists import NEAREST, share_kept
from embedlab.errors import InputError
from embedlab.evaluation.planted import unit_rows
from embedlab.vectors.neighbours import TRUSTED_COUNT
from embedlab.vectors.vectors import Vectors

WORDS = 2500

NEARBY = 3
"""A word that the map lacks is drawn between so many of its nearest words there."""

_WORDS_AT_ONCE = 1000


def first_layout(
    vectors: Vectors, extra: tuple[str, ...], technique: str, also_in: Vectors | None
) -> Layout:
    """Choose the words, and lay them out. With `also_in`, only words in both are chosen."""
    rows = choose_rows(vectors, extra, also_in)
    if not len(rows):
        raise InputError("No word has a vector to show, so there is nothing to map. Use more text.")
    words = tuple(vectors.words[row] for row in rows)
    return _layout(vectors, words, vectors.seen[rows], technique, None)


def next_layout(vectors: Vectors, first: Layout) -> Layout:
    """The same words by other vectors, as near to the first layout as they allow."""
    return _layout(vectors, first.words, first.seen, first.technique, first.points)


def choose_rows(vectors: Vectors, extra: Sequence[str], also_in: Vectors | None) -> np.ndarray:
    """The user's words, and a seeded, equal draw from every frequency band."""
    rows = np.flatnonzero(vectors.usable)
    if also_in is not None:
        theirs = also_in.rows(vectors.words)[rows]
        rows = rows[(theirs >= 0) & also_in.usable[theirs]]
    rows = np.random.default_rng(0).permutation(rows)
    # Take every band's first word, then every band's second, and so on. A small band then leaves
    # its room to the others.
    bands = band_of(vectors.seen[rows])
    place_in_band = np.empty(len(rows))
    for band in range(len(BANDS)):
        place_in_band[bands == band] = np.arange(np.sum(bands == band))
    drawn = rows[np.argsort(place_in_band, kind="stable")[:WORDS]]
    return np.union1d(drawn, np.intersect1d(vectors.rows(extra), rows))


def _layout(
    vectors: Vectors,
    words: tuple[str, ...],
    seen: np.ndarray,
    technique: str,
    start: np.ndarray | None,
) -> Layout:
    unit = unit_rows(vectors, words)
    if len(words) <= GRAPH_NEIGHBOURS:
        technique = "PCA"
    points = umap_layout(unit, start) if technique == "UMAP" else pca_layout(unit)
    if start is not None:
        points = aligned(points, start)
    x, y = points.T
    nearest = _nearest_others(1 - unit @ unit.T)
    nearest_on_map = _nearest_others((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2)
    faithful = float(share_kept(nearest, nearest_on_map).mean())
    return Layout(technique, words, seen, points, nearest, faithful, clusters_of(unit))


def _nearest_others(distances: np.ndarray) -> np.ndarray:
    with_itself, _ = nearest_points(distances, NEAREST + 1)
    return with_itself[:, 1:]


def marks_for(layout: Layout, vectors: Vectors, word: str) -> Marks:
    """The word and its neighbours, with their positions on the map."""
    least = 1 if vectors.frequencies is None else TRUSTED_COUNT
    near = vectors.neighbours(word, NEAREST, min_count=least)
    row = vectors.row(word)
    form = word if row is None else vectors.words[row]
    return marks_of(layout, vectors, [form, *(each.word for each in near)])


def marks_of(layout: Layout, vectors: Vectors, words: Sequence[str]) -> Marks:
    """Any words that have a vector, with their positions on the map."""
    counts = vectors.frequencies
    seen = tuple(
        None if counts is None or row < 0 else int(counts[row]) for row in vectors.rows(words)
    )
    return Marks(tuple(words), seen, *positions_of(layout, vectors, words))


def positions_of(
    layout: Layout, vectors: Vectors, words: Sequence[str]
) -> tuple[np.ndarray, np.ndarray]:
    """For each word, the places of its nearest words on the map, and the weight of each.

    A word that the map lacks is drawn at their weighted mean, so that a search moves nothing.
    """
    mapped = unit_rows(vectors, layout.words)
    place_of = {word: place for place, word in enumerate(layout.words)}
    nearby, weights = [], []
    for start in range(0, len(words), _WORDS_AT_ONCE):
        batch = tuple(words[start : start + _WORDS_AT_ONCE])
        cosines = unit_rows(vectors, batch) @ mapped.T
        for row, word in enumerate(batch):
            if word in place_of:
                cosines[row, place_of[word]] = 3  # So far ahead that it takes all the weight.
        near = np.argpartition(-cosines, range(min(NEARBY, len(mapped))), axis=1)[:, :NEARBY]
        closeness = np.exp(20.0 * np.take_along_axis(cosines, near, 1))
        nearby.append(near)
        weights.append(closeness / closeness.sum(axis=1, keepdims=True))
    return np.vstack(nearby), np.vstack(weights)
