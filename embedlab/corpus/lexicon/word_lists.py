"""A user's list of stop words or of phrases, as it is typed or as a spreadsheet saves it."""

import re

from embedlab.corpus.io.decoding import decode
from embedlab.corpus.io.document import lines
from embedlab.corpus.io.files import ZIP_MAGIC
from embedlab.corpus.io.readers.documents.office import office_file
from embedlab.errors import InputError
from embedlab.tabular.cells import number
from embedlab.tabular.xlsx import read_workbook

# The comma of 1,3-butadiene, of N,N-dimethyl and of 10,000 maniacs parts no entries.
_SEPARATOR = re.compile(r"[;\t]|,(?!(?<=[\dNO'′],)(?:(?:[\dNO'′]+,)*[\dNO'′]+-\w|\d{3} \w))")
_NAME_OF_THE_LIST = re.compile(r"(?i)stop[ _-]?(?:words?|list)|phrases?|collocations?")
_NAME_OF_A_COLUMN = re.compile(rf"{_NAME_OF_THE_LIST.pattern}|words?|terms?|tokens?")
_DECORATION = re.compile(r'"?sep=."?|```\w*')  # Excel's hint, and a fence from Markdown.
_COUNT_AFTER_SPACE = re.compile(r"\s\d[\d.]*$")


def list_text(data: bytes, name: str) -> str:
    """The text of a file. Of a workbook it is the list's sheet, with tabs between cells."""
    if not data.startswith(ZIP_MAGIC):
        return decode(data, name)[0]
    with office_file(data, name, "xlsx") as content:
        sheets = read_workbook(content, name).sheets.values()
    filled = ([row.cells for row in rows if any(row.cells)] for rows in sheets)
    return "\n".join("\t".join(cells) for cells in max(filled, key=_likelihood, default=[]))


def _likelihood(rows: list[tuple[str, ...]]) -> tuple[bool, int]:
    """Another sheet may hold notes. The list has a header that says so, or else the most rows."""
    return any(_NAME_OF_A_COLUMN.fullmatch(cell) for row in rows[:5] for cell in row), len(rows)


def read_stop_words(data: bytes, name: str) -> tuple[str, ...]:
    """The stop words in the bytes of the file `name`."""
    words = parse_stop_words(list_text(data, name))
    if not words:
        raise InputError(f"{name} holds no stop words. Write one word a line.")
    return words


def read_phrases(data: bytes, name: str) -> tuple[str, ...]:
    """The phrases in the bytes of the file `name`."""
    phrases = parse_phrases(list_text(data, name))
    if not phrases:
        raise InputError(f"{name} holds no phrases. Write one a line, such as “united states”.")
    return phrases


def parse_stop_words(text: str) -> tuple[str, ...]:
    """Entries between line breaks, commas or semicolons. `#` and ` |` start comments.

    An entry may have several words, as `new york` does. But in a list such as `the a of and`,
    spaces are all that parts the words.
    """
    rows = _rows(re.sub(r"(?m)(?:^|[ \t])\|[^\r\n]*", "", text))
    if len(rows) > 1 and all(_has_count(row) for row in rows):
        rows = [[cell for cell in row if number(cell) is None] for row in rows]
    entries = [cell for row in rows for cell in row]
    if len(entries) > 1 and all(map(_COUNT_AFTER_SPACE.search, entries)):
        entries = [_COUNT_AFTER_SPACE.sub("", entry) for entry in entries]
    long_entries = sum(len(entry.split()) > 2 for entry in entries)
    if len(entries) == 1 or long_entries >= len(entries) / 2:
        entries = [word.strip('"') for entry in entries for word in entry.split()]
    return tuple(dict.fromkeys(filter(None, entries)))


def parse_phrases(text: str) -> tuple[str, ...]:
    """Phrases between line breaks, commas or semicolons. `#` starts a comment."""
    phrases = []
    for row in _rows(text):
        cells = [cell for cell in row if number(cell) is None]  # Counts and the rows' numbers.
        # A table of collocations has a column for each word.
        are_words = all(cell.isalpha() for cell in cells) and len(cells) in (2, 3)
        phrases += [" ".join(cells)] if are_words else cells
    return tuple(dict.fromkeys(phrases))


def _rows(text: str) -> list[list[str]]:
    """The filled cells of each line. Under a header, only those in the column that it names."""
    bare = (line.partition("#")[0] for line in lines(text) if not _DECORATION.fullmatch(line))
    rows = [[_trimmed(cell) for cell in _SEPARATOR.split(line)] for line in bare]
    rows = [row for row in rows if any(row)]
    if rows and rows[-1][0].lower() == "total" and _has_count(rows[-1]):
        del rows[-1]
    for place, row in enumerate(rows[: min(5, len(rows) - 1)]):
        # A title may stand above the header, but `word` may also be a stop word further down.
        in_its_place = place == 0 or _is_title(rows[0]) or _has_count(rows[place + 1])
        label = _NAME_OF_A_COLUMN if in_its_place and not _has_count(row) else _NAME_OF_THE_LIST
        named = [column for column, cell in enumerate(row) if label.fullmatch(cell)]
        if named and len(row) <= len(rows[place + 1]) + 1:
            columns = named if len(row) > 1 else range(max(map(len, rows)))
            rows = [[row[n] for n in columns if n < len(row)] for row in rows[place + 1 :]]
            break
    return [list(filter(None, row)) for row in rows if any(row)]


def _trimmed(cell: str) -> str:
    return " ".join(cell.replace("\ufeff", "").split()).strip('" ')


def _is_title(row: list[str]) -> bool:
    return " " in row[0] and not any(row[1:])


def _has_count(row: list[str]) -> bool:
    """Whether it is one entry beside numbers, such as its count or its rank."""
    return sum(number(cell) is None for cell in row) == 1 < len(row)
