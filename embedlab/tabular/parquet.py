"""The rows of a Parquet file."""

import math
from io import BytesIO

from embedlab.errors import InputError
from embedlab.tabular.prose import column_names
from embedlab.tabular.sheet import Row, Sheet

MAGIC = b"PAR1"
LARGEST_TABLE = 100_000_000
"""Cells. A column of one repeated value packs to almost nothing, so a file's size is no guide."""


def parquet_sheet(data: bytes, name: str) -> Sheet:
    """Every value as text. The column `b` inside the column `a` is named `a.b`."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(BytesIO(data))
        if file.metadata.num_rows * file.metadata.num_columns > LARGEST_TABLE:
            raise InputError(f"{name} has more than {LARGEST_TABLE:,} cells. Use a part of it.")
        table = file.read(use_threads=False)
        while any(pa.types.is_struct(column.type) for column in table.schema):
            table = table.flatten()
        columns = [list(map(_text, column.to_pylist())) for column in table.columns]
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError):
        raise InputError(
            f"{name} cannot be read as Parquet: it is damaged, cut short or in another format. "
            "Download or copy it again."
        ) from None
    rows = [Row(line, cells) for line, cells in enumerate(zip(*columns, strict=True), 1)]
    return Sheet(rows, column_names(table.column_names))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):  # Tokens or sentences.
        return " ".join(item for item in value if isinstance(item, str))
    if isinstance(value, float):  # One missing year makes floats of them all.
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    if isinstance(value, bytes):  # Older programs keep text so. Pictures and sounds are no UTF-8.
        try:
            return value.decode()
        except UnicodeDecodeError:
            return ""
    return "" if value is None else str(value)
