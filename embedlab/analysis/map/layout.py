"""A few thousand words laid out in two dimensions.

Every map starts from the seeded λ = 0 layout of the same words and is aligned to it. So as λ
changes the words move but the picture does not flip, and a link always shows the same map.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from embedlab.analysis.bands import BANDS, band_of
from embedlab.analysis.neighbours.lists import NEAREST, share_kept
from embedlab.errors import InputError
from embedlab.evaluation.planted import unit_rows
from embedlab.result import Result, records
from embedlab.tasks.task import Pool, Task
from embedlab.vectors.neighbours import TRUSTED_COUNT
from embedlab.vectors.vectors import Vectors
from embedlab.wording import counted

WORDS = 2500
CLUSTERS = 8
HOSTS = 3
GRAPH_NEIGHBOURS = 15


@dataclass(frozen=True, eq=False, repr=False)
class Layout(Result):
    technique: str
    words: tuple[str, ...]
    seen: np.ndarray
    points: np.ndarray
    nearest: np.ndarray
    """For each word, the places in `words` of its true nearest words among these."""
    faithful: float
    """The share of those that are also its nearest on the map."""
    clusters: np.ndarray

    @property
    def contents(self) -> str:
        return f"{self.technique} of {counted(len(self.words), 'word')}."

    @property
    def sentence(self) -> str:
        return (
            f"{self.contents} A map distorts: this one keeps {self.faithful:.0%} of each word's "
            f"{NEAREST} true neighbours."
        )

    def to_json(self) -> dict[str, Any]:
        return {"words": records(self.to_frame())}

    def to_frame(self) -> pd.DataFrame:
        x, y = self.points.T.astype(float)
        return pd.DataFrame(
            {"Word": self.words, "Seen": self.seen, "Cluster": self.clusters + 1, "x": x, "y": y}
        )

    def change_from(self, other: "Layout") -> np.ndarray:
        """The share of each word's true neighbours that it does not have in the other layout."""
        return 1 - share_kept(self.nearest, other.nearest)


@dataclass(frozen=True, eq=False)
class Marks:
    """A word, then its nearest words in the whole vocabulary. Each lies among its `hosts`."""

    words: tuple[str, ...]
    seen: tuple[int | None, ...]
    hosts: np.ndarray
    weights: np.ndarray

    def to_frame(self, layout: Layout) -> pd.DataFrame:
        x, y = np.einsum("wh,whd->dw", self.weights, layout.points[self.hosts]).astype(float)
        cluster = layout.clusters[self.hosts[:, 0]] + 1
        seen = pd.array(self.seen, "Int64")
        return pd.DataFrame({"Word": self.words, "Seen": seen, "Cluster": cluster, "x": x, "y": y})


def marks_for(layout: Layout, vectors: Vectors, word: str) -> Marks:
    row, counted = vectors.row(word), vectors.frequencies is not None
    near = vectors.neighbours(word, NEAREST, min_count=TRUSTED_COUNT if counted else 1)
    words = (word if row is None else vectors.words[row], *(each.word for each in near))
    own = int(vectors.seen[row]) if counted and row is not None else None
    return Marks(words, (own, *(each.count for each in near)), *hosts_of(layout, vectors, words))


