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
_ATTRIBUTE = re.compile(
    r"#\s*(?:meta::|newdoc )?+(?!sent_id|text|newpar|global\.)([\w.-]+)\s*=(.*)"
)


def read(file: InputFile) -> Iterator[Document]:
    text = file.text()
    words = _Words(file, text)
    parts: list[str] = []
    fields: dict[str, str] = {}
    title = ""
    for number, line in enumerate(lines(text), 1):
        word = ""
        if not line.strip():
            parts.append("\n")
        elif (new := _NEW.match(line)) and new[1] == "doc":
            yield Document("".join(parts), title, tuple(fields.items()))
            parts, title, fields = [], (new[2] or "").strip(), {}
        elif line.startswith("#") and not (words.id is None and "\t" in line):
            if about := _ATTRIBUTE.match(line):
                # A value that changes from sentence to sentence says nothing of the document.
                same = fields.get(about[1], about[2]) == about[2]
                fields[about[1]] = about[2] if same else ""
            parts += ["\n"] if new else []
        elif word := words.on(line, number):
            parts.append(f" {word}" if parts and parts[-1] != "\n" else word)
        file.show(line, word)
    if words.missing and not words.found:
        raise InputError(f"Column “{file.column}” of {file.name} is empty. Choose another one.")
    file.notices += [missing_notice(file.name, words.missing)] * bool(words.missing)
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
        whole = len(cells) >= self._width
        word = whole and _ID.fullmatch("1" if self.id is None else cells[self.id].strip())
        if not word:
            raise InputError(
                f"Line {number:,} of {self._file} is not CoNLL-U, which has a word's number and "
                f"{self._width - 1} more fields between tabs. Mend the line, or copy the file "
                "again if it is cut short."
            )
        # A range such as 1-2 is the written form of the words after it; 1.1 is not written.
        if self.chosen != self.form:
            return "" if word[2] or word[3] else self._annotation(cells)
        if word[3] or int(word[1]) in self._joined:
            self._joined = range(int(word[1]) + 1, self._joined.stop)
            return ""
        self._joined = range(int(word[1]), int(word[2] or -1) + 1)
        return cells[self.form]

    def _annotation(self, cells: list[str]) -> str:
        if cells[self.chosen].strip() in ("_", ""):
            self.missing += 1
            return cells[self.form]
        self.found += 1
        return cells[self.chosen]
