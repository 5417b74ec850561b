"""word2vec's text and binary formats. fastText's `.vec` is the first; GloVe's has no header."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO

import numpy as np

from embedlab.corpus.io.decoding import decode
from embedlab.errors import InputError
from embedlab.vectors.data import VectorData
from embedlab.vectors.formats.limits import check_dimensions, check_memory

_BLOCK = 1 << 22
_LONGEST_LINE = 1 << 17
_LONGEST_WORD = 10_000
_BYTES_PER_WORD = 150  # A Python string, and its place in the vocabulary.

_HEADER = re.compile(r"[ \t]*([0-9]{1,15})[ \t]+([0-9]{1,15})\s*")
_GAP = re.compile(r"[ \t]+")
_FIRST_WORD = re.compile(r"([^ \t]+)[ \t]*")
_NUMBER = re.compile(
    r"[-+]?(([0-9]+([.,][0-9]*)?|\.[0-9]+)(e[-+]?[0-9]+)?|nan|inf|infinity)",
    re.IGNORECASE | re.ASCII,
)
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x19]")
_FORM = "Each line needs a word and then its numbers, with spaces between them."

Line = tuple[int, str]
Block = tuple[list[str], np.ndarray]


def read_word2vec(
    stream: IO[bytes], head: bytes, name: str, on_block: Callable[[], None]
) -> VectorData:
    """`head` is a copy of the stream's start. `on_block` is called as the reading goes on."""
    is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    first_line, _, rest = head.partition(b"\n")
    header = _HEADER.fullmatch(first_line.decode("latin-1"))
    if header and _is_binary(rest, int(header[2])):
        stated, dimensions = _read_header(header, name)
        stream.readline()
        blocks = _binary_blocks(stream, stated, dimensions, name, on_block)
        return _assemble(blocks, stated, name)
    if not is_utf16 and b"\0" in first_line:
        raise InputError(f"{name} is not a file of word vectors. Use word2vec's or GloVe's format.")

    # Bytes that are not UTF-8 pass through as they are, for `_decode_words`.
    encoding, errors = ("utf-16", "replace") if is_utf16 else ("utf-8-sig", "surrogateescape")
    with io.TextIOWrapper(stream, encoding, errors) as text:
        batches = _line_batches(text, name, on_block)
        lines = next(batches, [])
        if not lines:
            raise InputError(f"{name} is empty. Choose a file of word vectors.")
        header = _HEADER.fullmatch(lines[0][1])
        if header is None:
            dimensions = _count_dimensions(lines, name)
            return _assemble(_text_blocks(chain([lines], batches), dimensions, name), None, name)
        stated, dimensions = _read_header(header, name)
        return _assemble(_text_blocks(chain([lines[1:]], batches), dimensions, name), stated, name)


def _read_header(header: re.Match[str], name: str) -> tuple[int, int]:
    words, dimensions = int(header[1]), int(header[2])
    check_dimensions(dimensions, name)
    check_memory(words * (4 * dimensions + _BYTES_PER_WORD), f"By its header, {name}")
    return words, dimensions


def _is_binary(body: bytes, dimensions: int) -> bool:
    """Whether what follows the header is raw floats, which can spell a little text by chance."""
    lines = [_GAP.split(line.strip().decode("latin-1")) for line in body.splitlines()[:20]]
    text_rows = [line for line in lines if len(line) > 1 and _NUMBER.fullmatch(line[-1])]
    first_row_fits = bool(text_rows) and len(text_rows[0]) == 1 + dimensions
    # Raw bytes may well look like one or two numbers, so with so few every line must be text.
    if first_row_fits and (dimensions > 2 or len(text_rows) == len(lines)):
        return False
    if _CONTROL.search(body):
        return True
    return not text_rows and not body.isascii()


def _binary_blocks(
    stream: IO[bytes], stated: int, dimensions: int, name: str, on_block: Callable[[], None]
) -> Iterator[Block]:
    # The original tool ends each row with a line break, and gensim does not.
    record = re.compile(rb"\n?([^ ]{0,%d}) (.{%d})" % (_LONGEST_WORD, 4 * dimensions), re.DOTALL)
    data, found = b"", 0
    while piece := stream.read(_BLOCK):
        on_block()
        data += piece
        words, rows, at = [], [], 0
        while match := record.match(data, at):
            words.append(match[1].decode("utf-8", "surrogateescape"))
            rows.append(match[2])
            at = match.end()
        data, found = data[at:], found + len(words)
        if len(data) > _LONGEST_LINE or "\n" in "".join(words):
            raise InputError(
                f"{name} is damaged: its rows do not have the {dimensions} numbers that its header "
                "states. Copy it again, or save it again."
            )
        yield words, np.frombuffer(b"".join(rows), "<f4").reshape(-1, dimensions)
    if data.strip():
        raise InputError(
            f"{name} is damaged or cut short: its header says {stated:,} rows, and it ends in the "
            f"middle of row {found + 1:,}. Copy it again, or save it again."
        )


def _line_batches(text: IO[str], name: str, on_block: Callable[[], None]) -> Iterator[list[Line]]:
    """The numbered lines that are not blank, a few megabytes at a time."""
    done = 0
    while piece := text.read(_BLOCK):
        on_block()
        lines = (piece + text.readline(_LONGEST_LINE + 1)).removesuffix("\n").split("\n")
        if max(map(len, lines)) > _LONGEST_LINE:
            raise InputError(f"{name} has a line too long to be a word and its vector. {_FORM}")
        stripped = (line.strip(" \t") for line in lines)
        batch = [(number, line) for number, line in enumerate(stripped, done + 1) if line]
        if batch:
            yield batch
        done += len(lines)


