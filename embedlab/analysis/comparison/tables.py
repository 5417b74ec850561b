"""A comparison as the tables that the command, the page and the report all show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from embedlab.analysis.comparison.published import SETS, Published
from embedlab.analysis.comparison.result import (
    Comparison,
    Ranking,
    Row,
    leader,
    on_common_sets,
)
from embedlab.corpus.sizes import format_size
from embedlab.evaluation.analogies import RULES, SectionScore
from embedlab.evaluation.intervals import Estimate, Interval
from embedlab.evaluation.planted_scores import ALL, AMONG_SOURCES, SEEN, PlantedGroup
from embedlab.evaluation.scores import PLAIN, WEIGHTED, Scores
from embedlab.methods import METHODS
from embedlab.methods.dirichlet import LAMBDA_RULE

if TYPE_CHECKING:
    import pandas as pd

MARK, NO_VALUE = "★", "–"

LEGEND = (
    f"{MARK} marks a lead over every other row by more than noise. Times run from tokens "
    "to vectors, counting included, and grow when the machine is busy."
)


@dataclass(frozen=True)
class Cell:
    """What to show, the number behind it if there is one, and whether it leads its column."""

    text: str
    value: float | None = None
    interval: Interval | None = None
    leads: bool = False
    form: str = "z.2f"
    total: int | None = None
    """Of which the value counts a part."""

    @property
    def detail(self) -> str:
        """The interval, if there is one."""
        if self.interval is None:
            return ""
        return f"{self.interval.low:{self.form}} to {self.interval.high:{self.form}}"

    def spreadsheet_columns(self, name: str) -> dict[str, Any]:
        """The number bare, with its total, interval and lead in columns of their own."""
        text = None if self.text == NO_VALUE else self.text
        columns: dict[str, Any] = {name: text if self.value is None else self.value}
        if self.total is not None:
            columns[f"{name} total"] = self.total
        if self.interval:
            columns[f"{name} low"] = self.interval.low
            columns[f"{name} high"] = self.interval.high
            columns[f"{name} leads"] = self.leads
        return columns

    def __str__(self) -> str:
        text = f"{self.text} {MARK}" if self.leads else self.text
        return f"{text} ({self.detail})" if self.detail else text


@dataclass(frozen=True)
class TextTable:
    """A table that is ready to print, and keeps its numbers for a download."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        records = []
        for row in self.rows:
            record: dict[str, Any] = {}
            for name, cell in zip(self.header, row, strict=True):
                record |= cell.spreadsheet_columns(name)
            records.append(record)
        return pd.DataFrame(records)


def score_table(table: Ranking) -> TextTable:
    """The main table: each method's λ, its scores and its time."""
    columns: dict[str, list[Cell]] = {}
    if any(row.added_count is not None for row in table.rows):
        columns["λ"] = [_lambda(row.added_count) for row in table.rows]
    if table.closeness:
        words = [row.planted.groups[ALL] if row.planted else None for row in table.rows]
        control = [row.planted.among_sources if row.planted else None for row in table.rows]
        columns["Found"] = _found_column(words)
        columns["Planted rank"] = _rank_column(words)
        columns[AMONG_SOURCES] = _rank_column(control)
    columns |= _rho_columns([row.scores for row in table.rows])
    columns["Seconds"] = [_number(row.trial.seconds, ",.1f") for row in table.rows]

    measures = []
    if table.closeness:
        measures.append("Planted words (a lower rank is better)")
    if table.rows[0].scores.sets:
        measures.append("Spearman's ρ (higher is better)")
    title = f"{' and '.join(measures) or 'Training'} at {format_size(table.tokens)} tokens"
    return _by_columns(title, table.rows, columns)


def found_table(table: Ranking) -> TextTable | None:
    rows = []
    for row in table.rows:
        if row.planted:
            groups = row.planted.groups.values()
            rows.append((Cell(row.title), *(_found(group) for group in groups)))
    title = "Planted words whose source is among their ten nearest words"
    header = ("Method", *SEEN.values(), ALL, AMONG_SOURCES)
    return TextTable(title, header, tuple(rows)) if rows else None


def coverage_table(table: Ranking) -> TextTable | None:
    """One row for all the methods that cover as many pairs."""
    sets = table.rows[0].scores.sets
    if not sets:
        return None
    titles_by_coverage: dict[tuple[int, ...], list[str]] = {}
    for row in table.rows:
        coverage = tuple(score.covered for score in row.scores.sets)
        titles_by_coverage.setdefault(coverage, []).append(row.title)
    rows = []
    for coverage, titles in titles_by_coverage.items():
        methods = ", ".join(titles) if len(titles_by_coverage) > 1 else "All"
        counts = map(_count, coverage, [score.pairs for score in sets])
        rows.append((Cell(methods), *counts))
    return TextTable("Pairs covered", ("Method", *(score.name for score in sets)), tuple(rows))


