"""Reading a corpus from files, folders, the catalogue or memory."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from numbers import Integral
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, get_args

import numpy as np

from embedlab.checks import as_optional_string, as_progress
from embedlab.corpus.arguments import Location, as_lemmas, as_phrases, as_stop_words, resolve
from embedlab.corpus.catalogue import Entry, find_entry
from embedlab.corpus.corpus import Corpus, without_copies
from embedlab.corpus.io.document import Document, with_border
from embedlab.corpus.io.files import find_files, folder_names
from embedlab.corpus.io.formats import format_name
from embedlab.corpus.io.loader import Part, Reading
from embedlab.corpus.io.memory import Texts
from embedlab.corpus.io.streams import File
from embedlab.corpus.lexicon.normalisation import Normalisation
from embedlab.corpus.metadata import Metadata, TableLike
from embedlab.corpus.report import Border, Duplicates, FileSkipped
from embedlab.corpus.sizes import Size, token_count
from embedlab.corpus.tokenize.tokenizer import TokenizerKind
from embedlab.errors import InputError
from embedlab.message import Flag, Message
from embedlab.progress import Progress, silent
from embedlab.tabular.sheet import check_header_rows

if TYPE_CHECKING:
    import pandas as pd

_NEGLIGIBLE_COPIES = 0.001
"""Copies with less than this share of the tokens are counted, but raise no notice if kept."""


def read_corpus(
    *sources: "Location | Iterable[Location] | Iterable[Iterable[str]] | pd.DataFrame",
    language: str | None = None,
    encoding: str | None = None,
    column: str | int | Sequence[str] | None = None,
    documents: Border | None = None,
    tokenizer: TokenizerKind | None = None,
    stop_words: Location | Iterable[str] = (),
    stop_after: Size | None = None,
    progress: Progress = silent,
    lemmas: Location | Mapping[str, str] | None = None,
    phrases: Location | Iterable[str] | None = None,
    header_rows: int | None = None,
    format: str | None = None,
    fields: "TableLike | None" = None,
    name_fields: str | None = None,
    duplicates: Duplicates = "keep",
    clean: bool = True,
) -> Corpus:
    """Read files, folders, zips, catalogue names or text in memory, in order, as one corpus.

    Parameters
    ----------
    *sources
        A string is a path, or a name such as `"sample"`. Text in memory is a DataFrame, a Series,
        or an iterable of sentences, of longer texts or of lists of tokens. Each row or item is a
        document.
    language : str, optional
        A code or a name, such as `"mt"`. By default a dump's own, or else `"en"`.
    encoding : str, optional
        Such as `"windows-1252"`. By default it is detected.
    column : str or int, optional
        The column, tier or marker that holds the text. By default it is detected. Several tiers
        of an ELAN file go in a list.
    documents : {"file", "paragraph", "line"}, optional
        The borders that windows never cross. By default files, rows or wiki pages.
    tokenizer : {"words", "whitespace", "enwik"}, optional
        By default `"words"`, but lists of tokens are only lower-cased.
    stop_words : path or iterable of str
        Words to leave out. An entry such as `"new york"` goes only where its words stand together.
    stop_after : int or str, optional
        Reading may end once this many tokens are in. Slice the result with `first`.
    progress : callable, optional
        Called with the name of the stage and the share that is done.
    lemmas : path or dict, optional
        A list by which each form counts as its lemma.
    phrases : path, iterable of str or "auto", optional
        Phrases to join into one token each.
    header_rows : int, optional
        The rows at the top of a table that are not data. By default they are detected.
    format : str, optional
        Such as `"subtitles"` or `"tsv"`. By default it is recognised.
    fields : path or DataFrame, optional
        A table with a column of file names, whose other columns become those files' fields. One
        that lies among the files is found without this.
    name_fields : str, optional
        The fields in the files' names, such as `"{year}-{author}"` for `1790-Adams.txt`.
    duplicates : {"keep", "drop"}
        Whether a document that repeats an earlier one stays. A notice counts them either way.
    clean : bool
        Whether to take out what is not the text's own words, such as web addresses, a Project
        Gutenberg licence or a caption's `[door slams]`, and to join words broken at a line's end.
        `report.cleaned` says what was done.

    Returns
    -------
    Corpus
        Its `notices` say what was assumed or left out.

    Examples
    --------
    >>> embedlab.read_corpus("toy")
    <Corpus: 720 tokens, 189 types>
    >>> posts = ["It rained all day.", "We stayed at home.", "RT @ann: it rained all day"]
    >>> embedlab.read_corpus(posts, duplicates="drop").tokens(0, 20)
    ['it', 'rained', 'all', 'day', 'we', 'stayed', 'at', 'home']
    """
    language = as_optional_string("language", language)
    encoding = as_optional_string("encoding", encoding)
    stop_words = as_stop_words(stop_words)
    if isinstance(column, list | tuple) and len(column) > 1:
        column = ",".join(map(str, column))
    if not isinstance(clean, bool | np.bool_):
        raise InputError(f"`clean` must be True or False, not {clean!r:.60}.")
    if isinstance(column, bool) or not isinstance(column, str | Integral | None):
        raise InputError(
            f'{column!r:.60} is not the name of a column. Give one, as in column="text".'
        )
    if duplicates not in get_args(Duplicates):
        raise InputError(f'`duplicates` must be "keep" or "drop", not {duplicates!r:.60}.')
    given = [one for source in sources for one in resolve(source, column)]
    if not given:
        raise InputError("No corpus was given. Name a file, a folder or `sample`.")
    if all(isinstance(one, Texts) for one in given):
        if encoding is not None:
            raise InputError("Text in memory has no encoding. Leave `encoding` out.")
        if format is not None or header_rows is not None:
            raise InputError("Only a file has a `format` and `header_rows`. Leave them out.")
        if column is not None and not any(isinstance(t, Texts) and t.column for t in given):
            raise InputError("Only a table has columns. Give a DataFrame, or leave `column` out.")
    job = Reading(tokenizer or _default_tokenizer(given), language, stop_words, documents, encoding)
    job.column = None if column is None else str(column)
    job.format = None if format is None else format_name(format)
    if header_rows is not None:
        check_header_rows(header_rows)
        job.header_rows = int(header_rows)
    job.normalisation = Normalisation(as_lemmas(lemmas), as_phrases(phrases))
    job.stop_after = None if stop_after is None else token_count(stop_after)
    # With these, the tokens are not known until all are read.
    if job.normalisation.phrases or (job.normalisation.lemmas and job.stop_words):
        job.stop_after = None
    if duplicates == "drop":
        job.stop_after = None
    job.progress = as_progress(progress)
    if not clean:
        job.cleaner = None
    metadata = Metadata(fields, name_fields, job.column)
    try:
        with ExitStack() as archives:
            job.read(_parts(given, archives, job, metadata))
        if not job.found.files:
            reasons = "".join(f" {file.name}: {file.reason}." for file in job.found.skipped[:3])
            names = ", ".join(Path(s).name or str(s) for s in given if not isinstance(s, Texts))
            raise InputError(f"There is no text in {names}.{reasons} Choose files with text.")
        return _with_copies_handled(metadata.noted_in(job.finish()), duplicates)
    except MemoryError:
        raise InputError("The corpus does not fit in memory. Use a part of it.") from None


def corpus_from_text(
    text: str,
    *,
    language: str | None = None,
    documents: Border | None = None,
    tokenizer: TokenizerKind = "words",
    stop_words: Iterable[str] = (),
) -> Corpus:
    """The corpus of a text that was typed or pasted."""
    job = Reading(tokenizer, language, stop_words, documents)
    builder = job.builder(None)
    for document in with_border([Document(text)], documents, "text"):
        builder.add(document, lambda added: None)
    if not builder.flush():
        raise InputError("The text holds no words. Type a sentence or two.")
    return job.finish()


def _default_tokenizer(given: list[Location | Texts]) -> TokenizerKind:
    """Tokens that someone has made, such as `new_york` or `c++`, are not split again."""
    tokenized = [isinstance(one, Texts) and one.tokenized for one in given]
    if any(tokenized) and not all(tokenized):
        raise InputError(
            "A corpus has one tokenizer, but only a part of this one is tokenized. "
            'Choose for all of it: tokenizer="words" or tokenizer="whitespace".'
        )
    return "whitespace" if all(tokenized) else "words"


def _parts(
    given: list[Location | Texts], archives: ExitStack, job: Reading, metadata: Metadata
) -> list[Part]:
    """All that is to be read, in order. A file comes with its catalogue entry and its fields."""
    if "" in given:
        raise InputError("The corpus's name is empty. Name a file, a folder or `sample`.")
    folders = iter(folder_names([source for source in given if not isinstance(source, Texts)]))
    parts: list[tuple[File | FileSkipped | Texts, Entry | None]] = []
    paths: dict[File, PurePosixPath] = {}
    for source in given:
        if isinstance(source, Texts):
            parts.append((source, None))
            continue
        entry, folder = find_entry(source), next(folders)
        may_stop_early = job.stop_after is not None
        start = entry.arriving(job.progress) if entry and may_stop_early else None
        if start:
            files: list[File | FileSkipped] = [start]
        else:
            path = entry.fetch(job.progress) if entry else Path(source).expanduser()
            files = list(find_files(path, archives))
        parts += [(file, entry) for file in files]
        paths |= {file: folder / file.name for file in files if isinstance(file, File)}
    fields = metadata.fields_of(paths)
    return [
        (part, entry, fields[part] if isinstance(part, File) else ())
        for part, entry in parts
        if not isinstance(part, File) or part in fields
    ]


def _with_copies_handled(corpus: Corpus, duplicates: Duplicates) -> Corpus:
    copies = np.flatnonzero(corpus.is_copy)
    if not len(copies):
        return corpus
    report = replace(corpus.report, copies=len(copies))
    share = corpus.document_sizes[copies].sum() / len(corpus)
    if duplicates == "keep" and share < _NEGLIGIBLE_COPIES:
        return replace(corpus, report=report)
    copy, original = corpus.titles[copies[0]], corpus.titles[corpus.originals[copies[0]]]
    found = (
        f"Documents that are copies of an earlier one: {len(copies):,}, with {share:.1%} of the "
        f"tokens. The first is “{copy}”, a copy of “{original}”."
    )
    if duplicates == "drop":
        corpus, notice = without_copies(corpus), f"{found} They were dropped."
    else:
        notice = Message(
            f"{found} Copies make the words in them seem more strongly linked than they are, so "
            "consider dropping them (",
            Flag("--duplicates", "drop"),
            ").",
        )
    return replace(corpus, report=report, notices=(*corpus.notices, notice))
