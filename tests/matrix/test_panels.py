import numpy as np
import pytest
from scipy import sparse

from embedlab.matrix import panels


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (513, 40), (4700, 64)])
def test_products_equal_numpy(rows, columns):
    random = np.random.default_rng(rows)
    tall, other = random.normal(size=(rows, columns)), random.normal(size=(rows, 32))
    matrix = sparse.random_array(
        (70, rows), density=0.1, format="csr", dtype=np.float32, rng=random
    )
    left, right = panels.as_panels(tall), panels.as_panels(other)
    mix = random.normal(size=(32 * len(left), 7))

    def close(found, expected):
        np.testing.assert_allclose(found, expected, atol=2e-3, rtol=1e-4)

    close(panels.as_columns(panels.sparse_product(matrix, left))[:, :columns], matrix @ tall)
    close(panels.inner(left, right)[:columns], tall.T @ other)
    close(panels.as_columns(panels.combine(left, mix))[:, :7], tall @ mix[:columns])
    close(panels.squared_lengths(left)[:columns], (tall**2).sum(axis=0))

    basis = np.linalg.qr(tall)[0]
    panels.project_out(panels.as_panels(basis), right)
    close(right[0], other - basis @ (basis.T @ other))