def shared_table(table: Ranking) -> TextTable | None:
    if not table.shared:
        return None
    pairs = {score.name: f"{score.name} ({score.covered:,})" for score in table.shared[0].sets}
    columns = {pairs.get(name, name): cells for name, cells in _rho_columns(table.shared).items()}
    return _by_columns("Spearman's ρ on the pairs that all cover", table.rows, columns)


def analogy_table(table: Ranking) -> TextTable | None:
    answers = [(row.title, row.trial.analogies.total) for row in table.rows if row.trial.analogies]
    if not answers:
        return None
    title = f"Analogies ({answers[0][1].name}): right answers among the covered questions"
    rows = tuple((Cell(name), *_answered(total)) for name, total in answers)
    return TextTable(title, ("Method", *RULES, "Covered"), rows)


def detail_tables(table: Ranking) -> list[TextTable]:
    """Those of the lesser tables that have anything to show."""
    made = [found_table(table), coverage_table(table), shared_table(table), analogy_table(table)]
    return [detail for detail in made if detail]


def settings_table(comparison: Comparison) -> TextTable:
    """One row for all the sizes at which a method had the same settings."""
    sizes: dict[tuple[str, str], list[str]] = {}
    for row in comparison.rows:
        size = format_size(row.tokens) if row.tokens else "imported"
        sizes.setdefault((row.title, row.settings), []).append(size)
    rows = tuple(
        (Cell(title), Cell("; ".join(at)), Cell(settings))
        for (title, settings), at in sizes.items()
    )
    return TextTable("Settings", ("Method", "Tokens", "Settings"), rows)


def published_table(published: Published) -> TextTable:
    rows = []
    for name, scores in published.scores.items():
        cells = [_number(rho, ".3f") for rho in (*scores, sum(scores) / len(scores))]
        rows.append((Cell(METHODS[name].title), *cells))
    sets = SETS[: len(scores)]
    return TextTable(published.label, ("Method", *sets, "Mean"), tuple(rows))


def _by_columns(title: str, rows: Sequence[Row], columns: dict[str, list[Cell]]) -> TextTable:
    cells = zip((Cell(row.title) for row in rows), *columns.values(), strict=True)
    return TextTable(title, ("Method", *columns), tuple(cells))


def _rho_columns(scores: Sequence[Scores]) -> dict[str, list[Cell]]:
    """The two means, over the sets that all rows have, and then every set."""
    if not scores[0].sets:
        return {}
    common = on_common_sets(scores)
    columns = {mean: [each.estimates[mean] for each in common] for mean in (WEIGHTED, PLAIN)}
    for test_set in scores[0].sets:
        columns[test_set.name] = [each.estimates[test_set.name] for each in scores]
    return {name: _rho_column(column) for name, column in columns.items()}


def _with_leader(cells: list[Cell], column: Sequence[Estimate | None]) -> list[Cell]:
    """The cells, with a mark on the one whose estimate beats all others by more than noise."""
    best = leader(column)
    return [replace(cell, leads=place == best) for place, cell in enumerate(cells)]


def _rho_column(column: Sequence[Estimate | None]) -> list[Cell]:
    cells = [
        Cell(f"{rho.value:z.3f}", rho.value, rho.interval) if rho else Cell("not covered")
        for rho in column
    ]
    return _with_leader(cells, column)


def _rank_column(groups: Sequence[PlantedGroup | None]) -> list[Cell]:
    cells = [_rank(group) if group else Cell(NO_VALUE) for group in groups]
    return _with_leader(cells, [group.closeness if group else None for group in groups])


def _found_column(groups: Sequence[PlantedGroup | None]) -> list[Cell]:
    cells = [_found(group) if group else Cell(NO_VALUE) for group in groups]
    return _with_leader(cells, [group.found_estimate if group else None for group in groups])


def _rank(group: PlantedGroup) -> Cell:
    rank = group.rank_interval
    return Cell(f"{rank.value:,.0f}", rank.value, rank, form=".0f") if rank else Cell("no vector")


def _found(group: PlantedGroup) -> Cell:
    return Cell(f"{group.found:.1%}", group.found, group.found_interval, form=".0%")


def _answered(total: SectionScore) -> list[Cell]:
    return [
        *(_share(total.accuracy(rule)) for rule in RULES),
        _count(total.covered, total.questions),
    ]


def _share(share: float | None) -> Cell:
    return Cell("not covered" if share is None else f"{share:.1%}", share)


def _lambda(value: float | None) -> Cell:
    return Cell(NO_VALUE) if value is None else Cell(LAMBDA_RULE.figure(value), value)


def _number(value: float | None, form: str) -> Cell:
    return Cell(NO_VALUE if value is None else format(value, form), value)


def _count(number: int, total: int) -> Cell:
    return Cell(f"{number:,} of {total:,}", number, total=total)
