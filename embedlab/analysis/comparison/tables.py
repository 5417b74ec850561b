"""A comparison as the tables that the command, the page and the report all show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from embedlab.analysis.comparison.published import SETS, Published
from embedlab.analysis.comparison.standings import (
    Comparison,
    Row,
    Standings,
    leader,
    on_common_sets,
)
from embedlab.corpus.sizes import format_size
from embedlab.evaluation.analogies import RULES, SectionScore
from embedlab.evaluation.intervals import Estimate, Interval
from embedlab.evaluation.planted_scores import ALL, AMONG_SOURCES, SEEN, as_rank
from embedlab.evaluation.scores import PLAIN, WEIGHTED, Scores
from embedlab.methods import METHODS

if TYPE_CHECKING:
    import pandas as pd

MARK, NO_VALUE = "★", "–"

LEGEND = (
    f"{MARK} marks a lead over every other row that is beyond paired noise. Times run from tokens "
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
        ends = (self.interval.low, self.interval.high) if self.interval else ()
        return " to ".join(format(end, self.form) for end in ends)

    def __str__(self) -> str:
        return self.text + f" {MARK}" * self.leads + (f" ({self.detail})" if self.detail else "")


@dataclass(frozen=True)
class TextTable:
    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]

    def to_frame(self) -> "pd.DataFrame":
        """With numbers as numbers, and totals, intervals and leads in columns of their own."""
        import pandas as pd

        def entries(name: str, cell: Cell) -> list[tuple[str, Any]]:
            text = None if cell.text == NO_VALUE else cell.text
            own = [(name, text if cell.value is None else cell.value)]
            if cell.total is not None:
                own.append((f"{name} total", cell.total))
            if not cell.interval:
                return own
            ends = [(f"{name} low", cell.interval.low), (f"{name} high", cell.interval.high)]
            return [*own, *ends, (f"{name} leads", cell.leads)]

        named = (zip(self.header, row, strict=True) for row in self.rows)
        return pd.DataFrame([dict(e for pair in row for e in entries(*pair)) for row in named])


def score_table(table: Standings) -> TextTable:
    columns: dict[str, list[Cell]] = {}
    if table.closeness:
        for heading, name in (("Planted rank", ALL), (AMONG_SOURCES, AMONG_SOURCES)):
            found = [row.planted.estimates[name] if row.planted else None for row in table.rows]
            columns[heading] = _column(found, _rank)
    columns |= _rho_columns([row.scores for row in table.rows])
    columns["Seconds"] = [_seconds(row.trial.seconds) for row in table.rows]
    measures = ["Rank of planted words (lower is better)"] * bool(table.closeness)
    measures += ["Spearman's ρ (higher is better)"] * bool(table.rows[0].scores.sets)
    title = f"{' and '.join(measures) or 'Training'} at {format_size(table.tokens)} tokens"
    return _by_columns(title, table.rows, columns)


def found_table(table: Standings) -> TextTable | None:
    names = (*SEEN.values(), ALL, AMONG_SOURCES)
    rows = tuple(
        (Cell(row.title), *(_found(row.planted.groups[name].found_interval) for name in names))
        for row in table.rows
        if row.planted
    )
    title = "Planted words whose source is among their ten nearest words"
    return TextTable(title, ("Method", *names), rows) if rows else None


def coverage_table(table: Standings) -> TextTable | None:
    """One row for all the methods that cover as many pairs."""
    titles: dict[tuple[int, ...], list[str]] = {}
    for row in table.rows:
        titles.setdefault(tuple(s.covered for s in row.scores.sets), []).append(row.title)
    sets = table.rows[0].scores.sets
    sizes = [s.pairs for s in sets]
    rows = tuple(
        (Cell(", ".join(names) if len(titles) > 1 else "All"), *map(_count, covered, sizes))
        for covered, names in titles.items()
    )
    return TextTable("Pairs covered", ("Method", *(s.name for s in sets)), rows) if sets else None


def shared_table(table: Standings) -> TextTable | None:
    if not table.shared:
        return None
    pairs = {score.name: f"{score.name} ({score.covered:,})" for score in table.shared[0].sets}
    columns = {pairs.get(name, name): cells for name, cells in _rho_columns(table.shared).items()}
    return _by_columns("Spearman's ρ on the pairs that all cover", table.rows, columns)


def analogy_table(table: Standings) -> TextTable | None:
    answers = [(row.title, found.total) for row in table.rows if (found := row.trial.analogies)]
    if not answers:
        return None
    title = f"Analogies ({answers[0][1].name}): right answers among the covered questions"
    rows = tuple((Cell(name), *_answered(total)) for name, total in answers)
    return TextTable(title, ("Method", *RULES, "Covered"), rows)


def detail_tables(table: Standings) -> list[TextTable]:
    makers = (found_table, coverage_table, shared_table, analogy_table)
    return [made for make in makers if (made := make(table))]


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
    rows = tuple(
        (Cell(METHODS[name].title), *(Cell(f"{x:.3f}", x) for x in (*own, sum(own) / len(own))))
        for name, own in published.scores.items()
    )
    return TextTable(published.label, ("Method", *SETS[: len(rows[0]) - 2], "Mean"), rows)


def _by_columns(title: str, rows: Sequence[Row], columns: dict[str, list[Cell]]) -> TextTable:
    cells = zip((Cell(row.title) for row in rows), *columns.values(), strict=True)
    return TextTable(title, ("Method", *columns), tuple(cells))


def _rho_columns(scores: Sequence[Scores]) -> dict[str, list[Cell]]:
    """The two means, over the sets that all rows have, and then every set."""
    if not scores[0].sets:
        return {}
    common = on_common_sets(scores)
    columns = {mean: [each.estimates[mean] for each in common] for mean in (WEIGHTED, PLAIN)}
    columns |= {s.name: [each.estimates[s.name] for each in scores] for s in scores[0].sets}
    return {name: _column(column, _rho) for name, column in columns.items()}


def _column(
    column: Sequence[Estimate | None], cell: Callable[[Estimate | None], Cell]
) -> list[Cell]:
    best = leader(column)
    return [replace(cell(estimate), leads=n == best) for n, estimate in enumerate(column)]


def _rho(estimate: Estimate | None) -> Cell:
    if estimate is None:
        return Cell("not covered")
    return Cell(f"{estimate.value:z.3f}", estimate.value, estimate.interval)


def _rank(closeness: Estimate | None) -> Cell:
    if closeness is None:
        return Cell(NO_VALUE)
    rank, worst, best = map(as_rank, closeness.interval)
    return Cell(f"{rank:,.0f}", rank, Interval(rank, best, worst), form=".0f")


def _found(share: Interval) -> Cell:
    return Cell(f"{share.value:.1%}", share.value, share, form=".0%")


def _answered(total: SectionScore) -> list[Cell]:
    return [
        *(_share(total.accuracy(rule)) for rule in RULES),
        _count(total.covered, total.questions),
    ]


def _share(share: float | None) -> Cell:
    return Cell("not covered" if share is None else f"{share:.1%}", share)


def _seconds(seconds: float | None) -> Cell:
    return Cell(NO_VALUE if seconds is None else f"{seconds:,.1f}", seconds)


def _count(number: int, total: int) -> Cell:
    return Cell(f"{number:,} of {total:,}", number, total=total)
