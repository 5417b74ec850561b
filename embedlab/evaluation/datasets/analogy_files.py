"""Questions of the form “a is to b as c is to d”, and the files that hold them."""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from unicodedata import normalize

from embedlab.errors import InputError
from embedlab.evaluation.datasets.set_files import left_out, read_sheet, refusal
from embedlab.tabular.cells import as_word
from embedlab.tabular.records import check_rows
from embedlab.tabular.sheet import Row, columns_of, usual_width
from embedlab.wording import counted

Question = tuple[str, str, str, str]

NO_SECTION = "all"
_FORM = "Each row needs four words, such as: man king woman queen"
_HEADERS = [
    *(
        (prefix + a, prefix + b, prefix + c, last)
        for prefix in ("", "w", "word", "term")
        for a, b, c, d in ("abcd", "1234")
        for last in (prefix + d, "answer", "target", "expected")
    ),
    ("a", "a*", "b", "b*"),
    ("a", "a'", "b", "b'"),
    ("a1", "a2", "b1", "b2"),
]
_SECTION = re.compile(r"section|category|relation|type|group")
_PROPORTION = re.compile(r"([^:]+):([^:]+)::([^:]+):([^:]+)")


@dataclass(frozen=True, eq=False, repr=False)
class Analogies:
    """`questions[i]` is (a, b, c, d), and belongs to the section called `sections[i]`."""

    name: str
    questions: tuple[Question, ...]
    sections: tuple[str, ...]
    notices: tuple[str, ...] = ()
    layout: str = ""
    translated: bool = False

    def __post_init__(self) -> None:
        if len(self.sections) != len(self) or any(len(words) != 4 for words in self.questions):
            raise InputError(f"Every question of {self.name} needs four words and a section.")

    def __repr__(self) -> str:
        return f"<Analogies {self.name}: {len(self):,} questions>"

    def __len__(self) -> int:
        return len(self.questions)

    @cached_property
    def digest(self) -> str:
        """Names the questions, whatever the file was called and however it was saved."""
        return hashlib.sha256(json.dumps([self.questions, self.sections]).encode()).hexdigest()


def read_analogies(path: str | os.PathLike[str], *, encoding: str | None = None) -> Analogies:
    """Read four words from each row. A line like `: family`, or a fifth column, names a section."""
    file = Path(path).name
    sheet = read_sheet(Path(path), _is_question, _is_header, encoding)
    rows = [Row(row.line, _cells(row.cells)) for row in sheet.rows if not row.is_comment]
    header = _find_header(rows[:50])
    start = rows.index(header) + 1 if header else 0
    sample = [row for row in rows[start:] if _is_question(row.cells)][:5000]
    if not sample:
        raise refusal(f"{file} has no analogy", rows, _FORM)
    width = usual_width(sample)
    sample = [row for row in sample if len(row.cells) == width]
    columns, section_column = _find_columns(header, sample, file)

    questions: list[Question] = []
    spellings: dict[str, str] = {}
    sections, unread = [], rows[: max(start - 1, 0)]
    section = NO_SECTION
    for row in rows[start:]:
        if _is_section_line(row.cells):
            section = " ".join(row.cells).removeprefix(":").strip()
            continue
        a, b, c, d = words = [as_word(row.cell(column)) for column in columns]
        too_wide = len(row.cells) > max(width, len(header.cells) if header else 0)
        if too_wide or not all(words) or "\n" in "".join(words):
            unread.append(row)
            continue
        if section_column is not None:
            section = row.cell(section_column) or section
        questions.append((a, b, c, d))
        sections.append(spellings.setdefault(normalize("NFKC", section).casefold(), section))
    check_rows(len(questions), file)
    if not questions or len(unread) > max(len(questions), 5):
        raise refusal(f"Most rows of {file} are not analogies", unread, _FORM)

    notices = (*sheet.notices, *left_out(file, unread, "not four words"))
    layout = (
        f"{counted(len(questions), 'question')}, "
        f"{sheet.description}: words in columns {', '.join(str(c + 1) for c in columns)}. "
        f"The first is “{' '.join(questions[0])}”."
    )
    return Analogies(Path(path).stem, tuple(questions), tuple(sections), notices, layout)


def _cells(cells: tuple[str, ...]) -> tuple[str, ...]:
    """The four words of `man : king :: woman : queen`. Any other row stays as it is."""
    match = _PROPORTION.fullmatch(" ".join(cells))
    return tuple(word.strip() for word in match.groups()) if match else cells


def _is_section_line(cells: Sequence[str]) -> bool:
    return next(filter(None, cells)).startswith(":")


def _is_question(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) >= 4 and not _is_section_line(cells)


def _names(cells: Sequence[str]) -> list[str]:
    return [re.sub(r"[-_. ]", "", cell.lower()) for cell in cells]


def _named_columns(cells: Sequence[str]) -> list[int]:
    """The columns that a header calls a, b, c, d or the like, in any order, if it does."""
    names = _names(cells)
    for scheme in _HEADERS:
        if all(name in names for name in scheme):
            return [names.index(name) for name in scheme]
    return []


def _find_header(rows: list[Row]) -> Row | None:
    """`a b c d` is a question if it follows a section's line, or if other rows use its words."""
    for row in takewhile(lambda row: not _is_section_line(row.cells), rows):
        words = {cell for other in rows if other.cells != row.cells for cell in other.cells}
        if _is_header(row.cells) and sum(c.isalpha() and c in words for c in row.cells) < 3:
            return row
    return None


def _is_header(cells: Sequence[str]) -> bool:
    """By its names or, in any language, by numbering one word four times."""
    numbered = re.search(r"\b(\w{3,}?) ?1 \1 ?2 \1 ?3 \1 ?4\b", " ".join(cells)[:200])
    names = _names(cells)
    letters = sum(name in "abcd" for name in names if name)
    has_section_and_letters = any(map(_SECTION.fullmatch, names)) and letters > 1
    return bool(numbered or has_section_and_letters or _named_columns(cells))


def _find_columns(header: Row | None, sample: list[Row], file: str) -> tuple[list[int], int | None]:
    """The columns of the four words, and the one that names the section."""
    names = _names(header.cells) if header else []
    section = next((c for c, name in enumerate(names) if _SECTION.fullmatch(name)), None)
    named = _named_columns(header.cells) if header else []
    found = columns_of(sample)
    if named and max(named) < len(found) <= len(names):
        return named, section
    columns = [column.index for column in found if any(column.cells)]
    if len(columns) > 4 and found[columns[0]].counts_up:
        del columns[0]
    if section is not None and section in columns and len(names) == len(found):
        columns.remove(section)
    elif len(columns) != 5:
        section = None
    else:
        # A section's name is at either end of the row, and changes less often than any word.
        kinds = {column: len(set(found[column].cells)) for column in columns}
        fewest = [column for column in columns if kinds[column] == min(kinds.values())]
        if fewest in ([columns[0]], [columns[-1]]):
            section = fewest[0]
            columns.remove(section)
    if len(columns) != 4:
        raise InputError(
            f"Cannot tell which four columns of {file} hold the words. "
            "Add a header that calls them a, b, c and d."
        )
    return columns, section
