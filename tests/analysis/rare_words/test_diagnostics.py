import numpy as np
import pytest
from click.testing import CliRunner
from scipy.stats import spearmanr

import embedlab
from embedlab import Dirichlet, Vectors
from embedlab.analysis.bands import band_of
from embedlab.analysis.coverage import coverage
from embedlab.analysis.rare_words.band_scores import band_scores
from embedlab.analysis.rare_words.dimensions import dimensions
from embedlab.analysis.rare_words.pmi_profile import profile, top_contexts
from embedlab.analysis.scoring import pair_cosines
from embedlab.cli import main
from embedlab.evaluation.datasets.catalogue import find_pairs
from embedlab.matrix.counts import Counting, count


def test_bands():
    assert band_of(np.array([0, 1, 2, 4, 5, 19, 20, 99, 100])).tolist() == [
        -1,
        0,
        1,
        1,
        2,
        2,
        3,
        3,
        4,
    ]


def test_the_profile_equals_a_dense_computation():
    counts, method = count(embedlab.read_corpus("toy"), Counting()), Dirichlet(smoothing=0.01)
    table = counts.matrix.toarray().astype(float)
    smoothed = table + 0.01
    pmi = np.log(smoothed * smoothed.sum() / np.outer(smoothed.sum(1), smoothed.sum(0)))
    ppmi = method.weigh(counts).toarray()
    best = np.argsort(-ppmi, axis=1, kind="stable")[:, :10]
    strong = np.take_along_axis(ppmi, best, 1) > 0
    found, bands = profile(counts, method), band_of(counts.frequencies)
    for band in np.unique(bands):
        rows = bands == band
        assert found.histogram[band].sum() == np.count_nonzero(table[rows])
        assert found.mean[band] == pytest.approx(pmi[rows][table[rows] > 0].mean(), abs=1e-5)
        assert found.rarest_share[band] == pytest.approx(
            (counts.frequencies[best] == 1)[rows][strong[rows]].mean()
        )
    contexts = top_contexts(counts, method, 7)
    assert list(contexts["Context"]) == [counts.words[c] for c in best[7]]
    assert list(contexts["Together"]) == list(table[7, best[7]])


def test_a_dimension_on_four_words_is_wasted():
    matrix = np.ones((1000, 2))
    matrix[:, 1] = np.isin(np.arange(1000), [3, 5, 7, 9])
    found = dimensions(Vectors(tuple(f"w{n}" for n in range(1000)), matrix))
    assert found.spread == pytest.approx([1000, 4])
    assert (found.wasted.tolist(), set(found.leaders[0])) == ([1], {"w3", "w5", "w7", "w9"})


def test_scores_by_band_and_coverage_equal_plain_loops(wiki):
    vectors, men = embedlab.train(wiki, Dirichlet(dim=8)), find_pairs("MEN")
    seen = dict(zip(wiki.words, wiki.frequencies, strict=True))
    rows = list(zip(men.firsts, men.seconds, men.ratings, strict=True))
    once = [
        (r, vectors.cosine(a, b)) for a, b, r in rows if min(seen.get(a, 0), seen.get(b, 0)) == 1
    ]
    found = band_scores(vectors, pair_cosines(vectors, [men]), [men])
    assert found.pairs(0) == len(once)
    assert found.bands[0].average == pytest.approx(spearmanr(once).statistic)
    [covered] = coverage(wiki, [men], 1)
    assert covered.covered == sum(a in seen and b in seen for a, b, _ in rows)
    assert set(covered.missing) == {*men.firsts, *men.seconds} - set(seen)


@pytest.mark.parametrize(("method", "stands_in"), [("sgns", True), ("pu", True), ("cds", False)])
def test_findings_that_are_not_the_methods_own_say_so(method, stands_in):
    command = ["diagnose", "toy", "--dim", "8", "--method", method]
    said = "these findings are for Dirichlet PPMI"
    assert (said in CliRunner().invoke(main, command).stdout) == stands_in
    assert (said in CliRunner().invoke(main, [*command, "--json"]).stderr) == stands_in
