"""What a reader is given: one open file, and the options for it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO

from embedlab.corpus.io.decoding import NotText, decode
from embedlab.corpus.io.document import without_colours
from embedlab.corpus.io.formats import FORMATS, Format
from embedlab.corpus.io.streams import ENOUGH_TO_PROJECT, Stream
from embedlab.corpus.limits import check_memory
from embedlab.corpus.report import FileSkipped, SourceLine
from embedlab.corpus.tokenize.cleaning import Cleaner
from embedlab.corpus.tokenize.own_words import as_one_word
from embedlab.errors import InputError
from embedlab.message import with_flag
from embedlab.wording import shortened

SHOWN = 14
"""How many of its first lines a file shows, so that a user can see what was taken from them."""


@dataclass
class InputFile:
    """One file being read. Its reader fills in what it finds out, such as the column it chose."""

    name: str
    stream: Stream
    tick: Callable[[float], None]
    """Reports the share of the file that is done, and raises if the work is cancelled."""
    encoding: str | None = None
    column: str | None = None
    header_rows: int | None = None
    asked_format: str | None = None
    optional: bool = False
    """True in a folder or an archive, where a file that is no text is skipped."""
    whole: bool = True
    """False if reading may stop before the end."""
    ends_early: bool = False
    """True for a dump that was published cut short."""
    tokenizer: str = "words"
    cleaner: Cleaner | None = None
    """None if the user has turned cleaning off."""
    format: Format = FORMATS["text"]
    language: str | None = None
    columns: tuple[str, ...] = ()
    summary: str = ""
    """What the reader chose, in words that files which are alike can share."""
    notices: list[str] = field(default_factory=list)
    skipped: list[FileSkipped] = field(default_factory=list)
    """The parts of it that were not read, such as hidden sheets."""
    opening: list[SourceLine] = field(default_factory=list)
    _largest: float = float("inf")
    _peeked: str | None = None

    @property
    def has_columns(self) -> bool:
        """Whether its reader had a column, a tier or a marker to choose."""
        return bool(self.columns) or self.format.is_table

    def show(self, source: str, text: str, role: str = "") -> None:
        """Note a line of the file and the `text` that was taken from it."""
        if len(self.opening) < SHOWN and source.strip():
            starts = (shortened(part, 400) for part in (source, text))
            source, text = (start.encode(errors="replace").decode() for start in starts)
            self.opening.append(SourceLine(source, text, role))

    def one_word(self, word: str) -> str:
        """A word that the file has marked off itself, written so that it is not cut again."""
        return as_one_word(word, self.tokenizer)

    def refuse_over(self, size: int) -> None:
        """For a format whose parser needs many times the file's size in memory."""
        self._largest = size
        self._check_size(self.stream.packed_size)

    def peek(self) -> str:
        """The text, which is kept for the next call of `text`."""
        self._peeked = self.text()
        return self._peeked

    def _check_size(self, size: int) -> None:
        if size > self._largest:
            raise InputError(
                f"{self.name} has more than {self._largest // 10**6:.0f} MB, which is the limit "
                f"for {self.format.title}. Use a part of it."
            )

    def data(self) -> bytes:
        content, checked = BytesIO(), False
        for block in self.stream.blocks():
            content.write(block)
            self.tick(0.0)
            self._check_size(self.stream.size)
            if not checked and self.stream.size > ENOUGH_TO_PROJECT:
                check_memory(self.stream.size / self.stream.share, self.name)
                checked = True
        return content.getvalue()

    def text(self) -> str:
        if self._peeked is not None:
            text, self._peeked = self._peeked, None  # The reader may want to free it.
            return text
        text, used = decode(self.data(), self.name, self.encoding, self.notices)
        if text.count("\0", 0, 1000) > 3:
            reason = f"read as {used}, it is binary data and not text"
            raise NotText(self.name, reason, "Choose another file or another encoding.")
        if self.encoding is None and not used.lower().startswith(("ascii", "utf")):
            self.notices.append(
                f"{self.name} is not UTF-8 and was read as {used}. If letters look wrong, "
                + with_flag("choose another encoding", "--encoding")
            )
        self.encoding = used
        return without_colours(text)  # They would hide a marker at the start of a line.
