"""Files that are named as text and have no signature, but whose lines are not prose."""

import re
from collections import Counter

from embedlab.corpus.io.input_file import InputFile
from embedlab.tabular.cells import count_words
from embedlab.tabular.delimited import split_lines, split_rows
from embedlab.tabular.prose import find_separator
from embedlab.tabular.sheet import columns_of
from embedlab.tabular.text_column import TEXT_NAME, find_name

_SAMPLE = 100_000
TAG = re.compile(r"""<(/?)([\w:.-]++)((?:"[^"]*"|'[^']*'|[^<>])*+)>|<[!?].*>""")
"""A line of a vertical file that opens or closes a structure, or is a comment."""
_CHUNK_TAG = re.compile(r"O|[BIESLU]-[\w-]+")
_NUMBERED = re.compile(r"\d+\t[^\t]+")


def is_vertical(opening: str) -> bool:
    """Tags on lines of their own, and one token on each line between them."""
    lines = [line.strip(" \t") for line in opening.split("\n")[:300]]
    tokens = [line for line in lines if line and not TAG.fullmatch(line)]
    if not tokens or not TAG.fullmatch(next(filter(None, lines))):
        return False
    annotated = sum(bool(re.match(r"[^\t]{1,80}\t[^ \t]", line)) for line in tokens)
    bare = sum(len(line) < 40 and not re.search("[ <]", line) for line in tokens)
    return annotated + bare >= 0.9 * len(tokens) and not all("</" in line for line in tokens)


def text_layout(file: InputFile) -> str:
    """The name of the format."""
    text = file.peek()[:_SAMPLE]
    lines = split_lines(text)[:300]
    filled = [line.rstrip() for line in lines if line.strip()]
    if not filled:
        return "text"
    if separator := _separator_around(file.column, lines):
        return "tsv" if separator == "\t" else "csv"
    if _is_token_a_line(lines):
        return "conll"
    if file.column is None and _is_numbered(filled, file.name):
        return "leipzig"
    if _is_tabbed(lines):
        return "tsv"
    # In a folder, such an option may well be meant for another file.
    table_option = (file.column or "").isdecimal() or file.header_rows is not None
    return "csv" if _is_csv(lines, text, table_option and not file.optional) else "text"


def _separator_around(wanted: str | None, lines: list[str]) -> str | None:
    """The separator with which one of the first rows has a cell of this name."""
    if wanted is None or wanted.isdecimal():
        return None
    for separator in "\t;|,":
        for line, cells in split_rows(lines[:10], separator):
            if (len(cells) > 1 or line == 1) and find_name(cells, wanted) is not None:
                return separator
    return None


def _is_csv(lines: list[str], text: str, suspected: bool) -> bool:
    """Prose has commas too, but not equally many on each line with numbers in a column."""
    separator = find_separator(text) or "\t"
    rows = [row for row in split_rows(lines, separator) if row.cells][:100]
    if separator == "\t" or len({len(row.cells) for row in rows}) > 1:
        return False
    numbers = (all(map(str.isdecimal, column.cells[1:])) for column in columns_of(rows))
    named = any(map(TEXT_NAME.fullmatch, rows[0].cells))
    return suspected or (len(rows) > 2 and (named or any(numbers)))


def _is_token_a_line(lines: list[str]) -> bool:
    """A word and its tags on each line, as taggers write them."""
    rows = [line.split() for line in lines if line.strip() and not line.startswith("# ")]
    width, regular = max(Counter(map(len, rows)).items(), key=lambda w: w[1], default=(0, 0))
    if width < 2 or len(rows) < 2 or regular < 0.95 * len(rows):
        return False
    if all(_CHUNK_TAG.fullmatch(row[-1]) for row in rows):
        return True
    if any(map(TEXT_NAME.fullmatch, rows[0])):
        return False
    # Sentences end in a full stop or an empty line, which the rows of a table do not.
    ends = sum(row[0] in ".!?" for row in rows) or sum(not line.strip() for line in lines[1:-2])
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    tagged = any(sum(map(str.isupper, cells)) > 0.6 * len(cells) for cells in columns[1:])
    return 0 < ends <= len(rows) / 2 and tagged and not "".join(columns[0]).isupper()


def _is_numbered(filled: list[str], name: str) -> bool:
    if re.search(r"sentences\.txt", name.lower()):
        return all(re.match(r"\s*\d+\s", line) for line in filled)
    return all(map(_NUMBERED.fullmatch, filled)) and any(map(count_words, filled))


def _is_tabbed(lines: list[str]) -> bool:
    """Nearly all rows have the same tabs, and not merely to indent them."""
    rows = [row.cells for row in split_rows(lines, "\t") if "".join(row.cells).strip()]
    split = [cells for cells in rows if sum(bool(cell.strip()) for cell in cells) > 1]
    if len(split) < 2:
        return False
    # Titles above the table and a note below it do not count against it.
    titles = min(rows.index(split[0]), 5, len(split))
    notes = 1 if len(split) > 2 else 0
    body = len(rows) - titles - notes
    regular = max(Counter(len(cells) for cells in rows if len(cells) > 1).values())
    return regular / 0.9 >= body and 2 * len(split) >= body
