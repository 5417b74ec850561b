"""The centre and the main axes of a set of vectors."""

import numpy as np

NEGLIGIBLE = 1e-6
"""An axis with less than this share of the largest variance is only rounding."""


def weighted_mean(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The mean of the rows that are not all zero."""
    weights = weights * rows.any(axis=1)
    return (np.einsum("w,wd->d", weights, rows) / (weights.sum() or 1)).astype(np.float32)


def without_mean(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The rows less their weighted mean. A row of zeros stands for no vector, and stays zero."""
    centred = rows - weighted_mean(rows, weights)
    centred[~rows.any(axis=1)] = 0
    return centred


def main_axes(rows: np.ndarray, dim: int, whitening: float) -> np.ndarray:
    """The `dim` directions in which the rows reach furthest, as columns.

    Each is divided by its variance to the power `whitening`, so that the first few do not decide
    every cosine. At 0.5 all axes would count alike, the noisiest too.
    """
    variances, axes = np.linalg.eigh((rows.T @ rows).astype(float))
    variances, axes = variances[::-1][:dim], axes[:, ::-1][:, :dim]
    is_real = variances > NEGLIGIBLE * variances.max(initial=0)
    signs = np.where(axes.max(axis=0) >= -axes.min(axis=0), 1, -1)
    scales = np.where(is_real, variances, np.inf) ** -whitening
    return (axes * signs * scales).astype(np.float32)
