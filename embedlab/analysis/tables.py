"""Scores as tables."""

import pandas as pd

from embedlab.analysis.sweep import Sweep
from embedlab.evaluation.scores import Estimate, Scores


def spearman_table(before: Scores, after: Scores, names: tuple[str, str]) -> pd.DataFrame:
    """Each set and the two means under two settings, with the paired difference."""

    def row(name: str, covered: str, old: Estimate | None, new: Estimate | None) -> list[object]:
        values = [estimate.value if estimate else None for estimate in (old, new)]
        if not (old and new):
            return [name, covered, *values, None, "", ""]
        change = new.minus(old)
        verdict = "better" if change.low > 0 else "worse" if change.high < 0 else "within noise"
        return [
            name,
            covered,
            *values,
            change.value,
            f"{change.low:+.3f} to {change.high:+.3f}",
            verdict,
        ]

    rows = [
        row(
            new.name,
            f"{new.covered:,} of {new.pairs:,}" if new.covered else "not covered",
            old.estimate,
            new.estimate,
        )
        for old, new in zip(before.sets, after.sets, strict=True)
    ]
    if len(rows) > 1:
        rows.append(row("Plain mean", "", before.plain, after.plain))
        rows.append(row("Weighted by pairs", "", before.weighted, after.weighted))
    columns = [*(f"ρ, {name}" for name in names), "Difference"]
    frame = pd.DataFrame(
        rows, columns=["Test set", "Pairs covered", *columns, "95% interval", "Verdict"]
    )
    return frame.astype(dict.fromkeys(columns, float))


def sweep_table(sweep: Sweep) -> pd.DataFrame:
    return pd.DataFrame(
        {
            sweep.rule.label: value,
            **{score.name: score.spearman for score in scores.sets},
            "Plain mean": scores.average,
            "Weighted by pairs": scores.weighted.value if scores.weighted else None,
        }
        for value, scores in zip(sweep.values, sweep.scores, strict=True)
    )
