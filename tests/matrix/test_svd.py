import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import svds

from embedlab.matrix import preview, svd
from embedlab.matrix.counts import Counting, count
from embedlab.matrix.preview import preview_spectrum
from embedlab.matrix.svd import truncated_svd
from embedlab.methods import Cds, Dirichlet

DIM = 40


@pytest.fixture(scope="module")
def counts(wiki):
    counts = count(wiki, Counting())
    assert not svd.is_tiny(len(counts.words), DIM)
    return counts


def overlap(spectrum, matrix):
    exact, values, _ = svds(matrix.astype(float), DIM, random_state=0)
    np.testing.assert_allclose(spectrum.values, values[::-1], rtol=5e-3)
    return np.sum((spectrum.vectors().T @ exact) ** 2) / DIM


@pytest.mark.parametrize(
    "method", [Dirichlet(dim=DIM), Dirichlet(dim=DIM, smoothing=1), Cds(dim=DIM)]
)
def test_the_solver_agrees_with_arpack(counts, method):
    spectrum = method.solve(counts)
    u = spectrum.vectors()
    assert overlap(spectrum, method.weigh(counts)) > 0.995
    np.testing.assert_allclose(u.T @ u, np.eye(DIM), atol=1e-4)
    assert (u[abs(u).argmax(axis=0), range(DIM)] > 0).all()


def test_restarts_reach_the_same_answer(counts, monkeypatch):
    monkeypatch.setattr(svd, "krylov_panels", lambda dim: 5)
    method = Dirichlet(dim=DIM)
    assert overlap(method.solve(counts), method.weigh(counts)) > 0.995


def test_negative_eigenvalues_count_by_their_size():
    diagonal = np.concatenate([[-9, 8, -7], np.linspace(0, 1, 2000)]).astype(np.float32)
    spectrum = truncated_svd(sparse.diags_array(diagonal).tocsr(), 3)
    np.testing.assert_allclose(spectrum.values, [9, 8, 7], rtol=1e-4)


@pytest.mark.parametrize("size", [50, 2000])
def test_a_matrix_of_low_rank_gives_only_its_own_dimensions(size):
    factor = np.random.default_rng(0).normal(size=(size, 3)) * (np.arange(size) < 40)[:, None]
    spectrum = truncated_svd(sparse.csr_array((factor @ factor.T).astype(np.float32)), 10)
    np.testing.assert_allclose(spectrum.values, np.linalg.svd(factor)[1] ** 2, rtol=1e-3)


@pytest.mark.parametrize("refinements", [2, 0])
@pytest.mark.parametrize("below", [1e-4, 1e-3, 0.1])
def test_a_preview_agrees_with_arpack(counts, below, refinements, monkeypatch):
    if not refinements:  # Then only the fall back to a whole solve can meet this tolerance.
        monkeypatch.setattr(preview, "MOST_REFINEMENTS", 0)
        monkeypatch.setattr(preview, "TOLERANCE", 1e-4)
    anchors = [Dirichlet(dim=DIM, smoothing=s).solve(counts) for s in (below, 10 * below)]
    matrix = Dirichlet(smoothing=3.7 * below).weigh(counts)
    assert overlap(preview_spectrum(matrix, DIM, *anchors), matrix) > 0.99


def test_previews_share_a_joint_basis_only_between_the_same_anchors(counts, monkeypatch):
    lowest, low, high = (Dirichlet(dim=DIM, smoothing=s).solve(counts) for s in (1e-3, 1e-2, 0.1))
    joins, join = [], preview._join
    monkeypatch.setattr(preview, "_join", lambda *bases: joins.append(1) or join(*bases))

    def vectors(smoothing, below, above):
        matrix = Dirichlet(smoothing=smoothing).weigh(counts)
        return preview_spectrum(matrix, DIM, below, above).vectors()

    alone = vectors(0.05, low, high)
    vectors(0.03, low, high)
    assert (vectors(0.05, low, high) == alone).all() and len(joins) == 1
    vectors(0.05, lowest, high)
    assert len(joins) == 2
    del high
    assert not preview._latest_join


def test_threads_do_not_change_a_single_bit(counts, monkeypatch):
    def solve(threads):
        monkeypatch.setenv("EMBEDLAB_THREADS", threads)
        return Dirichlet(dim=DIM).fit(counts).matrix

    assert (solve("1") == solve("5")).all()


class Lopsided(Dirichlet):
    def pmi(self, cells):
        return super().pmi(cells) + 0.25 * np.log(cells.margins.contexts[cells.contexts])


def test_a_formula_need_not_say_that_it_is_asymmetric(counts):
    method = Lopsided(dim=DIM, smoothing=3e-3)
    matrix = method.weigh(counts)
    assert overlap(method.solve(counts), matrix) > 0.995
    anchors = [Lopsided(dim=DIM, smoothing=s).solve(counts) for s in (1e-3, 1e-2)]
    assert overlap(preview_spectrum(matrix, DIM, *anchors), matrix) > 0.995


def test_one_odd_cell_makes_a_matrix_asymmetric(counts):
    matrix = Dirichlet().weigh(counts)
    assert svd.is_symmetric(matrix)
    matrix.data[-1] += 1
    assert not svd.is_symmetric(matrix)
    assert not svd.is_symmetric(matrix[:10])


def test_a_matrix_that_is_not_symmetric_is_solved_and_not_previewed(counts):
    anchors = [Cds(dim=DIM, alpha=alpha).solve(counts) for alpha in (0.98, 1)]
    matrix = Cds(alpha=0.99).weigh(counts)
    solved = truncated_svd(matrix, DIM, start=anchors[0])
    assert np.array_equal(preview_spectrum(matrix, DIM, *anchors).basis, solved.basis)


@pytest.mark.parametrize("smoothing", [1e-6, 1e-3, 1])
def test_a_previews_weights_in_single_precision_are_good_to_six_digits(counts, smoothing):
    method = Dirichlet(smoothing=smoothing)
    exact, quick = method.weigh(counts), method.weigh(counts.in_single_precision())
    assert 0 < abs(exact - quick).max() < 1e-6 * exact.max()
