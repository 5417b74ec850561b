"""The rows of an Excel workbook."""

import re
import zipfile
from typing import IO, NamedTuple

from embedlab.errors import InputError
from embedlab.tabular.sheet import Row

LARGEST_AREA = 50_000_000
"""Cells from A1 to a sheet's last row and column. calamine makes room for the empty ones too."""

_Corner = tuple[int, int]
_FILLED_CELL = re.compile(rb'\br="([A-Z]{1,3})([0-9]{1,9})"[^<>/]*+>')


class Merged(str):
    """The value of a merged cell, as the rows below its first one have it."""


class Workbook(NamedTuple):
    sheets: dict[str, list[Row]]
    """The visible ones, by title."""
    hidden: list[str]


def read_workbook(file: IO[bytes], name: str) -> Workbook:
    """An error such as `#N/A` is an empty cell."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _check_area(file, name)
    file.seek(0)
    found = Workbook({}, [])
    with CalamineWorkbook.from_filelike(file) as book:
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            if about.visible != SheetVisibleEnum.Visible:
                found.hidden.append(about.name)
                continue
            sheet = book.get_sheet_by_name(about.name)
            cells = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            _fill_merged(cells, sheet.merged_cell_ranges or [])
            found.sheets[about.name] = [Row(line, tuple(row)) for line, row in enumerate(cells, 1)]
    return found


def _fill_merged(cells: list[list[str]], ranges: list[tuple[_Corner, _Corner]]) -> None:
    """A cell that is merged down belongs to each of its rows. Merged across, it is one cell."""
    has_content = [any(row) for row in cells] if ranges else []
    for (top, left), (bottom, _) in ranges:
        if top < len(cells) and left < len(cells[top]):
            value = Merged(cells[top][left])
            for row in range(top + 1, min(bottom + 1, len(cells))):
                if has_content[row]:
                    cells[row][left] = value


def _text(cell: object) -> str:
    # Excel keeps whole numbers as floats too.
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _check_area(file: IO[bytes], name: str) -> None:
    with zipfile.ZipFile(file) as archive:
        for part in archive.namelist():
            if part.endswith(".xml") and "sheet" in part.lower():
                height, letters = 0, set()
                for cell in _FILLED_CELL.finditer(archive.read(part)):
                    letters.add(cell[1])
                    height = max(height, int(cell[2]))
                if height * max(map(_column_number, letters), default=0) > LARGEST_AREA:
                    raise InputError(
                        f"A sheet of {name} spans more than {LARGEST_AREA:,} cells, which is the "
                        "limit. Delete stray cells far from the table, or save it as CSV."
                    )


def _column_number(letters: bytes) -> int:
    """1 for `A`, and 27 for `AA`."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number
