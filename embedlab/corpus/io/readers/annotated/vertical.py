"""A token on each line, with its tags beside it: vertical files and the CoNLL tasks' columns.

A vertical file marks its structure with tags on lines of their own, and CoNLL with an empty line
after each sentence and `-DOCSTART-` before each document.
"""

import re
from collections.abc import Iterator

from embedlab.corpus.fields.fields import Values
from embedlab.corpus.io.document import Document, lines
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.layout import TAG
from embedlab.corpus.io.readers.annotated.token_columns import (
    DOCUMENT_START,
    is_comment,
    token_columns,
)
from embedlab.corpus.io.readers.markup import attributes
from embedlab.corpus.io.tags import unescape_html

# The structures whose attributes are fields, and where windows end.
_DOCUMENT = re.compile(
    r"corpus|subcorpus|file|doc|document|text|article|book|story|post|session|sp|speech|u|turn"
    r"|utterance"
)
_BREAKS = {"s": "\n", "sentence": "\n", "seg": "\n", "l": "\n"}
_BREAKS |= {"p": "\n\n", "paragraph": "\n\n", "head": "\n\n"}
_SPEAKER = ("speaker", "who")


def read(file: InputFile) -> Iterator[Document]:
    text = file.text()
    columns = token_columns(file, text)
    parts: list[str] = []
    opened: dict[str, dict[str, str]] = {}
    count = done = 0

    def finish() -> Iterator[Document]:
        nonlocal count
        body = re.sub(r"\n\n\n+", "\n\n", "".join(parts).replace(" \n", "\n")).strip()
        if body:
            count += 1
            yield Document(body, _title(opened, file.name, count), _fields(opened))
        parts.clear()

    for number, line in enumerate(lines(text), 1):
        bare, token = line.strip(), ""
        tag = TAG.fullmatch(bare) if "<" in bare else None
        if not bare:
            parts.append("\n")
        elif tag:
            closes, name, inside = tag[1], (tag[2] or "").lower(), tag[3]
            if _DOCUMENT.fullmatch(name):
                yield from finish()
                opened.pop(name, None)
                if not closes:
                    opened[name] = attributes(inside)
            elif name in _BREAKS and closes:
                parts.append(_BREAKS[name])
            elif name in _BREAKS and _speaker(inside) != opened.get("", {}):
                yield from finish()
                opened[""] = _speaker(inside)  # A sentence's own speaker is under no name.
        elif DOCUMENT_START.match(bare):
            yield from finish()
        elif not is_comment(bare) and number != columns.header:
            token = columns.token(line, number)
            if not (token.isascii() and token.isalnum()):  # Most tokens need neither step.
                token = unescape_html(token) if "&" in token else token
                token = token if columns.is_prose else file.one_word(token)
            parts.append(f"{token} ")
        file.show(line, token)
        done += len(line) + 1
        if number % 100_000 == 0:
            file.tick(done / len(text))
    yield from finish()
    file.notices += columns.notices()


def _speaker(tag: str) -> dict[str, str]:
    if not any(name in tag for name in _SPEAKER):
        return {}
    return {name: value for name, value in attributes(tag).items() if name in _SPEAKER}


def _fields(opened: dict[str, dict[str, str]]) -> Values:
    """An attribute that an outer structure has too is named after its own, as in `u.id`."""
    fields: dict[str, str] = {}
    for structure, values in opened.items():
        for name, value in values.items():
            name = "speaker" if name == "who" else name
            fields[f"{structure or 's'}.{name}" if name in fields else name] = value
    return tuple(fields.items())


def _title(opened: dict[str, dict[str, str]], file: str, count: int) -> str:
    titles = (one.get(key) for key in ("title", "id") for one in reversed(opened.values()))
    return next(filter(None, titles), f"{file}, document {count}" if count > 1 else file)
