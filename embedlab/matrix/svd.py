"""A converged truncated SVD: block Lanczos on AAᵀ, with thick restarts.

The usual randomized solver stops early enough that its seed moves the scores more than λ does.
This one stops on a residual. It works on AAᵀ even when A is symmetric: a step then gains two
products with A for one orthogonalisation, which is the costly part, and negative eigenvalues
need no special care.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from embedlab.errors import EmbedlabError
from embedlab.matrix import panels
from embedlab.matrix.kernels.products import WIDTH
from embedlab.progress import Progress, silent
from embedlab.threads import in_parallel

TOLERANCE = 0.004
"""Every wanted vector must have ‖AAᵀu − σ²u‖ below this share of σ².

At 0.01 the overlap with ARPACK is already .9999, yet ρ on rare words can still be off by .005.
"""

NEGLIGIBLE = 2e-3
"""A singular value below this share of the largest is float32 rounding, not a dimension."""

DRIFT = 1e-5
"""The largest cosine that rounding may leave between the basis's panels."""

GAIN_PER_STEP = 1.6
"""Near the end, a step divides the largest residual by about this much."""

MOST_RESTARTS = 50


@dataclass(frozen=True, eq=False)
class Spectrum:
    """A matrix's largest singular values, in descending order, and their left singular vectors."""

    values: np.ndarray
    basis: np.ndarray
    """The vectors as panels. Any beyond `len(values)` are rough, but help later solves."""

    def vectors(self) -> np.ndarray:
        """U, of shape (words, dimensions), with each column's largest entry positive."""
        u = panels.as_columns(self.basis)[:, : len(self.values)]
        is_upright = u.max(axis=0) >= -u.min(axis=0)
        return u * np.where(is_upright, np.float32(1), np.float32(-1))


