"""A word as the mean of its contexts' vectors, times one matrix: à la carte (Khodak et al. 2018).

PMI overrates a rare word's chance meetings. A mean does not, and it uses all that the corpus knows
about each context.

Both functions return a unit vector for each word, and what each word adds as a context. The first
result is `unit(counts.matrix @ second)`, so the second serves for a word in a new sentence too.
"""

import numpy as np

from embedlab.matrix import panels
from embedlab.matrix.arrays import unit
from embedlab.matrix.axes import main_axes, without_mean
from embedlab.matrix.counts import Counts

TEACHERS = 10_000
"""The matrix is fitted on so many of the commonest words."""

HALF_TRUSTED = 30
"""In that fit, a word seen this often counts half as much as a very frequent one."""

PENALTY = 3.0
"""The ridge penalty of that fit."""

WHITENING = 0.2


def predicted_from_contexts(
    counts: Counts, vectors: np.ndarray, targets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Khodak et al.'s own method: the matrix that best gives frequent words their `targets`."""
    means, contexts = _mean_contexts(counts, vectors)
    seen = counts.frequencies[:TEACHERS, None].astype(np.float32)
    weighted = means[:TEACHERS] * (seen / (seen + HALF_TRUSTED))
    gram = weighted.T @ means[:TEACHERS] + PENALTY * np.eye(means.shape[1])
    transform = np.linalg.solve(gram, weighted.T @ targets[:TEACHERS]).astype(np.float32)
    return unit(means @ transform), contexts @ transform


def a_la_carte(counts: Counts, vectors: np.ndarray, dim: int) -> tuple[np.ndarray, np.ndarray]:
    """The means in a space of their own: the matrix picks their `dim` main axes."""
    with panels.single_threaded_blas():
        means, contexts = _mean_contexts(counts, vectors)
        transform = main_axes(means, dim, WHITENING)
        return unit(means @ transform), contexts @ transform


def _mean_contexts(counts: Counts, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # Subtract the mean context, so that common contexts carry no weight.
    contexts = without_mean(unit(vectors), counts.totals)
    return unit(panels.times(counts.matrix, contexts)), contexts
