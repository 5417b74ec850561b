"""One read in progress: each file goes through its reader and into the builder."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, get_args

import numpy as np

from embedlab.corpus.catalogue import Entry
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.fields.fields import Values
from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document, suggest_border, with_border
from embedlab.corpus.io.formats import FORMATS
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.memory import Texts
from embedlab.corpus.io.notices import ReportBuilder
from embedlab.corpus.io.readers import read_documents
from embedlab.corpus.io.streams import File, Stream
from embedlab.corpus.lexicon.normalisation import Normalisation
from embedlab.corpus.limits import check_size
from embedlab.corpus.report import Border, FileSkipped
from embedlab.corpus.tokenize.tokenizer import Tokenizer, TokenizerKind
from embedlab.errors import InputError
from embedlab.progress import Progress, silent

if TYPE_CHECKING:
    from embedlab.corpus.builder import Builder

Part = tuple[File | FileSkipped | Texts, Entry | None, Values]


@dataclass
class Reading:
    """The options of one read, and what it has found so far."""

    kind: TokenizerKind
    language: str | None
    stop_words: Iterable[str]
    border: Border | None
    encoding: str | None = None
    column: str | None = None
    header_rows: int | None = None
    format: str | None = None
    stop_after: int | None = None
    progress: Progress = silent
    found: ReportBuilder = field(default_factory=ReportBuilder)
    normalisation: Normalisation = field(default_factory=Normalisation)
    _builder: "Builder | None" = None

    def __post_init__(self) -> None:
        if self.border not in (None, *get_args(Border)):
            raise InputError(f"“{self.border}” is no border. Choose file, paragraph or line.")
        if isinstance(self.stop_words, str):
            raise InputError("Give the stop words as a list of words, not as one string.")
        self.stop_words = tuple(self.stop_words)
        self._tokenizer(None)  # Refuses wrong options before anything is downloaded.

    def builder(self, language: str | None) -> "Builder":
        """The builder, which is made when the first text has shown its `language`."""
        from embedlab.corpus.builder import Builder  # numba takes a while to import.

        self._builder = self._builder or Builder(
            self._tokenizer(language), self.stop_after, bool(self.normalisation.phrases)
        )
        return self._builder

    def read(self, parts: list[Part]) -> None:
        sources = [file for file, *_ in parts if not isinstance(file, FileSkipped)]
        total = sum(file.size for file in sources) or 1
        done = unpacked = 0
        for file, entry, fields in parts:
            if self._builder and self._builder.full:
                break
            if isinstance(file, FileSkipped):
                self.found.skipped.append(file)
                continue
            tick = _FileProgress(self.progress, done / total, file.size / total)
            done += file.size
            if isinstance(file, Texts):
                self._read_texts(file, tick)
                continue
            try:
                with ExitStack() as stack:
                    stream = Stream(file, stack)
                    opened = InputFile(file.name, stream, tick, self.encoding, self.column)
                    opened.header_rows, opened.asked_format = self.header_rows, self.format
                    opened.optional = file.optional
                    opened.whole = self.stop_after is None
                    opened.enwik = self.kind == "enwik"
                    if entry:
                        opened.language, opened.ends_early = entry.language, entry.ends_early
                    self._read_file(opened, fields, last=file is sources[-1])
                unpacked += stream.size
                check_size(unpacked, "The corpus")
            except NotText as error:
                if not file.optional:
                    raise
                self.found.skipped.append(FileSkipped(file.name, error.reason))
        if self.found.files and not self.builder(None).full:
            self.found.refuse_unused(self.column, self.header_rows)
        self.progress(_FileProgress.STAGE, 1.0)

    def finish(self) -> Corpus:
        builder = self.builder(None)
        report = self.found.report(builder.long_tokens, complete=not builder.full)
        corpus = builder.finish(report, self.found.notices(self.border, self.encoding))
        if not self.normalisation:
            return corpus
        return self.normalisation.apply(corpus, np.array(builder.breaks), tuple(self.stop_words))

    def _read_file(self, opened: InputFile, fields: Values, last: bool) -> None:
        language = opened.language
        documents = read_documents(opened)
        first = next(documents, None)
        if first is None:
            raise NotText(opened.name, "it holds no articles or rows")
        if last:  # Now, and not after an hour in a large dump.
            self.found.refuse_unused(self.column, self.header_rows, opened)
        builder = self.builder(language or opened.language)
        plain = opened.format is FORMATS["text"]

        def tick(size: int) -> None:
            # Plain text is one document. Other formats report their own progress.
            opened.tick(size / len(first.text) if plain else 0.0)

        added = self._add(builder, chain([first], documents), opened.name, tick, fields)
        if added is None:
            remedy = "Check the file, the tokenizer and the stop words."
            raise NotText(opened.name, "it holds no words", remedy)
        if plain and not self.found.files:
            self.found.suggestion = suggest_border(first.text)
        self.found.add_file(opened, added)

    def _read_texts(self, texts: Texts, tick: Callable[[float], None]) -> None:
        total = texts.size
        added = self._add(
            self.builder(None), texts.documents, texts.name, lambda n: tick(n / total)
        )
        if added is None:
            raise InputError(
                f"The {texts.name} holds no words. Check it, the tokenizer and the stop words."
            )
        self.found.add_texts(texts, added)

    def _add(
        self,
        builder: "Builder",
        documents: Iterable[Document],
        name: str,
        tick: Callable[[int], None],
        fields: Values = (),
    ) -> int | None:
        """How many documents were added, or None if no token was.

        `tick` is called with the number of characters so far.
        """
        tokens_before, documents_before = builder.flush(), builder.documents
        size = 0

        def tick_within(added: int) -> None:
            tick(size + added)

        for document in with_border(documents, self.border, name, fields):
            builder.add(document, tick_within)
            size += len(document.text)
            if builder.full:
                break
        return None if builder.flush() == tokens_before else builder.documents - documents_before

    def _tokenizer(self, language: str | None) -> Tokenizer:
        stop_words = () if self.normalisation else tuple(self.stop_words)
        return Tokenizer(self.kind, self.language or language or "en", stop_words)


@dataclass
class _FileProgress:
    """Turns the progress through one file into the progress through all, which never goes back."""

    STAGE = "Reading the text"

    progress: Progress
    start: float
    weight: float
    done: float = 0.0

    def __call__(self, done: float) -> None:
        self.done = max(self.done, done)
        self.progress(self.STAGE, min(self.start + self.weight * self.done, 1.0))
