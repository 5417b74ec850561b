"""What every method does about a text that is too small for it."""

import numpy as np

from embedlab.wording import counted


def isolated(groups: np.ndarray) -> np.ndarray:
    """The words with no usable contexts: those that are alone, or occur only with each other."""
    return (np.bincount(groups) <= 2)[groups]


def fewer_dimensions(words: int, dim: int, wanted: int) -> tuple[str, ...]:
    """The notice that vectors have fewer dimensions than were asked for, if they do."""
    if dim == wanted:
        return ()
    return (
        f"The matrix of {counted(words, 'word')} has only {counted(dim, 'dimension')}, "
        f"so the vectors do too, not {wanted}.",
    )
