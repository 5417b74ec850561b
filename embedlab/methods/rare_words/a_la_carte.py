"""A word as the mean of its contexts' vectors, times one matrix: à la carte (Khodak et al. 2018).

PMI overrates a rare word's chance meetings. A mean does not, and borrows all that is known about
each context. Khodak et al. fit the matrix so that frequent words get their own vectors back. Here
the means have dimensions of their own, so the matrix only picks those and evens them out.
"""

import numpy as np

from embedlab.matrix import panels
from embedlab.matrix.arrays import unit
from embedlab.matrix.counts import Counts

WHITENING = 0.2
"""An axis is divided by this power of its variance. At 0.5, noise would count as much as sense."""

NEGLIGIBLE = 1e-6
"""An axis with less than this share of the largest variance is rounding."""


def a_la_carte(counts: Counts, vectors: np.ndarray, dim: int) -> tuple[np.ndarray, np.ndarray]:
    """Each word's unit vector from its contexts, and what each word adds as a context.

    `vectors` has a row for each word, and the results have `dim` columns. The first result is
    `unit(counts.matrix @ second)`, so the second serves for a word in a new sentence too.
    """
    contexts = unit(vectors)
    weights = counts.totals * contexts.any(axis=1)
    centre = np.einsum("w,wd->d", weights, contexts) / (weights.sum() or 1)
    contexts[weights > 0] -= centre.astype(np.float32)  # Ordinary company says nothing.

    with panels.single_threaded_blas():
        sums = panels.sparse_product(counts.matrix, panels.as_panels(contexts))
        means = unit(panels.as_columns(sums)[:, : contexts.shape[1]])
        transform = _main_axes(means, dim)
        return unit(means @ transform), contexts @ transform


def _main_axes(rows: np.ndarray, dim: int) -> np.ndarray:
    """The `dim` directions in which the rows vary most, as columns, partly whitened."""
    variances, axes = np.linalg.eigh((rows.T @ rows).astype(float))
    variances, axes = variances[::-1][:dim], axes[:, ::-1][:, :dim]
    real = variances > NEGLIGIBLE * variances.max(initial=0)
    signs = np.where(axes.max(axis=0) >= -axes.min(axis=0), 1, -1)
    return (axes * signs * np.where(real, variances, np.inf) ** -WHITENING).astype(np.float32)
