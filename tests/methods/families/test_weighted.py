import numpy as np
import pytest
from scipy.sparse import csr_array

from embedlab import train
from embedlab.corpus.read import corpus_from_text, read_corpus
from embedlab.matrix.counts import Counting, count
from embedlab.matrix.descent import factorise
from embedlab.methods import Glove, Pu
from embedlab.methods.pu import AUTHORS_COUNTING


@pytest.fixture(scope="module")
def counts():
    ranks = np.random.default_rng(0).zipf(1.5, 3000) % 60
    return count(corpus_from_text(" ".join(f"w{rank}" for rank in ranks)), Counting())


def dense(table, values):
    size = len(table.lengths)
    return csr_array((values, table.columns, table.indptr), shape=(size, size)).toarray()


def test_pu_fits_smoothed_ppmi_with_the_authors_weights(counts):
    f = counts.matrix.toarray().astype(float)
    raised = f.sum(axis=0) ** 0.75
    ppmi = np.log(np.maximum(f / f.sum(axis=1, keepdims=True) / (raised / raised.sum()), 1))
    table = Pu().table(counts)
    assert 0 < len(table.columns) == (ppmi > 0).sum() < (f > 0).sum()
    assert dense(table, table.targets) == pytest.approx(ppmi, abs=1e-5)
    weights = (ppmi > 0) * np.minimum(1, (f / 10) ** 0.75)
    assert dense(table, table.weights) == pytest.approx(weights, abs=1e-6)


def test_glove_weighs_every_observed_cell_also_those_whose_target_is_zero(counts):
    f, table = counts.matrix.toarray(), Glove().table(counts)
    assert (f == 1).any() and (f > 100).any()
    assert dense(table, table.targets) == pytest.approx(np.log(np.maximum(f, 1)))
    assert dense(table, table.weights) == pytest.approx(np.minimum(1, (f / 100) ** 0.75))


@pytest.mark.parametrize(("method", "rho"), [(Pu(dim=5), 0.0625), (Glove(dim=5), 0)])
def test_a_vector_is_the_mean_of_word_and_context(counts, method, rho):
    words, contexts = factorise(method.table(counts), 5, rho, 2**-11, 15)
    assert np.array_equal(method.fit(counts).matrix, (words[:, :5] + contexts[:, :5]) / 2)


def test_pu_counts_flat_unless_it_is_told_to_count_as_its_authors_do():
    assert Pu().counting == Counting(5, 1, "flat", 0)
    assert Pu(**AUTHORS_COUNTING).counting == Counting(5, 1, "linear", 1e-5)


def test_pu_trains_on_the_counts_that_its_settings_ask_for():
    corpus, method = read_corpus("toy"), Pu(dim=5, window_weight="linear", subsample=1e-2)
    expected = Pu(dim=5).fit(count(corpus, Counting(5, 1, "linear", 1e-2)))
    assert np.array_equal(train(corpus, method).matrix, expected.matrix)
    assert not np.allclose(train(corpus, Pu(dim=5)).matrix, expected.matrix)
