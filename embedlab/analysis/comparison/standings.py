"""The result of a comparison: who leads, and whether by more than noise."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from embedlab.analysis.comparison.trials import Probe, Trial
from embedlab.corpus.sizes import format_size
from embedlab.evaluation.intervals import Estimate
from embedlab.evaluation.planted_scores import PlantedScores, as_rank
from embedlab.evaluation.scores import Scores
from embedlab.result import Result

if TYPE_CHECKING:
    import pandas as pd

CLAIMED_RIVALS = ("sgns", "pu", "ppmi")
"""The methods that the smoothing paper says its own beats."""


@dataclass(frozen=True, eq=False, repr=False)
class Row:
    """`method` is a method's name, or "imported" for vectors that have no `tokens` of this text."""

    method: str
    title: str
    tokens: int | None
    lambda_from: str | None
    trial: Trial
    scores: Scores
    probe: Probe | None

    def __repr__(self) -> str:
        return f"<Row: {self.title}" + (f" at {self.tokens:,} tokens>" if self.tokens else ">")

    @property
    def planted(self) -> PlantedScores | None:
        return self.probe.scores if self.probe else None

    @property
    def notices(self) -> tuple[str, ...]:
        return (
            *self.trial.notices,
            *self.scores.notices,
            *(self.probe.notices if self.probe else ()),
        )

    @property
    def settings(self) -> str:
        """As `--set` spells them, with λ first."""
        values = {k: v for k, v in self.trial.settings.items() if k != "method"}
        parts = (
            [f"λ = {values.pop('smoothing'):.3g} ({self.lambda_from})"] if self.lambda_from else []
        )
        parts += [
            f"{k} = {v:g}" if isinstance(v, float) else f"{k} = {v}" for k, v in values.items()
        ]
        return ", ".join(parts)

    def to_json(self) -> dict[str, Any]:
        answers = self.trial.analogies
        return {
            "method": self.method,
            "title": self.title,
            "tokens": self.tokens,
            "seconds": self.trial.seconds,
            **self.scores.to_json(),
            "planted": self.planted.to_json() if self.planted else None,
            "settings": self.trial.settings,
            "lambda_from": self.lambda_from,
            **({"analogies": asdict(answers)} if answers else {}),
        }


