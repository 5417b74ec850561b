import numpy as np
import pytest

import embedlab
from embedlab.analysis.neighbours.reliability import offer_sentence, trust_sentence
from embedlab.analysis.tuning.suggestion import Candidate
from embedlab.evaluation.planted_scores import PlantedScores

SEEN = np.repeat([1, 2, 5, 10], 100)
RANKS = np.concatenate([np.where(np.arange(100) < found, 3, 300) for found in (8, 19, 32, 51)])


@pytest.mark.parametrize(
    ("separate", "said"),
    [(1, " 8% of"), (2, " 19% of"), (3, " 32% of"), (11, " 51% of the time, and more")],
)
def test_the_bound_comes_from_planted_words_with_at_least_as_much_evidence(separate, said):
    assert said in trust_sentence(separate, separate, PlantedScores(SEEN, RANKS, RANKS))


def test_the_figure_for_bursts_stands_beside_it_and_goes_by_the_words_count():
    worse = np.concatenate([np.where(np.arange(100) < found, 3, 300) for found in (8, 10, 14, 22)])
    scores = PlantedScores(SEEN, RANKS, RANKS, in_bursts=PlantedScores(SEEN, worse, worse))
    assert "best case. With 5 occurrences close together, it was 14%." in trust_sentence(
        4, 2, scores
    )
    assert "close together" not in trust_sentence(1, 1, scores)


def test_a_rival_is_offered_only_if_it_gains_among_sources_too():
    chosen = Candidate(embedlab.Dirichlet(), PlantedScores(SEEN, RANKS, RANKS))
    better, biased = (
        Candidate(embedlab.Blend(), PlantedScores(SEEN, np.ones(400), control))
        for control in (np.ones(400), RANKS)
    )
    assert "100% of all the planted words, against 28%" in offer_sentence(chosen, better)
    assert offer_sentence(chosen, biased) is None
