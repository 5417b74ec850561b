"""How far a list of neighbours can be trusted, by the planted-word test on the same text."""

import numpy as np

from embedlab.analysis.neighbours.stability import PASSAGE
from embedlab.analysis.tuning.suggestion import Candidate
from embedlab.corpus.corpus import Corpus
from embedlab.evaluation.planted import TIMES
from embedlab.evaluation.planted_scores import PlantedGroup, PlantedScores
from embedlab.wording import counted, times


def passages(corpus: Corpus, row: int) -> int:
    """How many separate places have the word. A repeat nearby tells little that is new."""
    places = np.flatnonzero(corpus.ids == row)
    documents = corpus.borders.searchsorted(places, "right")
    starts_a_passage = (np.diff(places) > PASSAGE) | (np.diff(documents) > 0)
    return 1 + int(starts_a_passage.sum())


def trust_sentence(seen: int, separate: int, scores: PlantedScores) -> str:
    """What became of planted words like one that is `seen` so often, in `separate` passages."""
    scattered = _with_as_much_evidence(separate, scores)
    assert scattered.seen
    sentence = (
        f"It is in {counted(separate, 'separate passage')}. For test words that we planted in "
        f"{scattered.seen}, the true meaning was in the top ten {scattered.found:.0%} of the time"
    )
    if scores.in_bursts and seen > 1:
        burst = _with_as_much_evidence(seen, scores.in_bursts)
        assert burst.seen
        sentence += f"; for those seen {times(burst.seen)} in one burst, {burst.found:.0%}"
    if separate > scattered.seen:
        return f"{sentence}. More passages help."
    return f"{sentence}. Expect no better."


def _with_as_much_evidence(places: int, scores: PlantedScores) -> PlantedGroup:
    """The test plants words 1, 2, 5 and 10 times. Between those, the next one up is the bound."""
    for seen, group in zip(TIMES, scores.by_count, strict=True):
        if seen >= places:
            return group
    return scores.by_count[-1]


def offer_sentence(chosen: Candidate, rival: Candidate) -> str | None:
    """None unless the rival is clearly better."""
    if not (rival.beats(chosen) and rival.gain_among_sources_over(chosen).low > 0):
        return None
    return (
        f"{rival.method.title} is clearly better here: it finds {rival.scores.found:.0%} of all "
        f"the planted words, against {chosen.scores.found:.0%}."
    )