@dataclass(frozen=True, eq=False)
class Standings:
    """The paper's Table 2 for one size of corpus."""

    tokens: int
    rows: tuple[Row, ...]
    shared: tuple[Scores, ...]
    """Each row's scores on the pairs that all cover, if they differ in what they cover."""

    @cached_property
    def comparable(self) -> list[Scores]:
        return on_common_sets([row.scores for row in self.rows])

    @property
    def means(self) -> dict[Row, Estimate]:
        """What the rows are ranked by: as in a sweep, the mean ρ weighted by pairs."""
        both = zip(self.rows, self.comparable, strict=True)
        return {row: scores.weighted for row, scores in both if scores.weighted}

    @property
    def closeness(self) -> dict[Row, Estimate]:
        return {row: row.planted.main for row in self.rows if row.planted}

    @property
    def notices(self) -> tuple[str, ...]:
        """Each once, with the rows that it is about unless that is all of them."""
        about: dict[str, list[str]] = {}
        for row in self.rows:
            for notice in row.notices:
                about.setdefault(notice, []).append(row.title)
        notices = [
            notice if len(titles) == len(self.rows) else f"{_listed(titles)}: " + notice
            for notice, titles in about.items()
        ]
        common = [score.name for score in self.comparable[0].sets]
        if any(s.estimate and s.name not in common for row in self.rows for s in row.scores.sets):
            notices.append(
                "The means take only the test sets on which every method has a score: "
                f"{_listed(common) if common else 'none'}."
            )
        return tuple(notices)

    def verdict(self) -> str:
        """Which is best on rare words and which on ratings, and is its lead real?"""
        findings = []
        if closeness := self.closeness:
            best, lead = _lead(closeness)
            rank = as_rank(closeness[best].value)
            what = "finds planted words best," if lead else "finds planted words"
            findings.append(f"{best.title} {what} at a typical rank of {rank:.0f}{lead}.")
        if means := self.means:
            best, lead = _lead(means)
            what = "the highest mean ρ on human ratings," if lead else "a mean ρ of"
            findings.append(f"{best.title} has {what} {means[best].value:.3f}{lead}.")
        nothing = "no test set has enough pairs whose words are in the text."
        return f"At {format_size(self.tokens)} tokens, {' '.join(findings) or nothing}"

    def claims(self) -> list[str]:
        """How the smoothing paper's method fares against those that it is said to beat."""
        means, verbs = self.means, {"better": "beats", "worse": "loses to"}
        return [
            f"{own.title} {verbs.get(gap.verdict, 'is within noise of')} {rival.title}: {gap} in "
            "mean ρ."
            for own in means
            for name in CLAIMED_RIVALS * (own.method == "dirichlet")
            for rival in means
            if rival.method == name
            for gap in [means[own].minus(means[rival])]
        ]

    def to_json(self) -> dict[str, Any]:
        def leader_of(column: Sequence[Estimate | None]) -> str | None:
            return None if (place := leader(column)) is None else self.rows[place].title

        by_set = zip(*(row.scores.sets for row in self.rows), strict=True)
        shared = zip(self.rows, self.shared, strict=False)
        return {
            "tokens": self.tokens,
            "verdict": self.verdict(),
            "notices": self.notices,
            "leader": leader_of(list(map(self.means.get, self.rows))),
            "planted_leader": leader_of(list(map(self.closeness.get, self.rows))),
            "set_leaders": {each[0].name: leader_of([s.estimate for s in each]) for each in by_set},
            "shared_pairs": [{"title": row.title, **scores.to_json()} for row, scores in shared],
        }


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    """A table for each size, in ascending order."""

    tables: tuple[Standings, ...]
    notices: tuple[str, ...] = ()
    """About the whole of it. Each table has its own as well."""

    @property
    def rows(self) -> list[Row]:
        """Every row once, though imported vectors stand in every table."""
        rows = (row for table in self.tables for row in table.rows)
        return list({(row.title, row.tokens): row for row in rows}.values())

    @property
    def sentence(self) -> str:
        return self.tables[-1].verdict()

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(
            {
                "Method": row.title,
                "Tokens": table.tokens,
                **(row.planted.figures if row.planted else {}),
                **(row.scores.figures | common.figures if row.scores.sets else {}),
                "Seconds": row.trial.seconds,
            }
            for table in self.tables
            for row, common in zip(table.rows, table.comparable, strict=True)
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": [row.to_json() for row in self.rows],
            "tables": [table.to_json() for table in self.tables],
            "notices": self.notices,
        }


def on_common_sets(scores: Sequence[Scores]) -> list[Scores]:
    """The scores on the sets that all have a ρ for, since a mean of easier sets could lead.

    A row with no ρ at all is out of the ranking, and takes no set from the rest.
    """
    scored = [{score.name for score in each.sets if score.estimate} for each in scores]
    common = set.intersection(*filter(None, scored)) if any(scored) else set()
    return [replace(each, sets=tuple(s for s in each.sets if s.name in common)) for each in scores]


def leader(column: Sequence[Estimate | None]) -> int | None:
    """The place of the estimate that beats every other by more than paired noise, if one does."""
    scored = {place: estimate for place, estimate in enumerate(column) if estimate}
    if len(scored) < 2:
        return None
    best = max(scored, key=lambda place: scored[place].value)
    top = scored.pop(best)
    return best if all(top.minus(other).low > 0 for other in scored.values()) else None


def _lead(estimates: Mapping[Row, Estimate]) -> tuple[Row, str]:
    """The best row, and a clause on whether its lead is real. A lone row has none."""
    best = max(estimates, key=lambda row: estimates[row].value)
    others = {row: estimate for row, estimate in estimates.items() if row is not best}
    if level := [row.title for row, own in others.items() if estimates[best].minus(own).low <= 0]:
        return best, f", but its lead over {_listed(level)} is within noise"
    return best, ", and leads every other by more than noise" if others else ""


def _listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
