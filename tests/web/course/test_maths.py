"""The browser's formulas give the library's numbers."""

from functools import partial

import numpy as np
import pytest
from scipy.sparse import csr_array

import embedlab
from embedlab.corpus.read import corpus_from_text
from embedlab.matrix.pmi import context_smoothed_pmi, dirichlet_pmi, discounted_pmi, ppmi_table
from embedlab.matrix.svd import truncated_svd
from embedlab.methods.dirichlet import LAMBDA_RULE, LAMBDAS
from embedlab.resources import SAMPLE_DATA
from embedlab.vectors.vectors import Vectors


@pytest.fixture(params=range(25))
def counts(request):
    """Up to 20 × 20, with counts of any size, many zeros and sometimes an empty row or column."""
    random = np.random.default_rng(request.param)
    shape = random.integers(2, 21, size=2)
    table = np.floor(random.pareto(0.7, shape)) * random.choice([0.5, 1, 1000])
    table[[0, 1], [0, 1]] += 50
    if request.param % 4 == 0 and min(shape) > 2:
        table[-1] = table[:, -1] = 0
    return table


def smoothed(counts, smoothing):
    return ppmi_table(counts, partial(dirichlet_pmi, smoothing=smoothing))


def test_every_weighting(js, counts):
    cases = [
        (("ppmi",), smoothed(counts, 0)),
        (("ppmi", 0.3), smoothed(counts, 0.3)),
        (("textbookPpmi", 2), smoothed(counts + 2, 0)),
        (
            ("contextSmoothedPpmi", 0.6),
            ppmi_table(counts, partial(context_smoothed_pmi, alpha=0.6)),
        ),
        (("discountedPpmi",), ppmi_table(counts, discounted_pmi)),
    ]
    for (name, *settings), expected in cases:
        found = js("maths/table", name, counts.tolist(), *settings)
        np.testing.assert_allclose(found, expected, atol=1e-10, err_msg=name)


def test_the_cosines(js, counts):
    weights = smoothed(counts, 0)
    words = [f"w{row}" for row in range(len(weights))]
    vectors = Vectors(tuple(words), weights.astype(np.float32))
    found = js("maths/vectors", "neighbours", weights.tolist(), 0)
    others = [words[each["row"]] for each in found]
    expected = np.nan_to_num(vectors.cosines(["w0"] * len(others), others))
    assert sorted(others) == sorted(words[1:])
    assert [each["cosine"] for each in found] == pytest.approx(expected, abs=1e-6)
    assert np.all(np.diff(expected) < 1e-6)


def test_the_svd(js, counts):
    weights = smoothed(counts, 0)
    spectrum = truncated_svd(csr_array(weights), min(weights.shape))
    found = js("maths/vectors", "svd", weights.tolist())
    assert [each["value"] for each in found] == pytest.approx(spectrum.values, abs=1e-5)
    u = spectrum.vectors()
    np.testing.assert_allclose(np.transpose([each["vector"] for each in found]), u, atol=1e-4)
    rebuilt = js("maths/vectors", "rebuilt", weights.tolist(), found[:2])
    np.testing.assert_allclose(rebuilt, u[:, :2] @ u[:, :2].T @ weights, atol=1e-4)


@pytest.mark.parametrize("window", [1, 2, 5])
@pytest.mark.parametrize(
    "text", [None, "The cat's well-known ħobż.\nL’ami drinks the MILK, the cat 3 x2\nМолоко и кот"]
)
def test_typed_sentences_are_counted_as_a_corpus_is(js, text, window):
    text = text or js("input/sentences", "EXAMPLE")
    sentences = js("input/sentences", "readSentences", text)
    table = js("input/sentences", "countPairs", sentences, window)
    counted = embedlab.count(corpus_from_text(text, documents="line"), window)
    assert table["counts"] == part_of(counted, table)


def part_of(counted, table):
    rows, columns = ([counted.words.index(w) for w in table[key]] for key in ("words", "contexts"))
    return counted.matrix.toarray()[np.ix_(rows, columns)].tolist()


def test_the_village_table_is_counted_in_the_story(js):
    story = (SAMPLE_DATA / "toy.txt").read_text(encoding="utf-8")
    table = js("input/tables", "PRESETS")["village"]["table"]
    counted = embedlab.count(corpus_from_text(story, documents="paragraph"))
    assert table["counts"] == part_of(counted, table)


@pytest.mark.parametrize(
    ("name", "place", "smoothing", "bits"),
    [("cherry", (0, 3), 0, 4.38), ("apricot", (0, 2), 0, 2.25), ("apricot", (0, 2), 2, 0.56)],
)
def test_the_textbooks_own_figures(js, name, place, smoothing, bits):
    counts = js("input/tables", "PRESETS")[name]["table"]["counts"]
    weights = np.array(js("maths/table", "ppmi", counts, smoothing)) / np.log(2)
    assert weights[place] == pytest.approx(bits, abs=0.005)


def test_the_example_does_what_the_reading_says(js):
    text = js("input/sentences", "EXAMPLE")
    table = js("input/sentences", "countPairs", js("input/sentences", "readSentences", text), 1)
    counts = np.array(table["counts"])

    def nearest(smoothing):
        weights = smoothed(counts, smoothing).tolist()
        rows = [js("maths/vectors", "neighbours", weights, row)[0]["row"] for row in range(5)]
        return [table["words"][row] for row in rows]

    assert (len(text.splitlines()), counts.sum()) == (31, 50)
    assert (counts[2, 2], counts[2].sum(), counts[:, 2].sum()) == (3, 10, 7)
    assert smoothed(counts, 0).argmax() == counts.size - 1  # “yak” with “steamed”
    assert nearest(0) == ["dog", "cat", "coffee", "tea", "tea"]
    assert nearest(1) == ["dog", "cat", "coffee", "tea", "cat"]


def test_the_course_names_each_step_of_lambda_as_the_app_does(js):
    names = [js("wording", "stepName", value) for value in LAMBDAS]
    assert names == [LAMBDA_RULE.spell(value) for value in LAMBDAS]
    assert len(set(names)) == len(LAMBDAS)
    assert names[:4] == ["λ = 0", "λ = 0.000001", "λ ≈ 0.0000014", "λ ≈ 0.000002"]
    assert LAMBDA_RULE.spell(0.00193) == "λ = 0.00193"  # A user's own value is left as it is.
