"""What a set of vectors consists of. The formats read and write this; `Vectors` searches it."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np

from embedlab.citation import Citable
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.vectors.contexts import Adjacent, Contexts
from embedlab.vectors.ngrams import Ngrams, all_finite

SOURCES = ("counts", "contexts", "spelling")


def row_dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The dot product of each pair of rows, in float64, where no square overflows."""
    return np.einsum("ij,ij->i", left, right, dtype=np.float64)


@dataclass(frozen=True, eq=False, repr=False)
class VectorData(Citable):
    """The fields of `Vectors`, checked against each other."""

    words: tuple[str, ...]
    matrix: np.ndarray
    frequencies: np.ndarray | None = None
    tokenizer: Tokenizer | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    ngrams: Ngrams | None = None
    notices: tuple[str, ...] = ()
    contexts: Contexts | None = None
    """With `adjacent`, they add to the first dimensions of a vector, and `ngrams` add to all.

    Without it, as in files of `blend` before version 4, they make the last dimensions, and `ngrams`
    make only the others.
    """
    source_weights: np.ndarray | None = None
    """For each word, the length of what each of the `SOURCES` added to its vector."""
    provenance: tuple[str, ...] = ()
    adjacent: Adjacent | None = None
    """They add to the last dimensions of a vector."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", tuple(self.words))
        object.__setattr__(self, "matrix", np.asarray(self.matrix, dtype=np.float32))
        if self.matrix.ndim != 2 or len(self.matrix) != len(self):
            raise InputError(
                f"{len(self):,} words need a matrix with one row each, "
                f"not one of shape {self.matrix.shape}."
            )
        if not all_finite(self.matrix):
            raise InputError("The vectors hold NaN or infinity. Use zeros for a missing vector.")
        if self.frequencies is not None:
            object.__setattr__(self, "frequencies", np.asarray(self.frequencies))
            if self.frequencies.shape != (len(self),):
                raise InputError(
                    f"{len(self):,} words need one frequency each, "
                    f"not an array of shape {self.frequencies.shape}."
                )
        self._check_parts()

    def _check_parts(self) -> None:
        spelled_dim = self.dim
        if self.adjacent is not None:
            self._check_adjacent(self.adjacent)
        elif self.contexts is not None:
            spelled_dim -= self.contexts.dim
            if len(self.contexts.matrix) != len(self) or spelled_dim < 0:
                raise InputError(
                    f"Contexts of shape {self.contexts.matrix.shape} do not fit "
                    f"{len(self):,} words of {self.dim} dimensions."
                )
        if self.ngrams is not None and self.ngrams.matrix.shape[1] != spelled_dim:
            raise InputError(
                f"The words have {spelled_dim} dimensions, "
                f"but their n-grams have {self.ngrams.matrix.shape[1]}."
            )
        if self.source_weights is not None:
            weights = np.asarray(self.source_weights, dtype=np.float32)
            object.__setattr__(self, "source_weights", weights)
            fits = weights.shape == (len(self), len(SOURCES))
            if not (fits and all_finite(weights) and (weights >= 0).all()):
                raise InputError(
                    f"Each word needs a weight of 0 or more for each of {', '.join(SOURCES)}."
                )

    def _check_adjacent(self, adjacent: Adjacent) -> None:
        contexts_shape = None if self.contexts is None else self.contexts.matrix.shape
        fits = contexts_shape == (len(self), self.dim - adjacent.dim)
        if not fits or len(adjacent.matrix) != len(self):
            raise InputError(
                f"The contexts and the adjacent words do not fit {len(self):,} words "
                f"of {self.dim} dimensions."
            )

    def __len__(self) -> int:
        return len(self.words)

    def __getstate__(self) -> dict[str, Any]:
        """Send only the fields to a worker process: the caches are larger than the words."""
        return {item.name: getattr(self, item.name) for item in fields(self)}

    @property
    def dim(self) -> int:
        """The length of a vector."""
        return self.matrix.shape[1]

    @cached_property
    def norms(self) -> np.ndarray:
        """The length of each row."""
        return np.sqrt(row_dots(self.matrix, self.matrix))

    @cached_property
    def usable(self) -> np.ndarray:
        """For each row, whether it holds a vector."""
        return self.norms > 0
