"""What a reader gives back, and where one document ends and the next begins."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from statistics import median
from typing import NamedTuple

import regex

from embedlab.corpus.fields.fields import Values
from embedlab.corpus.report import Border

_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\r?\n|\n|\r|\Z)")
_SENTENCE_END = regex.compile(r"(?r)\p{Sentence_Terminal}[\p{P}\s]*$")
_SAMPLE = 50_000


class Document(NamedTuple):
    """Text with a blank line between paragraphs. With no title, it is named after its file."""

    text: str
    title: str = ""
    fields: Values = ()


def without_colours(text: str) -> str:
    """Text that was saved from a terminal, without its colour codes."""
    return re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", text) if "\x1b" in text else text


def lines(text: str) -> Iterator[str]:
    """The lines of a text from any system. `str.splitlines` would also split at U+2028 and more."""
    return (line[1] for line in _LINE.finditer(text))


def with_border(
    documents: Iterable[Document], border: Border | None, name: str, of_file: Values = ()
) -> Iterator[Document]:
    """The documents as `border` divides them, with the fields of their file.

    A document with no title continues the one before it.
    """
    for index, (text, title, own) in enumerate(documents):
        title, fields = title or name, own + of_file
        text = without_colours(text)
        if border is None:
            yield Document(text, title, fields)
        elif border == "file":
            yield Document(text, "" if index else name, of_file)
        else:
            parts = lines(text) if border == "line" else _paragraphs(text)
            for number, part in enumerate(parts, 1):
                if part:
                    yield Document(part, f"{title}, {border} {number}", fields)


def suggest_border(text: str) -> Border | None:
    """`line` if the text's lines stand alone: neither wrapped prose nor one token a line."""
    found = [line.strip() for line in lines(text[:_SAMPLE])]
    filled = [line for line in found if line]
    if len(filled) < 5 or len(filled) < 0.9 * len(found):
        return None
    if sum(_SENTENCE_END.search(line) is not None for line in filled) >= 0.7 * len(filled):
        return "line"
    # Wrapped lines are short, and most reach about the same margin.
    margin = sorted(map(len, filled))[len(filled) * 9 // 10]
    wrapped = margin <= 130 and median(map(len, filled)) >= 0.85 * margin
    few_words = median(len(line.split()) for line in filled) < 4
    return None if wrapped or few_words else "line"


def _paragraphs(text: str) -> Iterator[str]:
    runs = groupby(lines(text), key=lambda line: bool(line.strip()))
    return ("\n".join(run) for filled, run in runs if filled)
