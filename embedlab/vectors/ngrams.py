"""Vectors of character n-grams, which give an unseen word a vector from its spelling."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from embedlab.errors import InputError


def all_finite(matrix: np.ndarray) -> bool:
    """`np.isfinite(matrix).all()`, without an array as large as the matrix."""
    return bool(np.isfinite([matrix.min(initial=0), matrix.max(initial=0)]).all())


def character_ngrams(word: str, shortest: int, longest: int) -> list[str]:
    """The n-grams of `<word>`, shortest first. One that occurs twice is listed twice."""
    marked = f"<{word}>"
    grams = []
    for size in range(shortest, min(longest, len(marked)) + 1):
        grams += [marked[start : start + size] for start in range(len(marked) - size + 1)]
    return [gram for gram in grams if gram not in ("<", ">")]  # Every word has those two.


@dataclass(frozen=True, eq=False, repr=False)
class Ngrams:
    """Row i of `matrix` (n-grams × dimensions) belongs to `grams[i]`. Any order will do.

    `<` and `>` mark the edges of a word, as in fastText (Bojanowski et al. 2017).
    """

    grams: tuple[str, ...]
    matrix: np.ndarray
    shortest: int = 3
    longest: int = 6

    def __post_init__(self) -> None:
        object.__setattr__(self, "grams", tuple(self.grams))
        object.__setattr__(self, "matrix", np.asarray(self.matrix, dtype=np.float32))
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.grams):
            raise InputError(
                f"{len(self.grams):,} n-grams need a matrix with one row each, "
                f"not one of shape {self.matrix.shape}."
            )
        if not all_finite(self.matrix):
            raise InputError("The n-grams' vectors hold NaN or infinity. Leave those n-grams out.")
        if not 1 <= self.shortest <= self.longest:
            raise InputError(
                f"N-grams cannot run from {self.shortest} to {self.longest} characters. "
                "The shortest size must be at least 1 and at most the longest."
            )

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {gram: row for row, gram in enumerate(self.grams)}

    def __contains__(self, gram: object) -> bool:
        return gram in self._rows

    def vector(self, word: str) -> np.ndarray | None:
        """The mean of the word's known n-grams, or None if they say nothing about it."""
        grams = character_ngrams(word, self.shortest, self.longest)
        rows = [self._rows[gram] for gram in grams if gram in self._rows]
        if not rows:
            return None
        mean = self.matrix[rows].mean(axis=0)
        return mean if mean.any() else None
