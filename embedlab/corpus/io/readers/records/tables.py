"""CSV, TSV, xlsx and Parquet: a document for each row of the text column."""

import re
from collections.abc import Iterator

from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import SHOWN, InputFile
from embedlab.corpus.io.readers.documents.office import office_file
from embedlab.corpus.io.tags import without_html
from embedlab.corpus.report import FileSkipped
from embedlab.errors import InputError
from embedlab.message import with_flag
from embedlab.tabular.parquet import parquet_sheet
from embedlab.tabular.prose import delimited_prose, under_header
from embedlab.tabular.sheet import SAMPLE, Column, Row, Sheet, name_lines, usual_width
from embedlab.tabular.text_column import find_column, is_word_list, text_column
from embedlab.tabular.xlsx import Merged, read_workbook
from embedlab.wording import counted, shortened

SHEET = "sheet"
"""The field for a sheet's title, in a workbook that has several."""

# What Excel leaves in a table that has passed through it.
_ERROR = re.compile(r"#(?:N/A|VALUE!|REF!|NAME\?|DIV/0!|NUM!|NULL!)")
_RETURN = re.compile(r"_x000D_\n?")


def read(file: InputFile) -> Iterator[Document]:
    if file.format.title == "xlsx":
        return _read_workbook(file)
    usual = "\t" if file.format.title == "TSV" else ","
    sheet = delimited_prose(file.text(), file.name, usual, file.header_rows, file.column)
    column = _choose_in_table(file, sheet).index
    _join_spilt_cells(file, sheet, column)
    return row_documents(file, sheet, column)


def read_parquet(file: InputFile) -> Iterator[Document]:
    file.encoding = None
    sheet = parquet_sheet(file.data(), file.name)
    return row_documents(file, sheet, choose_column(file, sheet).index)


def choose_column(file: InputFile, sheet: Sheet) -> Column:
    """The sheet's text column, which is noted in `file`."""
    asked = file.column is not None and find_column(sheet, file.column)
    if file.optional and not asked and is_word_list(sheet):
        raise NotText(file.name, "it lists words and figures, and has no running text")
    column = text_column(sheet, file.name, file.column)
    if column is None:
        reason = "none of its columns holds text" if sheet.rows else "it has no rows of data"
        raise NotText(file.name, reason)
    # A number is confirmed by name, since it counts from 1 and Python from 0.
    if file.column is None or (file.column.isdecimal() and file.column != column.name):
        file.summary = f"the text is in column “{column.name}”."
    file.column = column.name
    file.columns = tuple(other.name for other in sheet.columns if any(other.word_counts))
    return column


def row_documents(
    file: InputFile, sheet: Sheet, column: int, unit: str = "row", sheet_title: str = ""
) -> Iterator[Document]:
    """A document for each filled cell, without web forms' HTML. The other cells are its fields."""
    with_html, empty = 0, []
    where = f"{file.name}, {sheet_title}" if sheet_title else file.name
    file.notices += sheet.notices
    for row in (*sheet.header.above, *sheet.header.rows):
        file.show(_shown(row), "", "header" if row in sheet.header.rows else "title")
    for done, row in enumerate(sheet.rows):
        if done % 10_000 == 0:
            file.tick(done / len(sheet.rows))
        cell = row.cell(column)
        if isinstance(cell, Merged):  # Its text was read with its first row.
            continue
        cell = "" if _ERROR.fullmatch(cell) else _RETURN.sub("\n", cell)
        text = without_html(cell)
        if done < SHOWN:
            file.show(_shown(row), text)
        if text.strip():
            with_html += text != cell
            fields = [*zip(sheet.names, row.cells, strict=False)]
            del fields[column : column + 1]
            if sheet_title:
                fields.append((SHEET, sheet_title))
            yield Document(text, f"{where}, {unit} {row.line}", tuple(fields))
        else:
            empty.append(row)
    if with_html:
        file.notices.append(f"{file.name}: removed HTML from {counted(with_html, 'row')}.")
    if empty:
        rows = name_lines(empty, unit) if len(empty) <= 5 else f"{len(empty):,} {unit}s"
        file.notices.append(
            f"{where}: left out {rows}, with nothing in column “{sheet.names[column]}”."
        )


def _choose_in_table(file: InputFile, sheet: Sheet) -> Column:
    column = choose_column(file, sheet)
    if file.header_rows is None:
        header = sheet.header.describe()
        header = f"{header[0].upper()}{header[1:]}" if file.summary else header
        remedy = with_flag("if not so, set the number of header rows", "--header-rows")
        file.summary = f"{file.summary} {header}; ".lstrip() + remedy
    file.header_rows = sheet.header.size
    return column


def _join_spilt_cells(file: InputFile, sheet: Sheet, column: int) -> None:
    """Text that holds the separator and has no quotes spills over into further cells."""
    width = len(sheet.names) if sheet.header.rows else usual_width(sheet.rows[:SAMPLE])
    spilt = [n for n, row in enumerate(sheet.rows) if any(map(str.strip, row.cells[width:]))]
    if not spilt or not sheet.separator or (column != width - 1 and not sheet.header.rows):
        return
    if column != width - 1:
        raise InputError(
            f"Row {sheet.rows[spilt[0]].line:,} of {file.name} has more cells than its header. "
            f"Put quotes around text that holds “{sheet.separator}”."
        )
    for n in spilt:
        line, cells = sheet.rows[n]
        sheet.rows[n] = Row(line, (*cells[:column], f"{sheet.separator} ".join(cells[column:])))
    rows = name_lines([sheet.rows[n] for n in spilt], "row")
    file.notices.append(f"{file.name}: cells past the last column were read as text, in {rows}.")


def _shown(row: Row) -> str:
    return " │ ".join(shortened(cell, 120) for cell in row.cells[:30])


def _read_workbook(file: InputFile) -> Iterator[Document]:
    """The column is chosen on the sheet with most words, and read on every sheet that has it."""
    file.encoding = None
    with office_file(file.data(), file.name, "xlsx") as content:
        found, hidden = read_workbook(content, file.name)
    for title in hidden:
        file.skipped.append(FileSkipped(f"{file.name}, sheet “{title}”", "it is hidden"))
    size = file.header_rows
    # A short sheet of notes must not stand in the way of a header that fits the others.
    long = {title: rows for title, rows in found.items() if len(rows) > (size or 0)} or found
    sheets = {t: under_header(rows, file.name, size, file.column) for t, rows in long.items()}
    sheets = {title: sheet for title, sheet in sheets.items() if sheet.rows}

    def rank(sheet: Sheet) -> tuple[bool, float]:
        words = sum(sum(c.word_counts) * len(sheet.rows) / len(c.cells) for c in sheet.columns)
        return bool(file.column and find_column(sheet, file.column)), words

    name = _choose_in_table(file, max(sheets.values(), key=rank, default=Sheet([]))).name
    for title in filter(found.get, found):
        sheet = sheets.get(title)
        if sheet and name in sheet.names:
            shown = title if len(sheets) > 1 else ""
            yield from row_documents(file, sheet, sheet.names.index(name), sheet_title=shown)
        else:
            file.notices.append(
                f"{file.name}: sheet “{title}” has no column “{name}” and was left out."
            )
