"""Toolbox and Shoebox: one marker's lines, with a document for each `\\id` and a line a `\\ref`."""

import re
from collections.abc import Iterator

from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import SHOWN, InputFile
from embedlab.corpus.io.readers.transcripts.tiers import choose_tier, likely_tiers, turns
from embedlab.tabular.cells import count_words
from embedlab.tabular.delimited import split_lines

_MARKER = re.compile(r"[ \t]*\\(\S+)(.*)")
_SPEAKER = {"sp", "spk", "spkr", "speaker", "elanparticipant", "eudicop"}
_MOST_MARKERS = 1000

Field = tuple[str, str]


def read(file: InputFile) -> Iterator[Document]:
    fields = _fields(file.text())
    marker = _choose(file, fields)
    for name, value in fields[:SHOWN]:
        file.show(f"\\{name} {value}", value if name == marker else "")
    names = {name for name, _ in fields}
    # A dictionary's entries have nothing to do with each other.
    border = "lx" if "lx" in names else "id"
    starts = [n for n, (name, _) in enumerate(fields) if name == border]
    for start, stop in zip([0, *starts], [*starts, len(fields)], strict=True):
        yield from _record(fields[start:stop], marker, border, file.name)


def _fields(text: str) -> list[Field]:
    """A field goes on until the next line that starts with a backslash."""
    fields: list[tuple[str, list[str]]] = []
    for line in split_lines(text):
        if marked := _MARKER.match(line):
            fields.append((marked[1], [marked[2]]))
        elif fields and line:
            fields[-1][1].append(line)
    # Spaces line the words up with their glosses. A marker such as `_sh` is the program's own.
    return [(name, " ".join(" ".join(lines).split())) for name, lines in fields if name[0] != "_"]


def _choose(file: InputFile, fields: list[Field]) -> str:
    examples: dict[str, str] = {}
    for name, value in fields:
        if name not in examples and count_words(value):
            examples[name] = value
    if len(examples) > _MOST_MARKERS:
        raise NotText(file.name, f"it has over {_MOST_MARKERS:,} different markers")
    file.column = file.column and file.column.strip().removeprefix("\\")
    # `tx` is Toolbox's own name for the text, and `xv` for a dictionary's example sentences.
    usual = [name for name in ("tx", "xv") if name in examples]
    return choose_tier(file, examples, usual[:1] or likely_tiers(examples))


def _record(fields: list[Field], marker: str, border: str, file: str) -> Iterator[Document]:
    """The fields above the first sentence describe the whole text."""
    head = next((n for n, (name, _) in enumerate(fields) if name in ("ref", marker)), len(fields))
    about = dict(fields[:head])
    title = f"{file}, {about[border]}" if about.get(border) else file
    speaker = next((value for name, value in about.items() if name.lower() in _SPEAKER), "")
    # Toolbox wraps a long sentence into several blocks of interlinear lines.
    numbered = any(name == "ref" for name, _ in fields)
    sentences: list[tuple[str, list[str]]] = [(speaker, [])]
    for name, value in fields[head:]:
        if name == "ref" or (name == marker and not numbered and sentences[-1][1]):
            sentences.append((sentences[-1][0], []))
        if name == marker:
            sentences[-1][1].append(value)
        elif name.lower() in _SPEAKER:
            sentences[-1] = value, sentences[-1][1]
    return turns(((who, " ".join(parts)) for who, parts in sentences), title, tuple(about.items()))
