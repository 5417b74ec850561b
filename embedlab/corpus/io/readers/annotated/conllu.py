"""CoNLL-U and CoNLL-U Plus: one sentence a line, with a document for each `# newdoc`.

The `conllu` package is not used, since it takes a line that is cut short and names no line numbers.
"""

import re
from collections.abc import Iterator

from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document, lines
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.readers.annotated.token_columns import missing_notice
from embedlab.corpus.io.readers.transcripts.tiers import choose_tier
from embedlab.errors import InputError
from embedlab.message import with_flag

_USUAL = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_DECLARED = re.compile(r"^# *global\.columns *=(.*)", re.M)
_ID = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9})|(\.[0-9]+))?")
_NEW = re.compile(r"#\s*new(doc|par)\b(?:\s*id\s*=(.*))?")
_SPEAKER = re.compile(r"(?i)speaker(?:[_.-]\w+)?|who")
_ATTRIBUTE = re.compile(
    r"#\s*(?:meta::|newdoc )?+(?!sent_id|text|newpar|global\.)([\w.-]+)\s*=(.*)"
)


def read(file: InputFile) -> Iterator[Document]:
    text = file.text()
    words = _Words(file, text)
    document = _Document("")
    for number, line in enumerate(lines(text), 1):
        word = ""
        if not line.strip():
            document.end_line()
        elif line.startswith("#") and not (words.id is None and "\t" in line):
            new = _NEW.match(line)
            if new and new[1] == "doc":
                yield from document.turns(file.name)
                document = _Document((new[2] or "").strip())
            elif new:
                document.end_line()
            elif attribute := _ATTRIBUTE.match(line):
                document.describe(attribute[1], attribute[2])
        elif word := words.on(line, number):
            word = file.one_word(word)
            document.add(word)
        file.show(line, word)
    if words.missing and not words.found:
        raise InputError(f"Column “{file.column}” of {file.name} is empty. Choose another one.")
    if words.missing:
        file.notices.append(missing_notice(file.name, words.missing))
    yield from document.turns(file.name)


class _Document:
    """What stands under one `# newdoc`. It is divided wherever the speaker changes."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._fields: dict[str, str] = {}
        self._parts: list[str] = []
        self._speaker: dict[str, str] = {}
        self._turns = [(self._speaker, self._parts)]

    def add(self, word: str) -> None:
        starts_line = not self._parts or self._parts[-1] == "\n"
        self._parts.append(word if starts_line else f" {word}")

    def end_line(self) -> None:
        if self._parts:
            self._parts.append("\n")

    def describe(self, name: str, value: str) -> None:
        if not _SPEAKER.fullmatch(name):
            # Any other value that changes from sentence to sentence says nothing of the document.
            same = self._fields.get(name, value) == value
            self._fields[name] = value if same else ""
        elif self._speaker.get(name) != value.strip():
            if self._parts:
                self._speaker, self._parts = dict(self._speaker), []
                self._turns.append((self._speaker, self._parts))
            self._speaker[name] = value.strip()

    def turns(self, file: str) -> Iterator[Document]:
        for number, (speaker, parts) in enumerate(self._turns, 1):
            title = f"{self._title or file}, turn {number}" if len(self._turns) > 1 else self._title
            # As in other formats, the field `speaker` has it, whatever the file calls it.
            fields = self._fields | speaker
            for name in filter(speaker.get, ("speaker_id", "who")):
                fields.setdefault("speaker", speaker[name])
            yield Document("".join(parts), title, tuple(fields.items()))


class _Words:
    """Takes the chosen column's value from each line."""

    def __init__(self, file: InputFile, text: str) -> None:
        declared = _DECLARED.search("\n".join(lines(text[:10_000])))
        names = list(dict.fromkeys((declared[1] if declared else _USUAL).upper().split()))
        if not {"FORM", "LEMMA"} & {*names} and file.column is None:
            raise NotText(
                file.name, "it has no column FORM", with_flag("Choose a column", "--column")
            )
        usual, asked = "FORM" if "FORM" in names else "LEMMA", file.column
        self.chosen = names.index(choose_tier(file, dict.fromkeys(names, ""), [usual]))
        if asked is None:
            file.summary = ""  # The words as they are written surprise nobody.
        self.id = names.index("ID") if "ID" in names else None
        self.form = names.index("FORM") if "FORM" in names else self.chosen
        self.found = self.missing = 0
        self._file, self._width, self._joined = file.name, len(names), range(0)

    def on(self, line: str, number: int) -> str:
        cells = line.split("\t") if "\t" in line else line.split()
        identity = None
        if len(cells) >= self._width:
            identity = _ID.fullmatch("1" if self.id is None else cells[self.id].strip())
        if not identity:
            raise InputError(
                f"Line {number:,} of {self._file} is not CoNLL-U, which has a word's number and "
                f"{self._width - 1} more columns, separated by tabs. Correct the line, or copy the "
                "file again if it is cut short."
            )
        # A range such as 1-2 is the written form of the words after it; 1.1 is not written.
        first, last, unwritten = identity.groups()
        if self.chosen != self.form:
            return "" if last or unwritten else self._annotation(cells)
        if unwritten or int(first) in self._joined:
            self._joined = range(int(first) + 1, self._joined.stop)
            return ""
        self._joined = range(int(first), int(last or -1) + 1)
        return cells[self.form]

    def _annotation(self, cells: list[str]) -> str:
        if cells[self.chosen].strip() in ("_", ""):
            self.missing += 1
            return cells[self.form]
        self.found += 1
        return cells[self.chosen]
