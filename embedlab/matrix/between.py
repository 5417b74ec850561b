"""The spectrum of a symmetric matrix that lies between two solved ones, by Rayleigh–Ritz.

Its top eigenvectors lie almost wholly in the space that its two neighbours' vectors span. So one
product with the matrix and one small eigenproblem take the place of a whole solve.
"""

import numpy as np
from scipy.sparse import csr_array

from embedlab.matrix import panels
from embedlab.matrix.simd import WIDTH
from embedlab.matrix.svd import NEGLIGIBLE, Spectrum, is_tiny, orthonormal, truncated_svd
from embedlab.progress import Progress, silent

TOLERANCE = 0.022
"""The root mean square of ‖Au − θu‖ / |θ| must be below this."""

MOST_REFINEMENTS = 4

UNDERRATED = 3
"""A Ritz value is taken to fall short by at most this many times its squared relative residual."""

SHARED = 3e-3
"""A direction whose squared sine to the first basis is smaller adds nothing to it."""


def spectrum_between(
    matrix: csr_array, dim: int, below: Spectrum, above: Spectrum, progress: Progress = silent
) -> Spectrum:
    """Approximately `truncated_svd(matrix, dim)`, refined until its residual is small."""
    if is_tiny(matrix.shape[0], dim) or min(len(below.values), len(above.values)) < dim:
        return truncated_svd(matrix, dim, symmetric=True, progress=progress)
    with panels.single_threaded_blas():
        spectrum = _rayleigh_ritz(matrix, dim, below.basis, above.basis, progress)
    return spectrum or truncated_svd(matrix, dim, symmetric=True, start=below, progress=progress)


def _rayleigh_ritz(
    matrix: csr_array, dim: int, below: np.ndarray, above: np.ndarray, progress: Progress
) -> Spectrum | None:
    progress("Previewing", 0)
    room = len(below) + len(above) + MOST_REFINEMENTS
    basis, images = panels.empty(room, matrix.shape[0]), panels.empty(room, matrix.shape[0])
    projected = np.zeros((room * WIDTH, room * WIDTH))
    done, used = 0, _join(below, above, basis)
    for refinement in range(MOST_REFINEMENTS + 1):
        progress("Previewing", 0.5 + refinement / 10)
        panels.sparse_product(matrix, basis[done:used], out=images[done:used])
        for n in range(done, used):  # Only the upper triangle is needed.
            size = (n + 1) * WIDTH
            projected[:size, size - WIDTH : size] = panels.inner(basis[: n + 1], images[n : n + 1])
        values, mix = np.linalg.eigh(projected[:size, :size], "U")
        top = np.argsort(-abs(values), kind="stable")[: len(below) * WIDTH]
        values, mix = abs(values[top]), mix[:, top]
        if values[-1] <= NEGLIGIBLE * values[0]:
            return None

        # Au / θ is nearer to the eigenvector than u is, and its length gives away the residual.
        improved = panels.combine(images[:used], mix / values)
        lengths = np.sqrt(panels.squared_lengths(improved))
        residuals = lengths**2 - 1  # Squared, and relative to θ.
        # A vector that the basis holds badly is ranked too low, and may belong among the top ones.
        contenders = (values * (1 + UNDERRATED * residuals) > values[dim - 1]) & (
            residuals > TOLERANCE**2
        )
        settled = refinement == MOST_REFINEMENTS or not contenders[dim:].any()
        if settled and residuals[:dim].mean() < TOLERANCE**2:
            improved /= lengths.astype(np.float32).reshape(-1, 1, WIDTH)
            return Spectrum(values[:dim], improved)
        if refinement < MOST_REFINEMENTS:  # Widen the space by what the worst vectors lack.
            residuals[dim:] *= contenders[dim:]
            worst = np.argsort(-residuals, kind="stable")[:WIDTH]
            lack = panels.combine(improved, np.eye(len(lengths))[:, worst])
            panels.project_out(basis[:used], lack)
            basis[used] = orthonormal(lack, basis[:used], 1e-3, np.random.default_rng(0))[0]
            done, used = used, used + 1
    return None


def _join(first: np.ndarray, second: np.ndarray, out: np.ndarray) -> int:
    """Write an orthonormal basis of both spaces to `out`, and return its number of panels."""
    out[: len(first)], out[len(first) : len(first) + len(second)] = first, second
    cosines = panels.inner(first, second)
    sines, axes = np.linalg.eigh(np.eye(cosines.shape[1]) - cosines.T @ cosines)  # Squared.
    new = np.flatnonzero(sines > SHARED)
    added = panels.panels_for(len(new))
    if added:
        axes = axes[:, new] / np.sqrt(sines[new])
        both, beyond = out[: len(first) + len(second)], out[len(first) : len(first) + added]
        panels.combine(both, np.vstack([-cosines @ axes, axes]), out=beyond)
    return len(first) + added
