"""Tables with a column of running text, such as a survey's answers.

Any row could be a record here, so the separator shows only in the table's shape.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from embedlab.tabular.delimited import split_lines, split_rows
from embedlab.tabular.sheet import Header, Row, Sheet, name_lines, usual_width

_EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?[\r\n]', re.I)


def delimited_prose(
    text: str, name: str, usual: str, header_rows: int | None = None, wanted: str | None = None
) -> Sheet:
    """The table in a CSV or TSV text. `usual` is the separator that the file's name promises."""
    hint = _EXCEL_HINT.match(text)
    separator = hint[1] if hint else find_separator(text)
    split = split_rows(split_lines(text), separator or usual, strict=name)
    # Numbered as a spreadsheet shows them, however many lines a cell has.
    rows = [Row(number, row.cells) for number, row in enumerate(split, 1)]
    if hint:
        del rows[0]
    if separator is None:
        rows = [Row(line, (usual.join(cells).strip(usual),)) for line, cells in rows]
    sheet = replace(under_header(rows, name, header_rows, wanted), separator=separator)
    if merged := _holding_rows(sheet, usual):
        notice = (
            f"{name}: quotation marks join lines that look like rows of their own, in "
            f"{name_lines(merged, 'row')}. If they are separate rows, remove the marks."
        )
        return replace(sheet, notices=(*sheet.notices, notice))
    return sheet


def under_header(
    all_rows: Iterable[Row], name: str, header_rows: int | None = None, wanted: str | None = None
) -> Sheet:
    """The table in rows that may start with a title and a header. Unnamed columns are 1, 2, …"""
    from embedlab.tabular.header import find_header  # Plain text need not wait for its patterns.

    rows = [row for row in all_rows if any(map(str.strip, row.cells))]
    header = (
        find_header(rows, wanted) if header_rows is None else Header.of(rows, header_rows, name)
    )
    if not header.rows:
        return Sheet(rows, column_names([""] * max((len(row.cells) for row in rows), default=0)))
    header = Header(tuple(rows[len(header.above) : header.size]), header.above)
    labels = {row.cells for row in header.rows}
    body, repeats = rows[header.size :], []
    # In a single column, an answer may well be the same word as the label.
    if usual_width(header.rows) > 1 or header_rows is None:
        repeats = [row for row in body if row.cells in labels]
        body = [row for row in body if row.cells not in labels]
    notice = f"{name}: left out {name_lines(repeats, 'row')}, where the header comes again."
    notices = (notice,) if repeats else ()
    return Sheet(body, column_names(header.labels), notices=notices, header=header)


def column_names(labels: Iterable[str]) -> tuple[str, ...]:
    """A different name for each column, so that `--column` can tell them apart."""
    names: dict[str, None] = {}
    for number, cell in enumerate(labels, 1):
        label = " ".join(cell.split())
        if label in names:
            label = f"{label} ({number})"
        names[label or str(number)] = None
    return tuple(names)


def find_separator(text: str) -> str | None:
    """The separator that gives the most regular rows, or None for a single column.

    `csv.Sniffer` is no help here: prose is full of commas, spaces and apostrophes.
    """
    lines = split_lines(text[: 1 << 20])
    best, best_score = None, (0.5, len(text))
    for separator in "\t;|,":
        parsed = islice(split_rows(lines, separator), 200)
        rows = [cells for _, cells in parsed if "".join(cells).strip()]
        split = [row for row in rows if len(row) > 1]
        if not split or _is_punctuation(lines, separator, split, len(rows)):
            continue
        # Rows above the first split one are a title, and do not count against the separator.
        body = len(rows) - min(rows.index(split[0]), len(split))
        regular = max(Counter(map(len, split)).values())
        score = (len(split) + regular) / (2 * body), len(split)
        if score > best_score:
            best, best_score = separator, score
    return best


def _is_punctuation(
    lines: list[str], separator: str, split: list[tuple[str, ...]], rows: int
) -> bool:
    """Whether the separator is only prose's own: `Well, no` is a sentence, but `7, no` is a row."""
    tight = re.compile(rf"{re.escape(separator)}(?! )")
    spaced = separator != "\t" and not any(map(tight.search, lines[:200]))
    numbered = len(split) > 1 and all(re.search(r"\d", row[0]) for row in split[1:])
    headed = len(split) == rows and all(len(cell.split()) == 1 for cell in split[0])
    return spaced and not numbered and not headed


def _holding_rows(sheet: Sheet, usual: str) -> list[Row]:
    """The rows in which a quoted cell has a line that starts as a row would."""
    if sheet.separator is None:  # In a single column any line does, and a TSV may quote nothing.
        return [row for row in sheet.rows if usual == "\t" and "\n" in row.cells[0]]
    start = r"[^\t\n]+" if sheet.separator == "\t" else r"\w{0,3}\d+"
    inner = re.compile(rf"\n{start}{re.escape(sheet.separator)}(?!\d{{3}}\b)")
    return [row for row in sheet.rows if any("\n" in c and inner.search(c) for c in row.cells)]
