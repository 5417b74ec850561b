"""What a user has said of each suggestion, read back from a spreadsheet of entries."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from embedlab.analysis.entries.table_files import read_rows
from embedlab.errors import InputError
from embedlab.tabular.cells import as_text
from embedlab.tabular.sheet import Row
from embedlab.wording import counted, listed_in_quotes

YES, NO = "yes", "no"
RELATED, SPELLED_ALIKE, COLLOCATE, LINE, NOTE = (
    "related",
    "spelled alike",
    "collocate",
    "line",
    "note",
)

COLUMNS = {
    "word": "The headword.",
    "count": "How often it is seen in the text.",
    "passages": "In how many separate places it is seen.",
    "kind": "related: used like the headword. spelled alike: as near, but perhaps only for its "
    "spelling. collocate: often stands near it. line: an example. note: a remark on the headword.",
    "suggestion": "The word, line or remark.",
    "decision": "Write yes or no. Give this file as the decisions of the next run, and it keeps "
    "them, with any rows and columns that you have added.",
    "status": "After such a run: whether the suggestion is new, or is no longer suggested.",
    "cosine": "1 if the two words are used alike, near 0 if they are unrelated.",
    "log_dice": "About 14 if the two words never part, and one less for half as many meetings.",
    "together": "How often the collocate stands near the headword.",
    "suggestion_count": "How often the suggested word is seen in the text.",
    "document": "Where the line is from.",
}
_NEEDED = ("word", "suggestion", "decision")
_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "1", "✓", "✔"), YES),
    **dict.fromkeys(("no", "n", "false", "0", "✗", "✘"), NO),
}

Cells: TypeAlias = dict[str, str]


class UnclearDecision(InputError):
    """A row of a spreadsheet of entries that the user must mend."""


class Key(NamedTuple):
    """What makes two rows the same suggestion, whatever a spreadsheet has done to their text."""

    word: str
    kind: str
    suggestion: str

    @classmethod
    def of(cls, cells: Mapping[str, str]) -> "Key":
        kind = comparable(cells["kind"])
        # Whether two words look alike is our guess. The user's decision holds either way.
        kind = RELATED if kind in (SPELLED_ALIKE, "") else kind
        suggestion = "" if kind == NOTE else comparable(cells["suggestion"])
        return cls(comparable(cells["word"]), kind, suggestion)


@dataclass(frozen=True, eq=False)
class Decisions:
    """The rows of an earlier spreadsheet, decided or not."""

    rows: Mapping[Key, Cells] = field(default_factory=dict)
    name: str = ""
    """That of the file. Without one, no suggestion is marked as new."""
    own_columns: tuple[str, ...] = ()
    """Those that the user has added."""

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(cells["word"] for cells in self.rows.values()))

    @property
    def words_with_work(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(c["word"] for c in self.rows.values() if self.has_work(c)))

    def has_work(self, cells: Cells) -> bool:
        """Whether the user has written anything in this row."""
        return any(cells.get(column) for column in ("decision", *self.own_columns))

    @property
    def notices(self) -> tuple[str, ...]:
        others = [c["decision"] for c in self.rows.values() if c["decision"] not in (YES, NO, "")]
        if not others:
            return ()
        return (
            f"{self.name} has {counted(len(others), 'decision')} other than yes or no: "
            f"{listed_in_quotes(list(dict.fromkeys(others)), 5)}. Each is kept as it is written.",
        )


def read_decisions(data: bytes, name: str) -> Decisions:
    """From an `.xlsx` or a `.csv`, with any separator, encoding and order of rows and columns."""
    rows = read_rows(data, name, _is_header)
    for place, row in enumerate(rows):
        if _is_header(row.cells):
            return _from_rows(row, rows[place + 1 :], name)
    raise InputError(
        f"{name} has no columns named word, suggestion and decision. Give a spreadsheet of "
        "entries that embedlab wrote, with its header row."
    )


def _is_header(cells: Sequence[str]) -> bool:
    return set(_NEEDED) <= set(map(comparable, cells))


def _from_rows(header: Row, rows: list[Row], name: str) -> Decisions:
    columns = _column_names(header, rows)
    found: dict[Key, Cells] = {}
    lines: dict[Key, int] = {}
    for row in rows:
        cells = {"kind": ""} | {column: _unguarded(row.cell(n)) for n, column in columns.items()}
        cells["decision"] = _ANSWERS.get(comparable(cells["decision"]), cells["decision"])
        if not cells["word"]:
            if cells["decision"]:
                raise UnclearDecision(
                    f"Row {row.line:,} of {name} has a decision but no word. Add it."
                )
            continue
        key = Key.of(cells)
        earlier = found.get(key, {})
        if len({earlier.get("decision", ""), cells["decision"]} - {""}) > 1:
            raise UnclearDecision(
                f"Rows {lines[key]:,} and {row.line:,} of {name} decide differently on "
                f"“{cells['suggestion']:.60}” for “{cells['word']}”. Delete one of them."
            )
        found[key] = {column: text or earlier.get(column, "") for column, text in cells.items()}
        lines[key] = row.line
    own = tuple(column for column in columns.values() if column not in COLUMNS)
    return Decisions(found, name, own)


def _column_names(header: Row, rows: list[Row]) -> dict[int, str]:
    """By their places. A column that the user has filled gets a name if it has none of its own."""
    names: dict[int, str] = {}
    for place in range(max(len(row.cells) for row in [header, *rows])):
        label = header.cell(place).strip()
        name = comparable(label) if comparable(label) in COLUMNS else label
        if name and name not in names.values():
            names[place] = name
        elif any(row.cell(place).strip() for row in rows):
            names[place] = f"{label or 'column'} {place + 1}"
    return names


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking the cell for a formula."""
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def comparable(text: str) -> str:
    """Excel writes “true” as “TRUE”, and a Mac may write an accent apart from its letter."""
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def restored(saved: str, candidates: Iterable[str]) -> str | None:
    """The one candidate that is `saved` but for letters that became question marks.

    Excel's plain CSV has a small alphabet, and puts a question mark for any other letter.
    """
    if "?" not in saved:
        return None
    pattern = re.compile(r"[?\x80-\U0010ffff]".join(map(re.escape, saved.split("?"))))
    matches = {candidate for candidate in candidates if pattern.fullmatch(candidate)}
    return matches.pop() if len(matches) == 1 else None
