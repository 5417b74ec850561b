"""A comparison as the tables that the command, the page and the report all show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from embedlab.analysis.published import SETS, Published
from embedlab.analysis.standings import Comparison, Row, Standings, estimates, leaders
from embedlab.corpus.slices import format_size
from embedlab.evaluation.analogies import RULES, SectionScore
from embedlab.evaluation.scores import Estimate, Interval, Scores
from embedlab.methods import METHODS

if TYPE_CHECKING:
    import pandas as pd

MARK = "★"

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

    @property
    def detail(self) -> str:
        return f"{self.interval.low:z.2f} to {self.interval.high:z.2f}" if self.interval else ""

    def __str__(self) -> str:
        return self.text + f" {MARK}" * self.leads + (f" ({self.detail})" if self.detail else "")


@dataclass(frozen=True)
class TextTable:
    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]

    def to_frame(self) -> "pd.DataFrame":
        """With numbers as numbers, and intervals and leads in columns of their own."""
        import pandas as pd

        def entries(name: str, cell: Cell) -> list[tuple[str, Any]]:
            own = [(name, cell.text if cell.value is None else cell.value)]
            if not cell.interval:
                return own
            ends = [(f"{name} low", cell.interval.low), (f"{name} high", cell.interval.high)]
            return [*own, *ends, (f"{name} leads", cell.leads)]

        named = (zip(self.header, row, strict=True) for row in self.rows)
        return pd.DataFrame([dict(e for pair in row for e in entries(*pair)) for row in named])


def score_table(table: Standings) -> TextTable:
    scores = [row.scores for row in table.rows]
    rows = tuple(
        (*cells, _share(_coverage(row.scores)), _seconds(row.trial.seconds))
        for row, cells in zip(table.rows, _scored(table.rows, scores), strict=True)
    )
    header = ("Method", *(score.name for score in scores[0].sets), "Mean", "Covered", "Seconds")
    return TextTable(f"Spearman's ρ at {format_size(table.tokens)} tokens", header, rows)


def coverage_table(table: Standings) -> TextTable:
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
    return TextTable("Pairs covered", ("Method", *(s.name for s in sets)), rows)


def shared_table(table: Standings) -> TextTable | None:
    if not table.shared:
        return None
    names = (f"{s.name} ({s.covered:,})" for s in table.shared[0].sets)
    rows = _scored(table.rows, table.shared)
    return TextTable("Spearman's ρ on the pairs that all cover", ("Method", *names, "Mean"), rows)


def analogy_table(table: Standings) -> TextTable | None:
    answers = [(row.title, found.total) for row in table.rows if (found := row.trial.analogies)]
    if not answers:
        return None
    title = f"Analogies ({answers[0][1].name}): right answers among the covered questions"
    rows = tuple((Cell(name), *_answered(total)) for name, total in answers)
    return TextTable(title, ("Method", *RULES, "Covered"), rows)


def detail_tables(table: Standings) -> list[TextTable]:
    return list(filter(None, (coverage_table(table), shared_table(table), analogy_table(table))))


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


def _scored(rows: Sequence[Row], scores: Sequence[Scores]) -> tuple[tuple[Cell, ...], ...]:
    leading = leaders(scores)
    return tuple(
        (Cell(row.title), *map(_rho, estimates(own), (best == place for best in leading)))
        for place, (row, own) in enumerate(zip(rows, scores, strict=True))
    )


def _rho(estimate: Estimate | None, leads: bool) -> Cell:
    if estimate is None:
        return Cell("not covered")
    return Cell(f"{estimate.value:z.3f}", estimate.value, estimate.interval, leads)


def _coverage(scores: Scores) -> float:
    return sum(s.covered for s in scores.sets) / sum(s.pairs for s in scores.sets)


def _answered(total: SectionScore) -> list[Cell]:
    return [
        *(_share(total.accuracy(rule)) for rule in RULES),
        _count(total.covered, total.questions),
    ]


def _share(share: float | None) -> Cell:
    return Cell("not covered" if share is None else f"{share:.1%}", share)


def _seconds(seconds: float | None) -> Cell:
    return Cell("–" if seconds is None else f"{seconds:,.1f}", seconds)


def _count(number: int, total: int) -> Cell:
    return Cell(f"{number:,} of {total:,}", number)
