"""Where one document ends and the next begins."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from statistics import median

import regex

from embedlab.corpus.fields.fields import Values
from embedlab.corpus.io.document import Document, lines, without_colours
from embedlab.corpus.report import Border

_SENTENCE_END = regex.compile(r"(?r)\p{Sentence_Terminal}[\p{P}\s]*$")
_SAMPLE = 50_000


def with_border(
    documents: Iterable[Document], border: Border | None, name: str, of_file: Values = ()
) -> Iterator[Document]:
    """Each with a title, unless it goes on with the document before, and with its file's fields."""
    for index, (text, title, own) in enumerate(documents):
        title, fields = title or name, own + of_file
        text = without_colours(text)
        if border is None:
            yield Document(text, title, fields)
        elif border == "file":
            yield Document(text, "" if index else name, of_file)
        else:
            for number, part in enumerate(
                lines(text) if border == "line" else _paragraphs(text), 1
            ):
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
    return None if wrapped or median(len(line.split()) for line in filled) < 4 else "line"


def _paragraphs(text: str) -> Iterator[str]:
    runs = groupby(lines(text), key=lambda line: bool(line.strip()))
    return ("\n".join(run) for filled, run in runs if filled)
