"""Tables for a spreadsheet, in which a word such as `=1+1` stays a word."""

from collections.abc import Mapping, Sequence
from typing import IO, TYPE_CHECKING

from embedlab.errors import InputError
from embedlab.tabular.cells import as_text

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 1_048_575
"""What a sheet holds below its header."""


def as_csv(frame: "pd.DataFrame") -> bytes:
    """Marked as UTF-8, which Excel needs."""

    def guarded(cell: object) -> object:
        return as_text(cell) if isinstance(cell, str) else cell

    safe = frame.astype(object).map(guarded).rename(columns=guarded)
    return safe.to_csv(index=False).encode("utf-8-sig")


def check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(
            f"A sheet holds {MOST_ROWS:,} rows, and this table has {rows:,}. Save it as .csv."
        )


def write_workbook(
    file: IO[bytes],
    title: str,
    frame: "pd.DataFrame",
    about: Sequence[tuple[str, str]],
    widths: Mapping[str, int] | None = None,
) -> None:
    """The table under a fixed header with filters, and a second sheet of notes."""
    import pandas as pd
    from xlsxwriter import Workbook

    check_rows(len(frame))
    # In memory, so that a full temporary disk cannot spoil it.
    book = Workbook(file, {"in_memory": True, "nan_inf_to_errors": True})
    bold = book.add_format({"bold": True})
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    wrapped_bold = book.add_format({"text_wrap": True, "valign": "top", "bold": True})

    table = book.add_worksheet(title)
    last_column = frame.shape[1] - 1
    table.freeze_panes(1, 0)
    table.autofilter(0, 0, len(frame), last_column)
    for column, name in enumerate(frame.columns):
        table.set_column(column, column, (widths or {}).get(name, 20))
        table.write_string(0, column, _cell_text(str(name)), bold)
        for row, value in enumerate(frame.iloc[:, column].tolist(), start=1):
            if isinstance(value, str):
                # `write` would take `=1+1` for a formula, and an address for a link.
                table.write_string(row, column, _cell_text(value))
            elif not pd.isna(value):
                table.write(row, column, value)

    notes = book.add_worksheet("How it was made")
    notes.set_column(0, 0, 18)
    notes.set_column(1, 1, 110)
    for row, (label, text) in enumerate(about):
        notes.write_string(row, 0, _cell_text(label), wrapped_bold)
        notes.write_string(row, 1, _cell_text(text), wrapped)
    book.close()


def _cell_text(text: str) -> str:
    """Text in a form that XlsxWriter keeps as it is."""
    if text.startswith("<r>") and text.endswith("</r>"):
        return f"{text} "  # Without the space, it would be written as rich-text markup.
    return text