def hosts_of(
    layout: Layout, vectors: Vectors, words: Sequence[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Three places on the map for each word, and the weight of each.

    A word that the map lacks goes among its nearest there, so that a search moves nothing.
    """
    mapped, place_of = unit_rows(vectors, layout.words), {w: n for n, w in enumerate(layout.words)}
    hosts, weights = [], []
    for start in range(0, len(words), 1000):
        some = tuple(words[start : start + 1000])
        cosines = unit_rows(vectors, some) @ mapped.T
        for row, word in enumerate(some):
            if word in place_of:
                cosines[row, place_of[word]] = 3  # So far ahead that it takes all the weight.
        near = np.argpartition(-cosines, range(min(HOSTS, len(mapped))), axis=1)[:, :HOSTS]
        closeness = np.exp(20.0 * np.take_along_axis(cosines, near, 1))
        hosts.append(near)
        weights.append(closeness / closeness.sum(axis=1, keepdims=True))
    return np.vstack(hosts), np.vstack(weights)


def layout_tasks(
    baseline: Task[Vectors],
    vectors: Task[Vectors],
    extra: Sequence[str],
    technique: str = "UMAP",
    *,
    foreign: bool = False,
) -> tuple[Task[Layout], Task[Layout]]:
    """The baseline's map, and the map of the same words by `vectors`.

    `foreign` vectors have a vocabulary of their own, so only the words in both are drawn.
    """
    pool: Pool = "map" if technique == "UMAP" else "quick"
    first = Task(
        first_layout, baseline, tuple(extra), technique, vectors if foreign else None, pool=pool
    )
    if vectors.key == baseline.key:
        return first, first
    return first, Task(next_layout, vectors, first, pool=first.pool)


def choose_rows(vectors: Vectors, extra: Sequence[str], also_in: Vectors | None) -> np.ndarray:
    """The user's words, and a seeded, equal draw from every frequency band."""
    rows = np.flatnonzero(vectors.usable)
    if also_in is not None:
        rows = rows[np.append(also_in.usable, False)[also_in.rows(vectors.words)[rows]]]
    rows = np.random.default_rng(0).permutation(rows)
    bands, turn = band_of(vectors.seen[rows]), np.empty(len(rows))
    for band in range(len(BANDS)):  # The bands take turns, so a small one leaves room for others.
        turn[bands == band] = np.arange(np.sum(bands == band))
    drawn = rows[np.argsort(turn, kind="stable")[:WORDS]]
    return np.union1d(drawn, np.intersect1d(vectors.rows(extra), rows))


def first_layout(
    vectors: Vectors, extra: tuple[str, ...], technique: str, also_in: Vectors | None
) -> Layout:
    rows = choose_rows(vectors, extra, also_in)
    if not len(rows):
        raise InputError("No word has a vector to show, so there is nothing to map. Use more text.")
    return _layout(
        vectors, tuple(vectors.words[row] for row in rows), vectors.seen[rows], technique, None
    )


def next_layout(vectors: Vectors, first: Layout) -> Layout:
    return _layout(vectors, first.words, first.seen, first.technique, first.points)


def _layout(
    vectors: Vectors,
    words: tuple[str, ...],
    seen: np.ndarray,
    technique: str,
    start: np.ndarray | None,
) -> Layout:
    unit = unit_rows(vectors, words)
    enough = len(words) > GRAPH_NEIGHBOURS
    points = umap_layout(unit, start) if technique == "UMAP" and enough else pca_layout(unit)
    if start is not None:
        points = aligned(points, start)
    nearest = _graph(1 - unit @ unit.T, NEAREST + 1)[0][:, 1:]
    x, y = points.T
    on_map = _graph((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2, NEAREST + 1)[0][:, 1:]
    faithful = float(share_kept(nearest, on_map).mean())
    technique = technique if enough else "PCA"
    return Layout(technique, words, seen, points, nearest, faithful, _clusters(unit))


def pca_layout(unit: np.ndarray) -> np.ndarray:
    centred = np.pad(unit - unit.mean(axis=0), ((0, 0), (0, 1)))  # So that there are two axes.
    axes = np.linalg.eigh(centred.T @ centred)[1][:, [-1, -2]]
    return centred @ (axes * np.sign(axes[abs(axes).argmax(axis=0), [0, 1]]))


def umap_layout(unit: np.ndarray, start: np.ndarray | None) -> np.ndarray:
    """UMAP on exact cosine distances. Importing it takes a minute after a fresh install."""
    with warnings.catch_warnings():
        # It warns that TensorFlow is absent and that our graph allows no later `transform`.
        warnings.simplefilter("ignore")
        from umap import UMAP

        reducer = UMAP(
            n_neighbors=GRAPH_NEIGHBOURS,
            metric="cosine",
            precomputed_knn=_graph((1 - unit @ unit.T).clip(min=0), GRAPH_NEIGHBOURS),
            force_approximation_algorithm=True,  # Or it would ignore the graph of a small set.
            init=pca_layout(unit) if start is None else start.copy(),
            n_epochs=250 if start is None else 100,
            learning_rate=1.0 if start is None else 0.3,
            random_state=0,
            n_jobs=1,
            compatibility_layout=True,
        )
        return reducer.fit_transform(unit)


def aligned(points: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The points moved, turned, mirrored and scaled to lie as near the target as they can."""
    centred, goal = points - points.mean(axis=0), target - target.mean(axis=0)
    u, _, vt = np.linalg.svd(centred.T @ goal)
    scale = np.linalg.norm(goal) / max(float(np.linalg.norm(centred)), 1e-30)
    return centred @ u @ vt * scale + target.mean(axis=0)


def _graph(distances: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point's nearest points, itself first, and their distances."""
    np.fill_diagonal(distances, -1)
    size = min(size, len(distances))
    near = np.argpartition(distances, size - 1, axis=1)[:, :size]
    near = np.take_along_axis(near, np.take_along_axis(distances, near, 1).argsort(axis=1), 1)
    return near.astype(np.int32), np.take_along_axis(distances, near, 1).clip(min=0)


def _clusters(unit: np.ndarray) -> np.ndarray:
    """k-means in the full space, so that a cluster which the map tears apart shows as such."""
    from scipy.cluster.vq import kmeans2

    count = min(CLUSTERS, len(np.unique(unit.round(4), axis=0)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # An empty cluster does no harm.
        return kmeans2(unit, count, minit="++", seed=0)[1]
