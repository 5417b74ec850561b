"""The result of a comparison: who leads, and whether by more than noise."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from embedlab.analysis.comparison.trials import PlantedTrial, Trial
from embedlab.corpus.sizes import format_size
from embedlab.evaluation.intervals import Estimate
from embedlab.evaluation.planted_scores import ALL, PlantedScores
from embedlab.evaluation.scores import Scores
from embedlab.methods import Dirichlet, Ppmi, Pu, Sgns
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.methods.dirichlet import LAMBDA_RULE
from embedlab.result import Result
from embedlab.wording import listed_with_and

if TYPE_CHECKING:
    import pandas as pd

CLAIMED_RIVALS = (Sgns.name, Pu.name, Ppmi.name)
"""The methods that the smoothing paper says its own beats."""

_VERBS = {"better": "beats", "worse": "loses to", "within noise": "is within noise of"}


@dataclass(frozen=True, eq=False, repr=False)
class Row:
    """One method at one size of text.

    Attributes
    ----------
    method : str
        The method's name, or "imported" for vectors that were made elsewhere.
    title : str
        What the tables call it.
    tokens : int or None
        The size of the text. None for imported vectors.
    lambda_from : str or None
        Whether λ was the default, was given or was chosen. None for a method that has no λ.
    scores : Scores
        Its ρ on each test set.

    Examples
    --------
    >>> [row] = embedlab.compare("toy", [embedlab.Cds(dim=20)], sizes=[400], pairs="MEN").rows
    >>> row.method, row.tokens, row.scores.sets[0].name
    ('cds', 400, 'MEN')
    """

    method: str
    title: str
    tokens: int | None
    lambda_from: str | None
    trial: Trial
    scores: Scores
    planted_trial: PlantedTrial | None

    def __repr__(self) -> str:
        size = f" at {self.tokens:,} tokens" if self.tokens else ""
        return f"<Row: {self.title}{size}>"

    @property
    def planted(self) -> PlantedScores | None:
        """Its scores on planted words, if it was tested on them."""
        return self.planted_trial.scores if self.planted_trial else None

    @property
    def added_count(self) -> float | None:
        """The λ that it was trained with, if it has one."""
        return self.trial.settings.get(LAMBDA_SETTING) if self.lambda_from else None

    @property
    def notices(self) -> tuple[str, ...]:
        """What a reader of its scores must know."""
        about_planting = self.planted_trial.notices if self.planted_trial else ()
        return (*self.trial.notices, *self.scores.notices, *about_planting)

    @property
    def settings(self) -> str:
        """Every setting as `--set` spells it, with λ first."""
        parts, said = [], {"method"}
        if self.added_count is not None:
            parts.append(f"{LAMBDA_RULE.spell(self.added_count)} ({self.lambda_from})")
            said.add(LAMBDA_SETTING)
        for name, value in self.trial.settings.items():
            if name not in said:
                parts.append(
                    f"{name} = {value:g}" if isinstance(value, float) else f"{name} = {value}"
                )
        return ", ".join(parts)

    def to_json(self) -> dict[str, Any]:
        """One of the `rows` that `embedlab compare --json` prints."""
        row = {
            "method": self.method,
            "title": self.title,
            "tokens": self.tokens,
            "seconds": self.trial.seconds,
            **self.scores.to_json(),
            "planted": self.planted.to_json() if self.planted else None,
            "settings": self.trial.settings,
            "lambda_from": self.lambda_from,
        }
        if self.trial.analogies:
            row["analogies"] = asdict(self.trial.analogies)
        return row


@dataclass(frozen=True, eq=False)
class Ranking:
    """The methods at one size of text: the smoothing paper's Table 2."""

    tokens: int
    rows: tuple[Row, ...]
    shared: tuple[Scores, ...]
    """Each row's scores on the pairs that all cover, if they differ in what they cover."""

    @cached_property
    def comparable(self) -> list[Scores]:
        """Each row's scores on the test sets that all rows have a score on."""
        return on_common_sets([row.scores for row in self.rows])

    @property
    def means(self) -> dict[Row, Estimate]:
        """What ratings rank the rows by: as in a sweep, the mean ρ weighted by pairs."""
        both = zip(self.rows, self.comparable, strict=True)
        return {row: scores.weighted for row, scores in both if scores.weighted}

    @property
    def closeness(self) -> dict[Row, Estimate]:
        """What planted words rank the rows by."""
        return {row: row.planted.main for row in self.rows if row.planted}

    @property
    def notices(self) -> tuple[str, ...]:
        """Each once, with the rows that it is about unless that is all of them."""
        titles_by_notice: dict[str, list[str]] = {}
        for row in self.rows:
            for notice in row.notices:
                titles_by_notice.setdefault(notice, []).append(row.title)
        notices = [
            notice if len(titles) == len(self.rows) else f"{listed_with_and(titles)}: " + notice
            for notice, titles in titles_by_notice.items()
        ]
        common = [score.name for score in self.comparable[0].sets]
        scored = {score.name for row in self.rows for score in row.scores.sets if score.estimate}
        if not scored.issubset(common):
            notices.append(
                "The means take only the test sets on which every method has a score: "
                f"{listed_with_and(common) or 'none'}."
            )
        return tuple(notices)

    def verdict(self) -> str:
        """Which is best on rare words and which on ratings, and is its lead real?"""
        findings = [
            finding for finding in (self._on_planted_words(), self._on_ratings()) if finding
        ]
        nothing = "no test set has enough pairs whose words are in the text."
        return f"At {format_size(self.tokens)} tokens, {' '.join(findings) or nothing}"

    def claims(self) -> list[str]:
        """How the smoothing paper's method fares against those that it is said to beat."""
        means = self.means
        papers = [row for row in means if row.method == Dirichlet.name]
        rivals = [row for name in CLAIMED_RIVALS for row in means if row.method == name]
        sentences = []
        for own in papers:
            for rival in rivals:
                gap = means[own].minus(means[rival])
                sentences.append(
                    f"{own.title} {_VERBS[gap.verdict]} {rival.title}: {gap} in mean ρ."
                )
        return sentences

    def to_json(self) -> dict[str, Any]:
        """One of the `tables` that `embedlab compare --json` prints."""
        means, closeness = self.means, self.closeness
        set_leaders = {}
        for column in zip(*(row.scores.sets for row in self.rows), strict=True):
            set_leaders[column[0].name] = self._leader_of([score.estimate for score in column])
        shared = zip(self.rows, self.shared, strict=False)
        return {
            "tokens": self.tokens,
            "verdict": self.verdict(),
            "notices": self.notices,
            "leader": self._leader_of([means.get(row) for row in self.rows]),
            "planted_leader": self._leader_of([closeness.get(row) for row in self.rows]),
            "set_leaders": set_leaders,
            "shared_pairs": [{"title": row.title, **scores.to_json()} for row, scores in shared],
        }

    def _leader_of(self, column: Sequence[Estimate | None]) -> str | None:
        place = leader(column)
        return None if place is None else self.rows[place].title

    def _on_planted_words(self) -> str | None:
        if not self.closeness:
            return None
        best, lead = _lead(self.closeness)
        assert best.planted
        if best.planted.groups[ALL].shown_rank is None:
            return "no planted word has a vector."
        figures = f"{best.planted.found:.0%} of them, at a typical rank of {best.planted.rank:.0f}"
        if not lead:
            return f"{best.title} finds planted words: {figures}."
        return f"{best.title} finds planted words best: {figures}{lead}."

    def _on_ratings(self) -> str | None:
        means = self.means
        if not means:
            return None
        best, lead = _lead(means)
        if not lead:
            return f"{best.title} has a mean ρ of {means[best].value:.3f}."
        return (
            f"{best.title} has the highest mean ρ on human ratings, {means[best].value:.3f}{lead}."
        )


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    """Several methods at one or more sizes of a text. `embedlab.compare` gives one.

    Attributes
    ----------
    tables : tuple of Ranking
        One for each size, in ascending order.
    notices : tuple of str
        About the whole comparison. Each table has its own as well.

    Examples
    --------
    >>> methods = [embedlab.Dirichlet(dim=20), embedlab.Cds(dim=20)]
    >>> comparison = embedlab.compare("toy", methods, sizes=[300, 600], pairs="MEN")
    >>> [(row.method, row.tokens) for row in comparison.rows]
    [('dirichlet', 300), ('cds', 300), ('dirichlet', 600), ('cds', 600)]
    """

    tables: tuple[Ranking, ...]
    notices: tuple[str, ...] = ()

    @property
    def rows(self) -> list[Row]:
        """Every row once, though imported vectors stand in every table."""
        rows = (row for table in self.tables for row in table.rows)
        return list({(row.title, row.tokens): row for row in rows}.values())

    @property
    def sentence(self) -> str:
        """Which method leads at the largest size, and whether by more than noise."""
        return self.tables[-1].verdict()

    @property
    def about_planting(self) -> str:
        """How planted words are made comparable across sizes. Empty if one size has them all."""
        planted = [(row.tokens, row.planted) for row in self.rows if row.planted and row.tokens]
        if len({tokens for tokens, _ in planted}) < 2:
            return ""
        smallest, scores = planted[0]
        return (
            f"To be fair to each size, the same {scores.planted:,} words are planted in all, and "
            f"only the words of the first {format_size(smallest)} tokens compete for a rank. So a "
            "larger size finds more planted words here than when it is tested alone."
        )

    def to_frame(self) -> "pd.DataFrame":
        """A row for each method at each size."""
        import pandas as pd

        records = []
        for table in self.tables:
            for row, common in zip(table.rows, table.comparable, strict=True):
                record: dict[str, Any] = {"Method": row.title, "Tokens": table.tokens}
                if row.planted:
                    record |= row.planted.figures
                if row.scores.sets:
                    record |= row.scores.figures | common.figures
                records.append(record | {"Seconds": row.trial.seconds, "λ": row.added_count})
        return pd.DataFrame(records)

    def to_json(self) -> dict[str, Any]:
        """What `embedlab compare --json` prints."""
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
    ranked = [names for names in scored if names]
    common = set.intersection(*ranked) if ranked else set()
    return [
        replace(each, sets=tuple(score for score in each.sets if score.name in common))
        for each in scores
    ]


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
    others = [row for row in estimates if row is not best]
    if not others:
        return best, ""
    close = [row.title for row in others if estimates[best].minus(estimates[row]).low <= 0]
    if close:
        return best, f", but its lead over {listed_with_and(close)} is within noise"
    return best, ", and leads every other by more than noise"
