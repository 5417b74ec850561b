"""What files of ratings and of analogies share: how they are opened, and what is said of them."""

from dataclasses import replace
from pathlib import Path

from embedlab.corpus.io.decoding import decode
from embedlab.corpus.io.readers.documents.office import office_file
from embedlab.corpus.io.streams import decompressor
from embedlab.errors import InputError
from embedlab.tabular.records import Fits, text_records, xlsx_records
from embedlab.tabular.sheet import Row, Sheet, name_lines

MAX_BYTES = 200_000_000


def read_sheet(path: Path, is_record: Fits, is_header: Fits, encoding: str | None) -> Sheet:
    name = path.name
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is larger than 200 MB. Use a part of it.")
    if data.startswith(b"PK\x03\x04"):
        with office_file(data, name, "xlsx") as content:
            return xlsx_records(content, name, is_record, is_header)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name} is an old or encrypted Office file. Save it as xlsx or CSV.")
    if decompressor(data):
        raise InputError(f"{name} is compressed. Unpack it first.")
    text, used = decode(data, name, encoding)
    sheet = text_records(text, name, is_record, is_header)
    if encoding or text.isascii() or used.lower().startswith("utf"):
        return sheet
    notice = f"{name} was read as {used}. If words look wrong, save it as UTF-8."
    return replace(sheet, notices=(notice,))


def refusal(cause: str, rows: list[Row], remedy: str) -> InputError:
    """An error that shows the first of the rows at fault, if there is one."""
    example = f": line {rows[0].line} reads {rows[0]}" if rows else ""
    return InputError(f"{cause}{example}. {remedy}")


def left_out(file: str, rows: list[Row], why: str) -> list[str]:
    """The notice about these rows, if there are any."""
    return [f"{file}: left out {name_lines(rows)}, {why}: {rows[0]}."] if rows else []