def kept_panels(dim: int) -> int:
    """Room for `dim` vectors and some spare ones."""
    return panels.panels_for(dim + dim // 4)


def krylov_panels(dim: int) -> int:
    """The most panels that the solver holds before it restarts."""
    return 2 * kept_panels(dim) + 14


def is_tiny(rows: int, dim: int) -> bool:
    """Whether the solver's basis would be most of the space, so that a dense solver is better."""
    return rows <= (krylov_panels(dim) + 4) * WIDTH


def is_symmetric(matrix: csr_array) -> bool:
    """Whether A = Aᵀ up to float32 rounding. Otherwise Ax and Aᵀx differ for almost every x."""
    if matrix.shape[0] != matrix.shape[1]:
        return False
    x = np.random.default_rng(0).standard_normal(matrix.shape[0], np.float32)
    image = matrix @ x
    return bool(abs(image - matrix.T @ x).max() <= 1e-5 * abs(image).max())


def truncated_svd(
    matrix: csr_array, dim: int, *, start: Spectrum | None = None, progress: Progress = silent
) -> Spectrum:
    """The top `dim` singular values and vectors, or as many as the matrix's rank allows.

    `start`, the spectrum of a similar matrix, saves about a third of the work.
    """
    with panels.single_threaded_blas():
        if is_tiny(matrix.shape[0], dim):
            squares, basis = _dense(matrix, dim)
        else:
            transposed = matrix if is_symmetric(matrix) else matrix.T.tocsr()
            squares, basis = _lanczos(matrix, transposed, dim, start, progress)
    values = np.sqrt(squares[:dim].clip(min=0))
    return Spectrum(values[values > NEGLIGIBLE * values[0]], basis)


def _dense(matrix: csr_array, dim: int) -> tuple[np.ndarray, np.ndarray]:
    """The squared singular values and the vectors of a small matrix, by LAPACK."""
    dense = matrix.toarray().astype(float)
    squares, vectors = _descending(dense @ dense.T)
    return squares, panels.as_panels(vectors[:, :dim])


def _descending(upper: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The eigenvalues and eigenvectors of a symmetric matrix, given its upper triangle."""
    values, vectors = np.linalg.eigh(upper, "U")
    return values[::-1], vectors[:, ::-1]


def _lanczos(
    matrix: csr_array, transposed: csr_array, dim: int, start: Spectrum | None, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """The squared singular values and the vectors of a large matrix.

    Each step multiplies the newest panel of an orthonormal basis B by AAᵀ, and adds to B the part
    of the product that it lacks. The eigenvectors of the small matrix BᵀAAᵀB then say which
    combinations of B's columns come nearest to the singular vectors.
    """
    rows, keep, capacity = matrix.shape[0], kept_panels(dim), krylov_panels(dim)
    random = np.random.default_rng(0)
    basis = panels.empty(capacity, rows)
    projected = np.zeros((capacity * WIDTH, capacity * WIDTH))  # BᵀAAᵀB, above its diagonal.
    halfway = panels.empty(1, matrix.shape[1])  # Aᵀ times a panel, on the way to AAᵀ times it.

    if start is None:
        halfway[:] = random.standard_normal(halfway.shape, np.float32)
    else:
        mix = random.standard_normal((len(start.basis) * WIDTH, WIDTH))
        panels.sparse_product(transposed, panels.combine(start.basis, mix), out=halfway)
    product = panels.sparse_product(matrix, halfway)

    used = 0  # How many panels of the basis are filled.
    first_coupled = 0  # In exact arithmetic, the product has no part in the panels before this.
    next_check = min(2 * keep, capacity)
    share_done = 0.0
    for _ in range(MOST_RESTARTS * capacity):
        progress("Factorising", share_done)
        noise = 1e-6 * projected.max()
        earlier = [basis[:used]] if used else []
        orthonormalise(product, earlier, basis[used : used + 1], noise, random)
        used += 1
        size = used * WIDTH
        panels.sparse_product(transposed, basis[used - 1 : used], out=halfway)
        panels.sparse_product(matrix, halfway, out=product)

        column = projected[:size, size - WIDTH : size]
        column[first_coupled * WIDTH :] = panels.project_out(basis[first_coupled:used], product)
        drifted = _drifted_panels(basis[:used], product, random)
        if drifted:
            column[: drifted * WIDTH] += panels.project_out(basis[:drifted], product)
        first_coupled = used - 1
        share_done = max(share_done, min(used / (capacity - 3), 0.95))
        if used < next_check:
            continue

        squares, mix = _descending(projected[:size, :size])
        residuals = _residuals(product, mix[:, :dim])
        allowed = TOLERANCE * np.maximum(squares[:dim], NEGLIGIBLE**2 * squares[0])
        if (residuals <= allowed).all():
            progress("Factorising", 1)
            return squares, panels.combine(basis[:used], mix[:, : keep * WIDTH])
        if used == capacity:  # Restart from the best vectors so far, and drop the others.
            kept = keep * WIDTH
            panels.combine(basis, mix[:, :kept], out=basis[:keep])
            projected[:] = 0
            projected[:kept, :kept] = np.diag(squares[:kept])
            used, first_coupled = keep, 0
        # A check is a dense eigenproblem, so wait until it is likely to succeed.
        steps_left = round(math.log((residuals / allowed).max(), GAIN_PER_STEP))
        next_check = min(used + max(1, keep // 4, steps_left), capacity)
    raise EmbedlabError("The SVD did not converge. Try fewer dimensions or a higher minimum count.")


def _drifted_panels(basis: np.ndarray, panel: np.ndarray, random: np.random.Generator) -> int:
    """How many of the basis's first panels must be projected out of this one again.

    Rounding errors grow along the vectors that have converged, and those lie in the early panels.
    One random mix of the panel's columns shows how far they reach, for a fraction of the work.
    """
    probe = panel[0] @ random.standard_normal(WIDTH, np.float32)
    drift = np.linalg.norm(in_parallel(lambda earlier: probe @ earlier, basis), axis=1)
    too_far = np.flatnonzero(drift > DRIFT * np.linalg.norm(probe))
    return int(too_far[-1]) + 1 if len(too_far) else 0


def _residuals(remainder: np.ndarray, mix: np.ndarray) -> np.ndarray:
    """‖AAᵀu − σ²u‖ for each u = B × a column of `mix`, with no further product by A.

    Only the basis's last panel has a product that leaves the basis, and `remainder` is that part.
    """
    from_last_panel = mix[-WIDTH:]
    gram = panels.inner(remainder, remainder)
    squared = np.sum(from_last_panel * (gram @ from_last_panel), axis=0)
    return np.sqrt(squared.clip(min=0))


def orthonormalise(
    panel: np.ndarray,
    earlier: list[np.ndarray],
    out: np.ndarray,
    noise: float,
    random: np.random.Generator,
) -> None:
    """Write to `out` an orthonormal basis of a panel's columns.

    The panel must already be orthogonal to the `earlier` bases. Where it has fewer than 32
    directions that are longer than `noise`, the rest are chosen at random.
    """
    while True:
        squares, axes = np.linalg.eigh(panels.inner(panel, panel))
        lacking = squares <= max(noise**2, 1e-7 * squares[-1])
        mix = axes / np.sqrt(np.where(lacking, np.inf, squares))
        panel = panels.combine(panel, mix, out=out)
        if not lacking.any() and squares[0] > 0.01 * squares[-1]:
            return
        # Stretching a short direction stretched its rounding errors too, so clean it again.
        rows = panel.shape[1]
        panel[0][:, lacking] = random.standard_normal((rows, lacking.sum())) / np.sqrt(rows)
        for basis in earlier:
            panels.project_out(basis, panel)
        noise = 1e-3
