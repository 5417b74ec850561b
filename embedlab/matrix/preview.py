"""The spectrum of a symmetric matrix that lies between two solved ones, by Rayleigh–Ritz.

Its top eigenvectors lie almost wholly in the space that its two neighbours' vectors span. So one
product with the matrix and one small eigenproblem take the place of a whole solve.
"""

import threading
import weakref

import numpy as np
from scipy.sparse import csr_array

from embedlab.matrix import panels
from embedlab.matrix.arrays import read_only
from embedlab.matrix.kernels.products import WIDTH
from embedlab.matrix.svd import NEGLIGIBLE, Spectrum, is_tiny, orthonormalise, truncated_svd
from embedlab.progress import Progress, silent

TOLERANCE = 0.022
"""The root mean square of ‖Au − θu‖ / |θ| must be below this."""

MOST_REFINEMENTS = 2
"""How often the space may be widened, before a whole solve is made instead."""

PANELS_PER_REFINEMENT = 2

UNDERRATED = 3
"""A Ritz value is taken to fall short by at most this many times its squared relative residual."""

SHARED = 3e-3
"""A direction whose squared sine to the first basis is smaller adds nothing to it."""


def preview_spectrum(
    matrix: csr_array, dim: int, below: Spectrum, above: Spectrum, progress: Progress = silent
) -> Spectrum:
    """Approximately `truncated_svd(matrix, dim)`, refined until its residual is small."""
    if is_tiny(matrix.shape[0], dim) or min(len(below.values), len(above.values)) < dim:
        return truncated_svd(matrix, dim, progress=progress)
    progress("Previewing", 0)
    with panels.single_threaded_blas():
        spectrum = _rayleigh_ritz(matrix, dim, below, above, progress)
    return spectrum or truncated_svd(matrix, dim, start=below, progress=progress)


