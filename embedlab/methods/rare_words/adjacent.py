"""What kind of word a word is, from the words directly to its left and right.

A window of fifteen words tells the topic: *violin* is near *concerto*. The four adjacent words tell
the kind: *violin* and *cello* both follow *played the*. The idea is that of Schütze (1995).
"""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from embedlab.matrix import panels
from embedlab.matrix.arrays import unit
from embedlab.matrix.axes import main_axes, weighted_mean, without_mean
from embedlab.matrix.counts import Counts
from embedlab.vectors.contexts import OFFSETS, Adjacent

OFFSET_WEIGHTS = (0.7, 1, 1, 0.7)

FUNCTION_WORDS = 100
"""So many of the commonest words describe the grammar of the others."""

GRAMMAR_DIM = 32
MEANING_DIM = 64

SAMPLE = 10_000
"""About so many words are enough to find the main axes of all."""

WHITENING = 0.25

WELL_SEEN = 30
"""The vectors are centred on the words seen this often, so that those are not near everything."""


def fit_adjacent(counts: Counts, meanings: np.ndarray, dim: int) -> tuple[np.ndarray, Adjacent]:
    """Each word's vector from its adjacent words, and the means to make one for a new word.

    An adjacent word counts with its grammar and with its unit vector in `meanings`, so that
    *played the* resembles *plays a*.
    """
    by_offset = [counts.at_offset(offset) for offset in OFFSETS]
    grammar = _grammar(by_offset, counts.frequencies)
    features = np.hstack([grammar, meanings[:, : max(MEANING_DIM, dim // 2)]])
    features = without_mean(features, counts.frequencies)

    projections = _projections(by_offset, features, dim)
    uncentred = Adjacent(features, projections, centre=np.zeros(projections.shape[2]))
    vectors = uncentred.vectors(by_offset)
    centre = weighted_mean(vectors, counts.frequencies >= WELL_SEEN)
    vectors[vectors.any(axis=1)] -= centre
    return vectors, replace(uncentred, centre=centre)


def _grammar(by_offset: list[csr_array], frequencies: np.ndarray) -> np.ndarray:
    """For each word, which function words stand around it, as a short unit vector."""
    table = hstack([at_offset[:, :FUNCTION_WORDS] for at_offset in by_offset], format="csr")
    shares = diags_array(1 / frequencies.astype(np.float32)) @ table
    profiles = shares.sqrt()  # Otherwise "the" and "of" would decide everything.
    axes = main_axes(profiles[:SAMPLE].toarray(), GRAMMAR_DIM, WHITENING)
    return unit(without_mean(panels.times(profiles, axes), frequencies**0.75))


def _projections(by_offset: list[csr_array], features: np.ndarray, dim: int) -> np.ndarray:
    """A word's four sums of features, side by side, are too wide to keep. Find their main axes."""
    step = max(len(features) // SAMPLE, 1)
    sums = [
        weight * panels.times(at_offset[::step], features)
        for weight, at_offset in zip(OFFSET_WEIGHTS, by_offset, strict=True)
    ]
    axes = main_axes(unit(np.hstack(sums)), dim, WHITENING)
    for_each_offset = np.stack(np.split(axes, len(OFFSETS)))
    return for_each_offset * np.array(OFFSET_WEIGHTS)[:, None, None]
