"""One read in progress: each file goes through its reader and into the builder."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import PurePosixPath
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
from embedlab.corpus.io.notices import ColumnChoice, ReportBuilder, cleaning_notices
from embedlab.corpus.io.readers import read_documents
from embedlab.corpus.io.streams import File, Stream
from embedlab.corpus.lexicon.normalisation import Normalisation
from embedlab.corpus.limits import check_size
from embedlab.corpus.report import Border, FileSkipped, SourceLine
from embedlab.corpus.tokenize.cleaning import Cleaner, TextKind, rules_for
from embedlab.corpus.tokenize.own_words import SpacedWords
from embedlab.corpus.tokenize.tokenizer import Tokenizer, TokenizerKind
from embedlab.errors import InputError
from embedlab.message import with_flag
from embedlab.progress import Progress, silent
from embedlab.tabular.text_column import AmbiguousColumn, NoSuchColumn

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
    cleaner: Cleaner | None = field(default_factory=Cleaner)
    """None turns cleaning off."""
    stop_after: int | None = None
    progress: Progress = silent
    found: ReportBuilder = field(default_factory=ReportBuilder)
    normalisation: Normalisation = field(default_factory=Normalisation)
    _choice: ColumnChoice = field(default_factory=ColumnChoice)
    _builder: "Builder | None" = None

    def __post_init__(self) -> None:
        if self.border not in (None, *get_args(Border)):
            raise InputError(
                f"“{self.border}” is not a document border. Choose file, paragraph or line."
            )
        self.stop_words = tuple(self.stop_words)
        self._tokenizer(None)  # Refuses wrong options before anything is downloaded.

    def builder(self, language: str | None) -> "Builder":
        """The builder, which is made when the first text has shown its `language`."""
        from embedlab.corpus.builder import Builder  # numba takes a while to import.

        if self._builder:
            return self._builder
        tokenizer = self._tokenizer(language)
        stop_tokens = {entry: tokenizer.split_entry(entry) for entry in self.stop_words}
        stop_phrases = tuple(entry for entry, tokens in stop_tokens.items() if len(tokens) > 1)
        self.normalisation = replace(self.normalisation, stop_phrases=stop_phrases)
        if not self.normalisation:
            tokenizer = replace(tokenizer, stop_words=tuple(self.stop_words))
        self._builder = Builder(
            tokenizer,
            self.stop_after,
            find_breaks=bool(self.normalisation.phrases or stop_phrases),
            may_go=set(chain(*stop_tokens.values())) if stop_phrases else set(),
        )
        return self._builder

    def read(self, parts: list[Part]) -> None:
        sources = [file for file, *_ in parts if not isinstance(file, FileSkipped)]
        total = sum(file.size for file in sources) or 1
        done = unpacked = 0
        suffixes = {PurePosixPath(file.name).suffix.lower() for file in sources}
        self._choice.mixed = len(suffixes) > 1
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
                unpacked += self._read_file(file, entry, fields, tick, last=file is sources[-1])
                check_size(unpacked, "The corpus")
            except NotText as error:
                if not file.optional:
                    raise
                self.found.skipped.append(FileSkipped(file.name, error.reason))
        if self.found.files and not self.builder(None).full:
            self._choice.check_used()
            self.found.refuse_unused(self.column, self.header_rows)
        self.progress(_FileProgress.STAGE, 1.0)

    def finish(self) -> Corpus:
        builder = self.builder(None)
        report = self.found.report(builder.long_tokens, complete=not builder.full)
        if self.cleaner:
            report = replace(report, cleaned=self.cleaner.report)
        notices = self.found.notices(self.border, self.encoding) + cleaning_notices(report)
        corpus = builder.finish(report, notices)
        if not self.normalisation:
            return corpus
        return self.normalisation.apply(corpus, np.array(builder.breaks), tuple(self.stop_words))

    def _read_file(
        self,
        file: File,
        entry: Entry | None,
        fields: Values,
        tick: Callable[[float], None],
        last: bool,
    ) -> int:
        """Add the file's documents, and give its size after unpacking."""
        with ExitStack() as stack:
            opened = self._open(file, entry, tick, stack)
            try:
                first, rest = _first_and_rest(opened)
                self._choice.note(opened, None)
            except NoSuchColumn as refusal:
                if not self._choice.mixed:
                    raise
                opened = replace(self._open(file, entry, tick, stack), column=None)
                try:
                    first, rest = _first_and_rest(opened)
                except AmbiguousColumn:
                    raise refusal from None
                self._choice.note(opened, refusal)
                opened.summary = (
                    f"there is no column “{self.column}”, so “{opened.column}” was read."
                )
            if last:  # Now, and not after an hour in a large dump.
                self.found.refuse_unused(self.column, self.header_rows, opened)
            builder = self.builder((entry.language if entry else None) or opened.language)
            self._add_file(builder, opened, first, rest, fields)
        return opened.stream.size

    def _open(
        self, file: File, entry: Entry | None, tick: Callable[[float], None], stack: ExitStack
    ) -> InputFile:
        return InputFile(
            file.name,
            Stream(file, stack),
            tick,
            encoding=self.encoding,
            column=self.column,
            header_rows=self.header_rows,
            asked_format=self.format,
            optional=file.optional,
            whole=self.stop_after is None,
            ends_early=bool(entry and entry.ends_early),
            tokenizer=self.kind,
            cleaner=self.cleaner,
        )

    def _add_file(
        self,
        builder: "Builder",
        opened: InputFile,
        first: Document,
        rest: Iterator[Document],
        fields: Values,
    ) -> None:
        plain = opened.format is FORMATS["text"]

        def tick(size: int) -> None:
            # Plain text is one document. Other formats report their own progress.
            opened.tick(size / len(first.text) if plain else 0.0)

        cleaned = self._cleaned(chain([first], rest), opened.format.kind, opened.name)
        added = self._add(builder, cleaned, opened.name, tick, fields)
        if added is None:
            raise NotText(opened.name, "it holds no words", self._if_no_words("the file"))
        opened.opening = self._cleaned_preview(opened)
        if plain and not self.found.files:
            self.found.suggestion = suggest_border(first.text)
        self.found.add_file(opened, added)

    def _read_texts(self, texts: Texts, tick: Callable[[float], None]) -> None:
        total = texts.size
        cleaned = self._cleaned(texts.documents, "prose", texts.name)
        added = self._add(self.builder(None), cleaned, texts.name, lambda n: tick(n / total))
        if added is None:
            raise InputError(f"The {texts.name} holds no words. " + self._if_no_words("it"))
        self.found.add_texts(texts, added)
        if texts.column:
            self._choice.used_in.add("memory")

    def _cleaned(
        self, documents: Iterable[Document], kind: TextKind, name: str
    ) -> Iterator[Document]:
        """The step between a reader and the tokenizer."""
        if self.cleaner is None:
            yield from documents
            return
        rules = rules_for(kind, self.kind, lines_apart=self.border == "line")
        may_be_spaced = self.kind == "words" and kind == "prose"
        spaced_words = SpacedWords()
        for document in documents:
            text = self.cleaner.clean(document.text, rules, document.title or name)
            if may_be_spaced and not text.isascii():
                text = spaced_words.mark(text)
            yield document if text is document.text else document._replace(text=text)

    def _cleaned_preview(self, file: InputFile) -> list[SourceLine]:
        """The file's first lines with the text that is left of them. Nothing is counted twice."""
        rules = rules_for(file.format.kind, self.kind, lines_apart=False) if self.cleaner else []
        return [replace(line, text=Cleaner().clean(line.text, rules)) for line in file.opening]

    def _if_no_words(self, what: str) -> str:
        advice = f"Check {what}, the tokenizer and the stop words"
        if self.cleaner and self.cleaner.report:
            return with_flag(f"{advice}, or turn cleaning off", "--no-clean")
        return f"{advice}."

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
        language = self.language or language or "en"
        return Tokenizer(self.kind, language, ordinary_letters=bool(self.cleaner))


def _first_and_rest(file: InputFile) -> tuple[Document, Iterator[Document]]:
    """A reader has made its choices, or has refused the file, once it gives a document."""
    documents = read_documents(file)
    first = next(documents, None)
    if first is None:
        raise NotText(file.name, "it holds no articles or rows")
    return first, documents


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