class _Space:
    """An orthonormal basis B, with AB and the upper triangle of BᵀAB.

    B is the `shared` basis, which other previews use too, followed by any panels that are `added`.
    """

    def __init__(self, matrix: csr_array, shared: np.ndarray) -> None:
        self.matrix = matrix
        self.shared = shared
        self.added = panels.empty(PANELS_PER_REFINEMENT * MOST_REFINEMENTS, matrix.shape[0])
        capacity = len(shared) + len(self.added)
        self.products = panels.empty(capacity, matrix.shape[0])
        self.projected = np.zeros((capacity * WIDTH, capacity * WIDTH))
        self.used = 0
        for number in range(len(shared)):
            self._multiply(shared[number : number + 1])

    def is_symmetric(self) -> bool:
        """Whether A = Aᵀ up to rounding, as far as the first panel shows."""
        corner = self.projected[:WIDTH, :WIDTH]
        return bool(abs(corner - corner.T).max() <= 1e-5 * abs(corner).max())

    def best(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The largest |θ|, and Au / θ for their Ritz vectors u.

        That is nearer to the eigenvector than u is, and its squared length is 1 plus the squared
        relative residual.
        """
        size = self.used * WIDTH
        values, mix = np.linalg.eigh(self.projected[:size, :size], "U")
        top = np.argsort(-abs(values), kind="stable")[:count]
        scale = np.where(values[top] != 0, values[top], 1)
        return abs(values[top]), panels.combine(self.products[: self.used], mix[:, top] / scale)

    def widen(self, panel: np.ndarray) -> None:
        """Take a few Lanczos steps from the part of this panel that the space lacks."""
        for _ in range(PANELS_PER_REFINEMENT):
            for part in self._basis():
                panels.project_out(part, panel)
            number = self.used - len(self.shared)
            new = self.added[number : number + 1]
            orthonormalise(panel, self._basis(), new, 1e-3, np.random.default_rng(0))
            panel = self._multiply(new).copy()

    def _basis(self) -> list[np.ndarray]:
        """The panels in use, in one part or two."""
        if self.used <= len(self.shared):
            return [self.shared[: self.used]]
        return [self.shared, self.added[: self.used - len(self.shared)]]

    def _multiply(self, next_panel: np.ndarray) -> np.ndarray:
        product = self.products[self.used : self.used + 1]
        panels.sparse_product(self.matrix, next_panel, out=product)
        self.used += 1
        size = self.used * WIDTH
        column = [panels.inner(part, product) for part in self._basis()]
        self.projected[:size, size - WIDTH : size] = np.vstack(column)
        return product


def _rayleigh_ritz(
    matrix: csr_array, dim: int, below: Spectrum, above: Spectrum, progress: Progress
) -> Spectrum | None:
    """The best vectors in the two spectra's space, or None if they cannot be trusted."""
    space = _Space(matrix, _joint_basis(below, above))
    if not space.is_symmetric():  # Then its eigenvectors are not its singular vectors.
        return None
    for refinement in range(MOST_REFINEMENTS + 1):
        progress("Previewing", 0.5 + refinement / 10)
        values, vectors = space.best(len(below.basis) * WIDTH)
        if values[-1] <= NEGLIGIBLE * values[0]:
            return None
        lengths = np.sqrt(panels.squared_lengths(vectors))
        residuals = lengths**2 - 1  # Squared, and relative to θ.

        # A spare vector that the space holds badly is ranked too low, and may belong among the
        # wanted ones. The residuals of the other spare vectors do not matter.
        could_be_wanted = values * (1 + UNDERRATED * residuals) > values[dim - 1]
        is_doubtful = could_be_wanted & (residuals > TOLERANCE**2)
        residuals[dim:] = np.where(is_doubtful[dim:], residuals[dim:], 0)

        is_last_try = refinement == MOST_REFINEMENTS
        is_accurate = residuals[:dim].mean() < TOLERANCE**2
        if is_accurate and (is_last_try or not is_doubtful[dim:].any()):
            vectors /= lengths.astype(np.float32).reshape(-1, 1, WIDTH)
            return Spectrum(values[:dim], vectors)
        if not is_last_try:
            worst = np.argsort(-residuals, kind="stable")[:WIDTH]
            panel = panels.as_panels(vectors[worst // WIDTH, :, worst % WIDTH].T)
            del vectors  # Their memory is needed for the next ones.
            space.widen(panel)
    return None


_latest_join: weakref.WeakKeyDictionary[Spectrum, tuple[weakref.ref[Spectrum], np.ndarray]]
_latest_join = weakref.WeakKeyDictionary()
"""At most one entry: an upper spectrum, with the lower one and their joint basis."""

_joining = threading.Lock()


def _joint_basis(below: Spectrum, above: Spectrum) -> np.ndarray:
    """An orthonormal basis of both spectra's vectors.

    A sweep makes six previews in a row between the same two spectra, so the latest basis is kept.
    It is large, and is let go as soon as its upper spectrum is.
    """
    with _joining:
        if above in _latest_join:
            lower, basis = _latest_join[above]
            if lower() is below:
                return basis
        _latest_join.clear()
        basis = read_only(_join(below.basis, above.basis))
        _latest_join[above] = weakref.ref(below), basis
        return basis


def _join(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The first orthonormal basis, followed by the directions that the second adds to it."""
    both = panels.empty(len(first) + len(second), first.shape[1])
    np.concatenate([first, second], out=both)
    cosines = panels.inner(first, second)
    squared_sines, axes = np.linalg.eigh(np.eye(cosines.shape[1]) - cosines.T @ cosines)
    new = np.flatnonzero(squared_sines > SHARED)
    size = len(first) + panels.panels_for(len(new))
    if len(new):
        # Each new direction is a mix of the second basis, less its part in the first, at length 1.
        axes = axes[:, new] / np.sqrt(squared_sines[new])
        panels.combine(both, np.vstack([-cosines @ axes, axes]), out=both[len(first) : size])
    return both[:size]
