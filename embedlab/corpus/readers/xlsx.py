"""Excel workbooks: a document for each row of the text column, on every sheet that has it."""

from collections.abc import Iterator
from contextlib import closing

import openpyxl

from embedlab.corpus.readers.columns import Table, choose_column, row_documents
from embedlab.corpus.readers.office import office_file
from embedlab.corpus.readers.reading import Document, Reading


def read(reading: Reading) -> Iterator[Document]:
    tables = _sheets(reading)

    def promise(table: Table) -> tuple[bool, float]:
        has_column = reading.column is not None and table.find(reading.column) is not None
        return has_column, sum(table.words(column)[0] for column in range(len(table.names)))

    main = max(tables.values(), key=promise, default=Table((), []))
    name = main.names[choose_column(reading, main)]
    for sheet, table in tables.items():
        if name in table.names:
            place = f"{sheet}, row" if len(tables) > 1 else "row"
            yield from row_documents(reading, table, table.names.index(name), place)
        else:
            reading.notices.append(
                f"{reading.name}: sheet “{sheet}” has no column “{name}” and was left out."
            )


def _sheets(reading: Reading) -> dict[str, Table]:
    tables = {}
    with (
        office_file(reading) as content,
        closing(openpyxl.load_workbook(content, read_only=True, data_only=True)) as book,
    ):
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state too small a size.
            table = Table.under_header(
                [
                    (number, ["" if cell is None else str(cell) for cell in row])
                    for number, row in enumerate(sheet.iter_rows(values_only=True), 1)
                    if row
                ]
            )
            if table.rows:
                tables[sheet.title] = table
    return tables
