"""The result of a comparison: who leads, and whether by more than noise."""

from collections.abc import Sequence
from dataclasses import dataclass

from embedlab.analysis.trials import Trial
from embedlab.corpus.slices import format_size
from embedlab.evaluation.scores import Estimate, Scores

CLAIMED_RIVALS = ("sgns", "pu", "ppmi")
"""The methods that the smoothing paper says its own beats."""


@dataclass(frozen=True, eq=False)
class Row:
    """`method` is a method's name, or "imported" for vectors that have no `tokens` of this text."""

    method: str
    title: str
    tokens: int | None
    lambda_from: str | None
    trial: Trial
    scores: Scores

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


@dataclass(frozen=True, eq=False)
class Standings:
    """The paper's Table 2 for one size of corpus."""

    tokens: int
    rows: tuple[Row, ...]
    shared: tuple[Scores, ...]
    """Each row's scores on the pairs that all cover, if they differ in what they cover."""

    @property
    def notices(self) -> tuple[str, ...]:
        """Each once, with the rows that it is about unless that is all of them."""
        about: dict[str, list[str]] = {}
        for row in self.rows:
            for notice in (*row.trial.notices, *row.scores.notices):
                about.setdefault(notice, []).append(row.title)
        return tuple(
            notice if len(titles) == len(self.rows) else f"{_listed(titles)}: {notice}"
            for notice, titles in about.items()
        )

    def verdict(self) -> str:
        """One sentence: which has the highest mean, and is its lead real?"""
        means = {row: row.scores.plain for row in self.rows if row.scores.plain}
        size = f"{format_size(self.tokens)} tokens"
        if not means:
            return f"At {size}, no test set has enough pairs whose words are in the text."
        best = max(means, key=lambda row: means[row].value)
        top = means.pop(best)
        if not means:
            return f"At {size}, {best.title} has a mean ρ of {top.value:.3f}."
        lead = f"At {size}, {best.title} has the highest mean ρ, {top.value:.3f}"
        level = [row.title for row, mean in means.items() if top.minus(mean).low <= 0]
        if level:
            return f"{lead}, but its lead over {_listed(level)} is within noise."
        return f"{lead}, and leads every other by more than noise."

    def claims(self) -> list[str]:
        """How the smoothing paper's method fares against those that it is said to beat."""
        means = {row.method: (row.title, row.scores.plain) for row in self.rows}
        title, own = means.get("dirichlet", ("", None))
        sentences = []
        for rival, other in (means[name] for name in CLAIMED_RIVALS if name in means):
            if own and other:
                gap = own.minus(other)
                verb = "beats" if gap.low > 0 else "is within noise of"
                verb = "loses to" if gap.high < 0 else verb
                sentences.append(f"{title} {verb} {rival}: {gap} in mean ρ.")
        return sentences


@dataclass(frozen=True, eq=False)
class Comparison:
    """A table for each size, in ascending order."""

    tables: tuple[Standings, ...]
    notices: tuple[str, ...] = ()
    """About the whole of it. Each table has its own as well."""

    @property
    def rows(self) -> list[Row]:
        """Every row once, though imported vectors stand in every table."""
        rows = (row for table in self.tables for row in table.rows)
        return list({(row.title, row.tokens): row for row in rows}.values())


def estimates(scores: Scores) -> list[Estimate | None]:
    """A row of Table 2: each set, and then their plain mean."""
    return [*(score.estimate for score in scores.sets), scores.plain]


def leader(column: Sequence[Estimate | None]) -> int | None:
    """The place of the estimate that beats every other by more than paired noise, if one does."""
    scored = {place: estimate for place, estimate in enumerate(column) if estimate}
    if len(scored) < 2:
        return None
    best = max(scored, key=lambda place: scored[place].value)
    top = scored.pop(best)
    return best if all(top.minus(other).low > 0 for other in scored.values()) else None


def leaders(scores: Sequence[Scores]) -> list[int | None]:
    """The leader of each column of `estimates`."""
    return [leader(column) for column in zip(*map(estimates, scores), strict=True)]


def _listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
