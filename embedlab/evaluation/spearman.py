"""Spearman's ρ, on the pairs as they are and on 1,000 resamples of them at once.

A resample is a column of weights: how many times each pair was drawn. The pairs are sorted once,
and a pair's rank in any resample is then a running sum of weights, so nothing is sorted again.
"""

import zlib
from functools import lru_cache

import numpy as np

from embedlab.jit import kernel
from embedlab.threads import in_parallel

RESAMPLES = 1000

_AT_ONCE = 125
_WORTH_REMEMBERING = 10_000


def spearman(ratings: np.ndarray, cosines: np.ndarray) -> float:
    """ρ, with tied values sharing their mean rank. NaN if either side does not vary."""
    once = np.ones((len(ratings), 1), np.uint8)
    return float(_correlations(*_ties(ratings), *_ties(cosines), once)[0])


def resampled(ratings: np.ndarray, cosines: np.ndarray, scored: np.ndarray) -> np.ndarray:
    """ρ of the `scored` pairs in each resample.

    The resamples depend on the ratings alone, so any two sets of vectors meet the same ones. Where
    a resample is too small to vary, its ρ counts as 0.
    """
    order = (*_ties(ratings[scored]), *_ties(cosines[scored]))
    seed = zlib.crc32(ratings.tobytes())
    draw = _remembered_draws if len(ratings) <= _WORTH_REMEMBERING else draws

    def batch(number: int) -> np.ndarray:
        return _correlations(*order, draw(len(ratings), seed, number)[scored])

    return np.nan_to_num(np.hstack(in_parallel(batch, range(RESAMPLES // _AT_ONCE))))


def draws(pairs: int, seed: int, batch: int) -> np.ndarray:
    """How often each pair (a row) is drawn in each of a batch of resamples (a column)."""
    random = np.random.default_rng([seed, batch])
    counts = np.empty((_AT_ONCE, pairs), np.uint8)
    for resample in counts:
        resample[:] = np.bincount(random.integers(pairs, size=pairs), minlength=pairs)
    return np.ascontiguousarray(counts.T)


_remembered_draws = lru_cache(maxsize=128)(draws)


def _ties(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The order that sorts the values, and where in it each run of equal values starts."""
    order = np.argsort(values, kind="stable")
    changes = np.flatnonzero(np.diff(values[order])) + 1
    return order, np.concatenate([[0], changes, [len(values)]])


@kernel(allocates=True)
def _ranks(order: np.ndarray, runs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each pair's rank in each resample, less the mean rank."""
    resamples = weights.shape[1]
    ranks = np.empty(weights.shape, np.float32)
    below, tied = np.zeros(resamples, np.float32), np.zeros(resamples, np.float32)
    for pair in order:
        for r in range(resamples):
            below[r] -= np.float32(0.5) * weights[pair, r]
    for run in range(len(runs) - 1):
        for place in range(runs[run], runs[run + 1]):
            drawn = weights[order[place]]
            for r in range(resamples):
                tied[r] += drawn[r]
        for place in range(runs[run], runs[run + 1]):
            rank = ranks[order[place]]
            for r in range(resamples):
                rank[r] = below[r] + np.float32(0.5) * tied[r]
        for r in range(resamples):
            below[r] += tied[r]
            tied[r] = 0
    return ranks


@kernel(allocates=True, error_model="numpy")
def _correlations(
    x_order: np.ndarray,
    x_runs: np.ndarray,
    y_order: np.ndarray,
    y_runs: np.ndarray,
    weights: np.ndarray,
) -> np.ndarray:
    """Pearson's correlation of the two sides' ranks, in each resample."""
    x, y = _ranks(x_order, x_runs, weights), _ranks(y_order, y_runs, weights)
    pairs, resamples = weights.shape
    xy, xx, yy = np.zeros(resamples), np.zeros(resamples), np.zeros(resamples)
    for pair in range(pairs):
        for r in range(resamples):
            weight, a, b = np.float64(weights[pair, r]), x[pair, r], y[pair, r]
            xy[r] += weight * a * b
            xx[r] += weight * a * a
            yy[r] += weight * b * b
    return xy / np.sqrt(xx * yy)
