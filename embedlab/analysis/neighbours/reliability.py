"""How far a list of neighbours can be trusted, by the planted-word test on the same text."""

from embedlab.analysis.tuning.suggestion import Candidate
from embedlab.evaluation.planted import TIMES
from embedlab.evaluation.planted_scores import SEEN, PlantedScores
from embedlab.wording import counted


def trust_sentence(seen: int, separate: int, scores: PlantedScores) -> str:
    """What became of planted words like one that is `seen` so often, in `separate` passages."""
    planted_in = _with_as_much_evidence(separate)
    outlook = "and more passages help" if separate > planted_in else "which is a best case"
    sentence = (
        f"As a test, we planted words of known meaning in {counted(planted_in, 'passage')} each. "
        "Their true meaning was found in the top ten "
        f"{scores.groups[SEEN[planted_in]].found:.0%} of the time, {outlook}."
    )
    if scores.in_bursts is None or seen == 1:
        return sentence
    burst = _with_as_much_evidence(seen)
    found = scores.in_bursts.groups[SEEN[burst]].found
    return f"{sentence} With {burst} occurrences close together, it was {found:.0%}."


def _with_as_much_evidence(places: int) -> int:
    """The test plants words 1, 2, 5 and 10 times. Between those, the next one up is the bound."""
    return next((planted for planted in TIMES if planted >= places), TIMES[-1])


def offer_sentence(chosen: Candidate, rival: Candidate) -> str | None:
    """None unless the rival is clearly better."""
    if not (rival.beats(chosen) and rival.gain_among_sources_over(chosen).low > 0):
        return None
    return (
        f"{rival.method.title} is clearly better here than {chosen.method.title}: it finds "
        f"{rival.scores.found:.0%} of all the planted words, against {chosen.scores.found:.0%}."
    )
