"""The columns of a file with a token on each line: how they are split, named and chosen."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import lines
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.layout import TAG
from embedlab.corpus.io.readers.transcripts.tiers import choose_tier
from embedlab.errors import InputError
from embedlab.tabular.prose import column_names
from embedlab.tabular.sheet import SAMPLE
from embedlab.wording import counted

DOCUMENT_START = re.compile(r"-DOCSTART-|#begin document|# ?newdoc\b")
_DECLARED = re.compile(r"<!-- #vrt positional-attributes: ([^>]*) -->")
_WORD = re.compile(r"(?i)word|token|form")
_OTHER = re.compile(r"(?i)u?pos|tag|lemma|label|ner")
_NO_VALUE = {"_", "<unknown>", "@card@", "@ord@", "<none>", "--"}
_WITH_TAG = re.compile(r".+-[a-z]")


@dataclass
class TokenColumns:
    file: str
    width: int
    tabs: bool
    header: int | None = None
    """The number of the line that names the columns."""
    word: int = 0
    chosen: int = 0
    tagged: bool = False
    """Whether each value ends in its part of speech, as Sketch Engine's `dog-n` does."""
    is_prose: bool = False
    """Whether the lines are running text between tags, and not yet split into tokens."""
    missing: int = 0

    def cells(self, line: str) -> list[str]:
        if "\t" in line and self.tabs:
            return [cell.strip() for cell in line.split("\t")]
        return line.strip().rsplit(maxsplit=self.width - 1)  # A token may hold a space.

    def token(self, line: str, number: int) -> str:
        """The chosen column's value or, where a tagger gave none, the word."""
        cells = self.cells(line.lstrip() if self.word == 0 else line)
        if len(cells) <= self.word:
            raise InputError(
                f"Line {number:,} of {self.file} has no column {self.word + 1}. "
                "Correct the line, or copy the file again if it is cut short."
            )
        value = cells[self.chosen] if self.chosen < len(cells) else ""
        if self.chosen != self.word and (not value or value in _NO_VALUE):
            self.missing += 1
            return cells[self.word]
        return value[:-2] if self.tagged and _WITH_TAG.fullmatch(value) else value

    def notices(self) -> list[str]:
        return [missing_notice(self.file, self.missing)] if self.missing else []


def missing_notice(file: str, count: int) -> str:
    tokens = counted(count, "token")
    return f"{file}: the chosen column is empty for {tokens}, so the written word was used there."


def is_comment(line: str) -> bool:
    """`#` is a token too, but then its tags follow."""
    return line[0] == "#" and "\t" not in line and bool(re.match(r"# ?\w[\w.-]* ?[=:]|#end ", line))


def token_columns(file: InputFile, text: str) -> TokenColumns:
    tokens = ((number, line) for number, line in enumerate(lines(text), 1) if _is_token(line))
    sample = dict(islice(tokens, SAMPLE))
    if not sample:
        raise NotText(file.name, "it holds no tokens")
    tabs = 2 * sum("\t" in line.strip() for line in sample.values()) >= len(sample)
    widths = Counter(len(line.strip().split("\t" if tabs else None)) for line in sample.values())
    [(width, regular)] = widths.most_common(1)
    if not tabs and regular < 0.8 * len(sample):
        width = 1
    is_prose = width == 1 and _is_prose(sample.values())
    columns = TokenColumns(file.name, width, tabs, is_prose=is_prose)
    rows = [columns.cells(line.strip()) for line in sample.values()]
    declared = _DECLARED.search(text, 0, 10_000)
    labels = declared[1].replace("/", "").split() if declared else []
    if any(map(_WORD.fullmatch, rows[0])) and any(map(_OTHER.fullmatch, rows[0])) and rows[1:]:
        columns.header, labels = min(sample), rows.pop(0)
    names = column_names((labels + [""] * width)[:width])
    values = [[row[n] for row in rows if n < len(row)] for n in range(width)]
    columns.word = _word_column(names, values)
    examples = {name: " ".join(cells[:12]) for name, cells in zip(names, values, strict=True)}
    columns.chosen = names.index(choose_tier(file, examples, [names[columns.word]]))
    chosen = [value for value in values[columns.chosen] if value not in _NO_VALUE]
    columns.tagged = columns.chosen != columns.word and all(map(_WITH_TAG.fullmatch, chosen))
    if width == 1:
        file.summary = ""
    return columns


def _is_prose(lines: Iterable[str]) -> bool:
    """A token may have spaces in it too, as `học sinh` does, but few, and most have none."""
    sizes = [len(line.split()) for line in lines if any(map(str.isalpha, line))]
    return max(sizes, default=0) > 4 or sizes.count(1) < len(sizes) / 3


def _is_token(line: str) -> bool:
    bare = line.strip()
    return bool(bare) and not (
        TAG.fullmatch(bare) or DOCUMENT_START.match(bare) or is_comment(bare)
    )


def _word_column(names: tuple[str, ...], values: list[list[str]]) -> int:
    """The one named so, or else the first after the tokens' numbers, if they have any."""
    named = [n for n, name in enumerate(names) if _WORD.fullmatch(name)]
    if named:
        return named[0]
    numbers = [all(re.fullmatch(r"\d[\d_.-]*", cell) for cell in cells) for cells in values[:-1]]
    # OntoNotes has the document's name and two numbers before each word.
    if numbers[1:3] == [True, True] and len(set(values[0])) <= len(values[0]) / 2:
        return 3
    return 1 if numbers and numbers[0] else 0
