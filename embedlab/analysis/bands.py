"""The frequency bands that every page sorts words into."""

import numpy as np

BANDS = ("once", "2–4 times", "5–19 times", "20–99 times", "100+ times")

_FLOORS = (1, 2, 5, 20, 100)


def band_of(frequencies: np.ndarray) -> np.ndarray:
    """Each word's place in `BANDS`; -1 for a word never seen."""
    return np.searchsorted(_FLOORS, frequencies, side="right") - 1
