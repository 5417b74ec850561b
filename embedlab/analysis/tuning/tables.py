"""One value of a sweep against its reference, row by row."""

import pandas as pd

from embedlab.analysis.tuning.sweep import Sweep
from embedlab.evaluation.planted_scores import rank_change

CHANGE = ("Change", "Low", "High", "Verdict")


def spearman_table(sweep: Sweep, value: float) -> pd.DataFrame:
    """Each test set and the two means."""
    before, after = sweep.at(sweep.reference), sweep.at(value)
    sizes = {score.name: (score.covered, score.pairs) for score in after.sets}
    rows = []
    for name in after.estimates:
        covered, pairs = sizes.get(name, (None, None))
        gain = sweep.gain(value, name)
        change = (*gain, gain.verdict) if gain else (None, None, None, "no score")
        rows.append((name, covered, pairs, before.figures[name], after.figures[name], *change))
    scores = _headings(sweep, value, "ρ")
    frame = pd.DataFrame(rows, columns=["Test set", "Covered", "Pairs", *scores, *CHANGE])
    numbers = dict.fromkeys([*scores, *CHANGE[:3]], float)
    return frame.astype({"Covered": "Int64", "Pairs": "Int64", **numbers})


def planted_table(sweep: Sweep, value: float) -> pd.DataFrame:
    """The planted words by how often they were seen, all of them, and all among sources."""
    before, after = sweep.at(sweep.reference).groups, sweep.at(value).groups
    rows = []
    for name, new in after.items():
        old, gain = before[name], sweep.gain(value, name)
        change: tuple[object, ...] = (None, None, None, "no vector")
        if gain and old.shown_rank and new.shown_rank:
            change = (*rank_change(gain), gain.verdict)
        rows.append((name, old.found, new.found, old.shown_rank, new.shown_rank, *change))
    scores = (*_headings(sweep, value, "Found"), *_headings(sweep, value, "Rank"))
    frame = pd.DataFrame(rows, columns=["Planted words", *scores, *CHANGE])
    return frame.astype(dict.fromkeys([*scores, *CHANGE[:3]], float))


def _headings(sweep: Sweep, value: float, score: str) -> tuple[str, str]:
    """The headings of a score at the reference and at the value. They must differ."""
    before, after = sweep.rule.spell(sweep.reference), sweep.rule.spell(value)
    if after == before:
        after += " (chosen)"
    return f"{score}, {before}", f"{score}, {after}"
