import tracemalloc

import numpy as np
import pytest

import embedlab
from embedlab import Dirichlet, InputError
from embedlab.corpus.read import corpus_from_text
from embedlab.matrix.counts import Counting, count
from embedlab.methods import parse_method


def test_three_words_get_fewer_dimensions_and_a_notice():
    vectors = embedlab.train(corpus_from_text("a b c"))
    assert vectors.dim == 3
    assert "not 100" in vectors.notices[0]


def test_words_that_are_cut_off_have_no_vector(wiki):
    text = " ".join(wiki.tokens(0, len(wiki))) + "\nhermit\nqqa qqb\nrra rrb rrc"
    vectors = embedlab.train(corpus_from_text(text, documents="line"), Dirichlet(dim=10))
    assert np.isfinite(vectors.matrix).all()
    for word in ("hermit", "qqa", "qqb", "rra"):
        with pytest.raises(KeyError, match="no usable contexts"):
            vectors[word]
    assert len(vectors.neighbours("the", 10**6)) == len(vectors) - 7


def test_nothing_of_the_vocabulary_squared_is_built():
    corpus = corpus_from_text(" ".join(f"w{n}" for n in range(100_000)))
    tracemalloc.start()
    vectors = embedlab.train(corpus, Dirichlet(smoothing=0.1, dim=4))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert vectors.matrix.shape == (100_000, 4)
    assert peak < 100_000**2 / 20


def test_the_power_of_sigma_scales_each_dimension():
    corpus = embedlab.read_corpus("toy")
    plain, scaled = (embedlab.train(corpus, Dirichlet(dim=5, power=p)).matrix for p in (0, 0.5))
    values = np.linalg.svd(Dirichlet().weigh(count(corpus, Counting())).toarray())[1][:5]
    np.testing.assert_allclose(scaled, plain * np.sqrt(values), atol=1e-4)


@pytest.mark.parametrize(
    "settings",
    [
        {"smoothing": -1},
        {"smoothing": float("nan")},
        {"smoothing": "small"},
        {"dim": 1001},
        {"dim": 2.5},
        {"window": 51},
        {"window_weight": "steep"},
    ],
)
def test_a_setting_out_of_range_is_refused_with_its_range(settings):
    with pytest.raises(InputError, match="must be"):
        Dirichlet(**settings)


def test_settings_as_they_are_typed():
    typed = {"Lambda": " 1E-3", "min-count": "2", "window_weight": "Harmonic"}
    assert parse_method("Dirichlet", typed) == Dirichlet(
        smoothing=0.001, min_count=2, window_weight="harmonic"
    )
    with pytest.raises(InputError, match="has no setting 'lambda'"):
        parse_method("ppmi", {"lambda": "1"})
