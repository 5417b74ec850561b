"""The methods that weigh the counts by some kind of PMI and take the SVD."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.sparse import csr_array

from embedlab.errors import InputError
from embedlab.matrix.counts import DISTANCE_WEIGHTS, Counting, Counts
from embedlab.matrix.kernels.products import WIDTH
from embedlab.matrix.pmi import Cells
from embedlab.matrix.svd import Spectrum, kept_panels, krylov_panels, truncated_svd
from embedlab.matrix.weighting import positive_matrix
from embedlab.methods.base import CountMethod
from embedlab.methods.families.small import fewer_dimensions, isolated
from embedlab.progress import Progress, silent
from embedlab.settings import setting
from embedlab.vectors.vectors import Vectors


@dataclass(frozen=True, kw_only=True)
class SvdMethod(CountMethod):
    """Counts → PPMI matrix → spectrum → vectors. A subclass gives the PMI formula."""

    cosine_origin = "A word's vector is its row of PPMI values, compressed by the SVD."
    compresses_ppmi = True

    symmetric: ClassVar[bool] = True
    """Whether the formula treats a word and a context alike."""

    matrix_of: ClassVar[type["SvdMethod"]]
    """A method that changes only what follows the SVD names its parent, to share its solves."""

    shift: float = setting(
        0.0,
        "PMI shift",
        "Subtracted from PMI before clipping; ln k mimics SGNS.",
        low=0,
        high=20,
        grid=(0, 0.25, 0.5, 1, 1.5, 2, 3),
    )
    power: float = setting(
        0.0,
        "Power of Σ",
        "Vectors are U × Σ to this power; the paper uses 0.",
        low=0,
        high=1,
        grid=(0, 0.25, 0.5, 0.75, 1),
    )
    window_weight: str = setting(
        "flat",
        "Window weighting",
        "How counts fall off with distance.",
        choices=(*DISTANCE_WEIGHTS,),
    )
    subsample: float = setting(
        0.0,
        "Subsampling",
        "Thin out words above this share of the text; 0 is off.",
        low=0,
        high=1,
        grid=(0, 1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 1e-2),
        logarithmic=True,
    )

    @abstractmethod
    def pmi(self, cells: Cells) -> np.ndarray:
        """Weigh some cells of the table of counts. Override this to try a formula of your own.

        Parameters
        ----------
        cells : Cells
            Observed cells: their rows (`words`), their columns (`contexts`) and their `counts`,
            as arrays, and the table's `margins`.

        Returns
        -------
        numpy.ndarray
            The weight of each cell, before it is shifted and clipped at 0.

        Examples
        --------
        >>> class Halved(embedlab.Dirichlet):
        ...     def pmi(self, cells):
        ...         return super().pmi(cells) / 2 - 0.5
        >>> embedlab.train("toy", Halved(dim=20)).settings["method"]
        'halved'
        """

    @property
    def counting(self) -> Counting:
        return Counting(self.window, self.min_count, self.window_weight, self.subsample)

    @property
    def svd_dim(self) -> int:
        """The dimensions that the SVD must find."""
        return self.dim

    @property
    def previewed_setting(self) -> str | None:
        if type(self).fit is not SvdMethod.fit:  # A preview would skip a subclass's own `fit`.
            return None
        return next((name for name, rule in self.rules().items() if rule.anchors), None)

    def weighting(self, **own: float) -> "SvdMethod":
        """The method that has this one's matrix, and no step of its own after the SVD."""
        # `matrix_of` is not inherited, since a subclass may have a formula of its own.
        parent = vars(type(self)).get("matrix_of")
        if parent is not None:
            return parent.like(self, dim=self.svd_dim, **own)
        return self.like(self, **own)

    def shifted_pmi(self, cells: Cells) -> np.ndarray:
        """The weight of each cell, less the shift."""
        return self.pmi(cells) - self.shift

    def weigh(self, counts: Counts) -> csr_array:
        """The PPMI matrix."""
        matrix = positive_matrix(counts, self.shifted_pmi)
        if matrix.nnz == 0:
            raise InputError(
                "No pair of words has a positive PMI, so there is nothing to factorise. "
                "Use more varied text, less smoothing or a smaller shift."
            )
        return matrix

    def solve(
        self, counts: Counts, start: Spectrum | None = None, progress: Progress = silent
    ) -> Spectrum:
        """The truncated SVD of the PPMI matrix. A `start` from similar settings saves steps."""
        matrix = self.weigh(counts)
        return truncated_svd(matrix, self.svd_dim, start=start, progress=progress)

    def embed(self, counts: Counts, spectrum: Spectrum) -> Vectors:
        """The word vectors: the rows of U, times the singular values to the chosen power."""
        matrix = spectrum.vectors()
        matrix[_without_contexts(counts, matrix)] = 0
        if self.power:
            matrix *= spectrum.values.astype(np.float32) ** self.power
        notices = counts.notices + fewer_dimensions(len(counts.words), matrix.shape[1], self.dim)
        return Vectors(
            words=counts.words,
            matrix=matrix,
            frequencies=counts.frequencies,
            tokenizer=counts.tokenizer,
            settings=self.record(),
            notices=notices,
        )

    def fit(self, counts: Counts, progress: Progress = silent) -> Vectors:
        return self.embed(counts, self.solve(counts, progress=progress))

    def cost(self, tokens: int, types: int, cells: int) -> tuple[float, float]:
        columns = WIDTH * (krylov_panels(self.dim) + kept_panels(self.dim))
        bytes_per_cell = 8 if self.symmetric else 16
        memory = bytes_per_cell * cells + 4 * types * columns
        sparse_seconds = 3e-10 * cells * columns
        dense_seconds = 3e-11 * types * columns**2
        return memory, sparse_seconds + dense_seconds


def _without_contexts(counts: Counts, u: np.ndarray) -> np.ndarray:
    """The words whose rows of U are rounding noise, which a cosine would blow up to full size.

    A group of words that is cut off from the rest either owns whole dimensions or has none. A group
    of one or two has no context but itself, so nothing can be learnt about it either way.
    """
    squared_lengths = np.einsum("wd,wd->w", u, u)
    dimensions_of_group = np.bincount(counts.groups, weights=squared_lengths)
    in_empty_group = dimensions_of_group[counts.groups] < 0.01
    return in_empty_group | isolated(counts.groups) | (squared_lengths < 1e-16)
