"""From unit vectors to points in a plane."""

import warnings

import numpy as np

GRAPH_NEIGHBOURS = 15
"""The nearest words that UMAP tries to keep together."""

CLUSTERS = 8


def pca_layout(unit: np.ndarray) -> np.ndarray:
    """The points on the two directions in which the vectors vary most."""
    centred = unit - unit.mean(axis=0)
    centred = np.pad(centred, ((0, 0), (0, 1)))  # Vectors of one dimension need a second axis.
    _, directions = np.linalg.eigh(centred.T @ centred)
    axes = directions[:, [-1, -2]]
    # An eigenvector's sign is arbitrary, so make the largest entry of each positive.
    largest = axes[abs(axes).argmax(axis=0), [0, 1]]
    return centred @ (axes * np.sign(largest))


def umap_layout(unit: np.ndarray, start: np.ndarray | None) -> np.ndarray:
    """UMAP on exact cosine distances. Importing it takes a minute after a fresh install."""
    with warnings.catch_warnings():
        # It warns that TensorFlow is absent and that our graph allows no later `transform`.
        warnings.simplefilter("ignore")
        from umap import UMAP

        reducer = UMAP(
            n_neighbors=GRAPH_NEIGHBOURS,
            metric="cosine",
            precomputed_knn=nearest_points((1 - unit @ unit.T).clip(min=0), GRAPH_NEIGHBOURS),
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
    centred = points - points.mean(axis=0)
    goal = target - target.mean(axis=0)
    u, _, vt = np.linalg.svd(centred.T @ goal)  # The best rotation is u @ vt (Procrustes).
    scale = np.linalg.norm(goal) / max(float(np.linalg.norm(centred)), 1e-30)
    return centred @ u @ vt * scale + target.mean(axis=0)


def nearest_points(distances: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point's `size` nearest points, itself first, and their distances.

    The diagonal of `distances` is overwritten.
    """
    np.fill_diagonal(distances, -1)
    size = min(size, len(distances))
    unordered = np.argpartition(distances, size - 1, axis=1)[:, :size]
    order = np.take_along_axis(distances, unordered, 1).argsort(axis=1)
    nearest = np.take_along_axis(unordered, order, 1)
    return nearest.astype(np.int32), np.take_along_axis(distances, nearest, 1).clip(min=0)


def clusters_of(unit: np.ndarray) -> np.ndarray:
    """k-means in the full space, so that a cluster which the map tears apart shows as such."""
    from scipy.cluster.vq import kmeans2

    count = min(CLUSTERS, len(np.unique(unit.round(4), axis=0)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # An empty cluster does no harm.
        return kmeans2(unit, count, minit="++", seed=0)[1]