def _count_dimensions(lines: list[Line], name: str) -> int:
    """How many numbers follow the word on most of the first lines."""
    rows = [_GAP.split(line) for _, line in lines[:21]]
    if all(_NUMBER.fullmatch(row[0]) and not row[0].isalnum() for row in rows):
        raise InputError(f"{name} has numbers but no words. {_FORM}")
    counts = [_numbers_at_end(row) for row in rows]
    dimensions = max(counts, key=counts.count)
    # Words with spaces are rare in real vectors, and the rule in a file of rated pairs.
    with_spaces = sum(len(row) > dimensions + 1 for row in rows)
    if dimensions == 0 or 2 * with_spaces > len(rows):
        raise InputError(
            f"{name} is not a file of word vectors: it begins “{_printable(lines[0][1])}”. {_FORM}"
        )
    check_dimensions(dimensions, name)
    return dimensions


def _numbers_at_end(fields: list[str]) -> int:
    """How many numbers end a line. The first field is a word, even if it looks like a number."""
    count = 0
    for field in reversed(fields[1:]):
        if not _NUMBER.fullmatch(field):
            break
        count += 1
    return count


def _text_blocks(batches: Iterator[list[Line]], dimensions: int, name: str) -> Iterator[Block]:
    from embedlab.vectors.formats.digits import parse_rows  # Only text needs numba.

    for lines in filter(None, batches):
        # Refuse a flood of short lines before making room for a vector each.
        _split_with_care(min(lines, key=lambda line: len(line[1])), dimensions, name)
        parts = [_FIRST_WORD.split(line, maxsplit=1)[1:] for _, line in lines]
        matrix = parse_rows([numbers for _, numbers in parts], dimensions)
        if matrix is None:
            parts = [_split_with_care(line, dimensions, name) for line in lines]
            matrix = np.loadtxt([numbers for _, numbers in parts], np.float32, ndmin=2)
        yield [word for word, _ in parts], matrix


def _split_with_care(line: Line, dimensions: int, name: str) -> list[str]:
    """Allow for decimal commas and a word with spaces, or say what is wrong with the line."""
    number, text = line
    fields = _GAP.split(text)
    word, values = fields[:-dimensions], fields[-dimensions:]
    if not word or any(map(_NUMBER.fullmatch, word[1:])):
        raise InputError(
            f"Line {number:,} of {name}, “{_printable(text)}”, should have {dimensions} numbers "
            f"after its word and has {len(fields) - 1:,}. Correct or remove that line, or copy the "
            "file again if it was cut short."
        )
    for value in values:
        if not _NUMBER.fullmatch(value):
            raise InputError(
                f"Line {number:,} of {name} has “{_printable(value)}” in place of a number. {_FORM}"
            )
    return [" ".join(word), " ".join(values).replace(",", ".")]


def _assemble(blocks: Iterator[Block], stated: int | None, name: str) -> VectorData:
    """The blocks as one set of vectors. `stated` is the number of words in the header, if any."""
    words: list[str] = []
    numbers = bytearray()  # Grows in place, so that the matrix is never held twice.
    for some_words, block in blocks:
        is_finite = np.isfinite(block).all(axis=1)
        if not is_finite.all():
            row = int(np.argmin(is_finite))
            raise InputError(
                f"In {name}, the vector of “{_printable(some_words[row])}” holds NaN, infinity or "
                "a number too large. Remove that row, or train the vectors again."
            )
        check_memory(8 * _BLOCK + len(words) * _BYTES_PER_WORD, f"The rest of {name}")
        words += some_words
        numbers += block.astype(np.float32, copy=False).tobytes()
    if stated not in (None, len(words)):
        raise InputError(
            f"The header of {name} says {stated:,} rows, but the file has {len(words):,}. "
            "Copy it again if it was cut short, or correct its first line."
        )
    if not words:
        raise InputError(f"{name} holds no vectors. Choose another file.")
    matrix = np.frombuffer(numbers, np.float32).reshape(len(words), -1)
    words, notices = _decode_words(words, name)
    first_rows: dict[str, int] = {}
    repeated = []
    for row, word in enumerate(words):
        if word in first_rows:
            repeated.append(word)
        else:
            first_rows[word] = row
    if repeated:
        matrix = matrix[list(first_rows.values())]
        notices.append(
            f"{name} repeats words, such as “{repeated[0]}”. "
            f"Kept the first vector of each, and left out {len(repeated):,}."
        )
    return VectorData(tuple(first_rows), matrix, notices=tuple(notices))


def _decode_words(words: list[str], name: str) -> tuple[list[str], list[str]]:
    """The words with their bytes that are not UTF-8 made into letters, and a notice of that."""
    text = "\n".join(words)
    broken = len(re.findall("[\udc80-\udcff]", text))
    if not broken:
        return words, []
    data = text.encode("utf-8", "surrogateescape")
    if len(re.findall("[^\0-\x7f]", text)) > 2 * broken:
        # The original word2vec cuts long words, even in the middle of a letter.
        text, notice = (
            data.decode("utf-8", "replace"),
            f"{name} has bytes that are not valid UTF-8. They are shown as �.",
        )
    else:
        text, encoding = decode(data, name)
        notice = f"{name} was read as {encoding}. If words look wrong, save it as UTF-8."
    if text.count("\n") != len(words) - 1:
        raise InputError(f"The words of {name} cannot be read. Save it as UTF-8.")
    return text.split("\n"), [notice]


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text[:60])
