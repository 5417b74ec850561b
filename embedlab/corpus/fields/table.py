"""A table that has a row for each file: one column names the files, and the others are fields."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from embedlab.corpus.fields.fields import FILE, Values, folded
from embedlab.corpus.fields.names import without_extension
from embedlab.tabular.cells import as_word
from embedlab.tabular.prose import column_names
from embedlab.tabular.sheet import Row

Parts = tuple[str, ...]


class FileIndex:
    """Finds files by their names as a table may write them: with or without folders and extension.

    `paths` leave out the folders that all the files share.
    """

    def __init__(self, paths: Sequence[PurePosixPath]) -> None:
        self.paths = paths
        self._whole: dict[Parts, list[int]] = defaultdict(list)
        self._ending: dict[Parts, list[int]] = defaultdict(list)
        for file, path in enumerate(paths):
            *folders, name = map(folded, path.parts)
            for spelling in (name, f"{_stem(name)}/"):  # The slash keeps the two kinds apart.
                parts = (*folders, spelling)
                self._whole[parts].append(file)
                for start in range(len(parts)):
                    self._ending[parts[start:]].append(file)

    def find(self, cell: str) -> list[int]:
        """The files that a cell names. `a` names both `a.txt` and `a.conllu`."""
        *folders, name = map(folded, as_word(cell.strip()).replace("\\", "/").split("/"))
        folders = [folder for folder in folders if folder]
        for spelling in (name, f"{_number(name)}/", f"{_stem(name)}/"):
            parts = (*folders, spelling)
            if parts in self._ending:
                return self._ending[parts]
            for start in range(1, len(parts)):  # The table may give more folders than we know.
                if parts[start:] in self._whole:
                    return self._whole[parts[start:]]
        return []


def _stem(name: str) -> str:
    return _number(without_extension(name))


def _number(name: str) -> str:
    """A spreadsheet saves the name `007` as `7`."""
    return name.lstrip("0") or "0" if name.isdecimal() else name


@dataclass(frozen=True)
class Table:
    column: str
    """The one that names the files."""
    fields: tuple[str, ...]
    values: dict[int, Values]
    """For each file that has a row."""
    rows: int
    rows_without_file: tuple[str, ...]
    files_with_several_rows: tuple[int, ...]
    """Those whose rows disagree. The first is used."""
    names_are_numbers: bool


def match_table(rows: Sequence[Row], index: FileIndex) -> Table | None:
    """None if no column names a file."""
    width = max((len(row.cells) for row in rows), default=0)
    named = [_files_named(rows, column, index) for column in range(width)]
    if not any(named):
        return None
    column = named.index(max(named))
    labels, body = _header(rows, column, index)
    names = column_names([*labels, *[""] * (width - len(labels))])
    # The names of the files come last, since they say least about a document.
    order = [other for other in range(width) if other != column]
    if folded(names[column]) != FILE:
        order.append(column)

    values: dict[int, Values] = {}
    without_file, several = [], set()
    for row in body:
        files = index.find(row.cell(column))
        if not files and row.cells != labels:
            without_file.append(row.cell(column) or f"row {row.line}")
        own = tuple((names[other], as_word(row.cell(other))) for other in order)
        for file in files:
            if values.setdefault(file, own) != own:
                several.add(file)
    filled = [names[n] for n in order if n != column and any(row.cell(n) for row in body)]
    are_numbers = all(row.cell(column).isdecimal() for row in body if index.find(row.cell(column)))
    return Table(
        column=names[column],
        fields=tuple(filled),
        values=values,
        rows=len(body),
        rows_without_file=tuple(without_file),
        files_with_several_rows=tuple(sorted(several)),
        names_are_numbers=are_numbers,
    )


def _files_named(rows: Sequence[Row], column: int, index: FileIndex) -> int:
    cells = {row.cell(column) for row in rows} - {""}
    return len({file for cell in cells for file in index.find(cell)})


def _header(
    rows: Sequence[Row], column: int, index: FileIndex
) -> tuple[tuple[str, ...], Sequence[Row]]:
    """The labels and the rows below them. Titles above the labels fill fewer cells."""
    first = next(n for n, row in enumerate(rows) if index.find(row.cell(column)))
    if first == 0:
        return (), rows
    widths = [sum(map(bool, row.cells)) + (not row.cell(column)) for row in rows[:first]]
    header = widths.index(max(widths))
    return rows[header].cells, rows[header + 1 :]
