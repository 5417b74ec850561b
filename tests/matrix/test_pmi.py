from functools import partial

import numpy as np
import pytest

from embedlab.corpus.read import corpus_from_text
from embedlab.matrix import weighting
from embedlab.matrix.counts import Counting, count
from embedlab.matrix.pmi import dirichlet_pmi, ppmi_table
from embedlab.methods import Cds, Dirichlet, Discount, Ppmi

# Both tables and their values, in bits, are from Jurafsky and Martin.
CHERRY = [[2, 8, 9, 442, 25], [0, 0, 1, 60, 19], [1670, 1683, 85, 5, 4], [3325, 3982, 378, 5, 13]]
APRICOT = [[0, 0, 1, 0, 1], [0, 0, 1, 0, 1], [2, 1, 0, 1, 0], [1, 6, 0, 4, 0]]


def bits(table, smoothing):
    return ppmi_table(np.array(table), partial(dirichlet_pmi, smoothing=smoothing)) / np.log(2)


@pytest.mark.parametrize(
    ("table", "smoothing", "expected"),
    [
        (
            CHERRY,
            0,
            [
                [0, 0, 0, 4.38, 3.30],
                [0, 0, 0, 4.10, 5.51],
                [0.18, 0.01, 0, 0, 0],
                [0.02, 0.09, 0.28, 0, 0],
            ],
        ),
        (APRICOT, 0, [[0, 0, 2.25, 0, 2.25]] * 2 + [[1.66, 0, 0, 0, 0], [0, 0.57, 0, 0.47, 0]]),
        (APRICOT, 2, [[0, 0, 0.56, 0, 0.56]] * 2 + [[0.62, 0, 0, 0, 0], [0, 0.58, 0, 0.37, 0]]),
    ],
)
def test_textbook_tables(table, smoothing, expected):
    np.testing.assert_allclose(bits(table, smoothing), expected, atol=0.005)


def plain_pmi(table):
    with np.errstate(divide="ignore"):
        return np.log(table * table.sum() / np.outer(table.sum(axis=1), table.sum(axis=0)))


def test_only_observed_cells_are_smoothed_unlike_in_the_book():
    table = np.diag([1.0, 1, 100])
    assert plain_pmi(table + 1)[0, 1] > 0
    assert bits(table, 1)[0, 1] == 0


def plain_cds(table):
    contexts = table.sum(axis=0) ** 0.75
    with np.errstate(divide="ignore"):
        return np.log(table / table.sum(axis=1, keepdims=True) / (contexts / contexts.sum()))


def plain_discount(table):
    rarer = np.minimum.outer(table.sum(axis=1), table.sum(axis=0))
    return np.where(table > 0, plain_pmi(table), 0) * table / (table + 1) * rarer / (rarer + 1)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("method", "plain"),
    [
        (Ppmi(), plain_pmi),
        (Ppmi(shift=0.7), lambda table: plain_pmi(table) - 0.7),
        (Dirichlet(smoothing=0.03), lambda table: plain_pmi(table + 0.03)),
        (Cds(), plain_cds),
        (Discount(), plain_discount),
    ],
)
def test_the_sparse_matrix_equals_a_dense_plain_one(method, plain, seed, monkeypatch):
    monkeypatch.setattr(weighting, "BATCH", 100)
    text = " ".join(f"w{n}" for n in np.random.default_rng(seed).zipf(1.4, 900) % 150)
    counts = count(corpus_from_text(text), Counting())
    table = counts.matrix.toarray().astype(float)
    weighted = method.weigh(counts)
    np.testing.assert_allclose(
        weighted.toarray(), np.where(table > 0, plain(table).clip(min=0), 0), atol=1e-6
    )
    assert (weighted.data > 0).all()
    assert (counts.matrix.toarray() == table).all(), "weighing must not change the counts"
