"""The fields that documents get from their files: from a table about them, and from their names."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any, TypeAlias

from embedlab.corpus.arguments import list_file
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.fields.fields import Values
from embedlab.corpus.fields.names import NamePattern
from embedlab.corpus.fields.table import FileIndex, Table, match_table
from embedlab.corpus.io.decoding import decode
from embedlab.corpus.io.files import file_fields
from embedlab.corpus.io.readers.documents.office import office_file
from embedlab.corpus.io.streams import File, Stream
from embedlab.corpus.report import FieldsRead
from embedlab.errors import InputError
from embedlab.message import Flag, Message
from embedlab.tabular import parquet
from embedlab.tabular.records import text_records, xlsx_records
from embedlab.tabular.sheet import Row
from embedlab.wording import counted, listed, listed_in_quotes

if TYPE_CHECKING:
    import pandas as pd

TableLike: TypeAlias = "str | os.PathLike[str] | pd.DataFrame"

_TABLE = re.compile(r"(?i)\.(csv|tsv|tab|xlsx|parquet)$")
_NAME_OF_METADATA = re.compile(r"(?i)meta|index|catalog|manifest|field|info|files")
_FEW_TABLES = 5
"""Among more, only those with a telling name are tried, or all would be read twice."""
_SHOWN = 3


class Metadata:
    """Gives each file of one read its fields, and then says what it did."""

    def __init__(
        self, table: "TableLike | None", pattern: str | None, text_column: str | None
    ) -> None:
        self._given = table
        self._pattern = None if pattern is None else NamePattern(pattern)
        self._text_column = text_column
        self._tables: dict[str, Table] = {}
        self._texts: list[File] = []
        self._unfit_names: list[str] = []
        self._notices: list[str] = []

    def fields_of(self, paths: Mapping[File, PurePosixPath]) -> dict[File, Values]:
        """The files that are to be read as text, which a table about the others is not."""
        tables = self._tables_among(paths)
        self._texts = [file for file in paths if file not in tables]
        text_paths = [paths[file] for file in self._texts]
        if self._given is not None:
            self._add_given(_index(text_paths))
        for file, rows in tables.items():
            table = match_table(rows, _index(text_paths))
            if table:
                self._tables.setdefault(file.name, table)
            elif rows:
                self._notices.append(f"{file.name} lists only other tables, and is not read.")
        from_names, own = self._from_names(text_paths), file_fields(text_paths)
        fields = {}
        for number, file in enumerate(self._texts):
            from_tables = [
                pair for table in self._tables.values() for pair in table.values.get(number, ())
            ]
            fields[file] = (*from_tables, *from_names[number], *own[number])
        return fields

    def noted_in(self, corpus: Corpus) -> Corpus:
        """The corpus, with the tables and the pattern in its report and its notices."""
        if not self._tables and not self._pattern:
            return corpus
        skipped = {file.name for file in corpus.report.skipped}
        reads, notices = [], list(self._notices)
        for name, table in self._tables.items():
            without_row = [
                file.name
                for number, file in enumerate(self._texts)
                if number not in table.values and file.name not in skipped
            ]
            reads.append(
                FieldsRead(
                    name, table.column, table.fields, tuple(without_row), table.rows_without_file
                )
            )
            notices += self._about(reads[-1], table)
        unfit = [name for name in self._unfit_names if name not in skipped]
        if self._pattern and unfit:
            notices.append(_list(f"Files whose names do not fit “{self._pattern.text}”", unfit))
        report = replace(corpus.report, tables=tuple(reads))
        return replace(corpus, report=report, notices=(*notices, *corpus.notices))

    def _about(self, read: FieldsRead, table: Table) -> list[str]:
        notices = [
            f"{read.name} is not read as text. It gives the fields of "
            f"{counted(len(table.values), 'file')}, named in its column “{read.column}”. The "
            f"fields are {listed_in_quotes(read.fields, 6)}."
        ]
        several = [self._texts[number].name for number in table.files_with_several_rows]
        for what, names in (
            (f"Files with no row in {read.name}", read.files_without_row),
            (f"Rows of {read.name} with no file", read.rows_without_file),
            (f"Files with several rows in {read.name}, of which the first is used", several),
        ):
            if names:
                notices.append(_list(what, names))
        return notices

    def _tables_among(self, paths: Mapping[File, PurePosixPath]) -> dict[File, list[Row]]:
        """With their rows. The one that was asked for has none here, since it is read apart."""
        tables: dict[File, list[Row]] = {}
        if isinstance(self._given, str | os.PathLike):
            data, name = list_file(self._given)
            same = (file for file, path in paths.items() if path.name == name)
            tables = {file: [] for file in same if file.size == len(data)}
        largest = 10**6 + 2000 * len(paths)  # A larger table holds texts of its own.
        tried = [
            file
            for file in paths
            if _TABLE.search(file.name) and file.size <= largest and file not in tables
        ]
        if len(tried) > _FEW_TABLES:
            tried = [file for file in tried if _NAME_OF_METADATA.search(paths[file].name)]
        for file in tried[:_FEW_TABLES]:
            left_out = {file, *tables}
            others = [path for other, path in paths.items() if other not in left_out]
            if others:
                tables |= self._if_about(file, _index(others))
        return tables

    def _if_about(self, file: File, index: FileIndex) -> dict[File, list[Row]]:
        """The file with its rows, if it is a table about the files in `index`."""
        notices: list[str] = []
        with suppress(InputError), ExitStack() as stack:  # Its own reader will name the fault.
            rows = _rows(b"".join(Stream(file, stack).blocks()), file.name, index, notices)
            table = match_table(rows, index)
            if table and self._is_about_files(table, len(index.paths)):
                self._notices += notices
                return {file: rows}
        return {}

    def _is_about_files(self, table: Table, files: int) -> bool:
        """A table of texts may name some files by chance, above all if the names are numbers."""
        if not table.fields or self._text_column in table.fields:
            return False
        with_file = table.rows - len(table.rows_without_file)
        if with_file > 2 * len(table.values):
            return False
        covers_rows, covers_files = 2 * with_file >= table.rows, 2 * len(table.values) >= files
        if table.names_are_numbers or len(table.values) == 1:
            return covers_rows and covers_files
        return covers_rows or covers_files

    def _add_given(self, index: FileIndex) -> None:
        if isinstance(self._given, str | os.PathLike):
            data, name = list_file(self._given)
            rows = _rows(data, name, index, self._notices)
        else:
            name, rows = "The DataFrame of fields", _frame_rows(self._given)
        table = match_table(rows, index)
        if table is None or not table.fields:
            examples = listed([path.name for path in index.paths], 3)
            fault = "no other column" if table else "no column that names the corpus's files"
            remedy = f"It needs a column of file names, such as {examples}, and one for each field"
            if not index.paths:
                remedy = "Text in memory has no files, so put its fields in its own DataFrame"
            raise InputError(Message(f"{name} has {fault}. {remedy} (", Flag("--fields"), ")."))
        self._tables[name] = table

    def _from_names(self, paths: Sequence[PurePosixPath]) -> list[Values]:
        if self._pattern is None:
            return [()] * len(paths)
        found = [self._pattern.values(path) for path in paths]
        if not any(found):
            names = listed([path.name for path in paths], 3) or "none, since the text is in memory"
            raise InputError(
                Message(
                    f"No file's name fits “{self._pattern.text}”. The files are {names}. "
                    "Change the pattern (",
                    Flag("--name-fields"),
                    ").",
                )
            )
        pairs = zip(self._texts, found, strict=True)
        self._unfit_names = [file.name for file, values in pairs if values is None]
        return [values or () for values in found]


def _list(what: str, names: Sequence[str]) -> str:
    return f"{what}: {len(names):,} ({listed(names, _SHOWN)})."


def _index(paths: Sequence[PurePosixPath]) -> FileIndex:
    relative = (PurePosixPath(folder, name) for (_, name), (_, folder) in file_fields(paths))
    return FileIndex(list(relative))


def _rows(data: bytes, name: str, index: FileIndex, notices: list[str]) -> list[Row]:
    """The rows of a table in any format, with its header among them."""

    def names_a_file(cells: Sequence[str]) -> bool:
        return len(cells) > 1 and any(map(index.find, cells))

    if data.startswith(parquet.MAGIC):
        sheet = parquet.parquet_sheet(data, name)
        return [Row(0, sheet.names), *sheet.rows]
    if data.startswith(b"PK"):
        with office_file(data, name, "xlsx") as content:
            sheet = xlsx_records(content, name, names_a_file, lambda cells: False)
    else:
        text, encoding = decode(data, name)
        if not encoding.lower().startswith(("ascii", "utf")):
            notices.append(
                f"{name} is not UTF-8 and was read as {encoding}. If letters look wrong, save it "
                "as UTF-8."
            )
        sheet = text_records(text, name, names_a_file)
    notices += sheet.notices
    return sheet.rows


def _frame_rows(frame: Any) -> list[Row]:
    """An index that has a name, or holds text, is a column too."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError('Give fields as a file or a pandas DataFrame, as in fields="about.csv".')
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(allow_duplicates=True)
    rows: Iterable[Iterable[Any]] = [frame.columns, *frame.itertuples(index=False, name=None)]
    return [Row(line, tuple(map(_cell, row))) for line, row in enumerate(rows)]


def _cell(value: Any) -> str:
    import pandas as pd

    if pd.isna(value) is True:
        return ""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()
