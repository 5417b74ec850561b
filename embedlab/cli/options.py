"""The options that several commands share. Each group reaches its command as one value."""

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import click

from embedlab.corpus.arguments import as_phrases
from embedlab.corpus.catalogue import find_entry
from embedlab.corpus.io.formats import FORMATS
from embedlab.corpus.lexicon.word_lists import read_stop_words
from embedlab.corpus.sizes import parse_size
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.errors import InputError
from embedlab.methods import METHODS, parse_method

Command = Callable[..., None]

_PASSED_TO_SOURCE = (
    "language",
    "encoding",
    "column",
    "documents",
    "tokenizer",
    "lemmas",
    "header_rows",
    "format",
    "fields",
    "name_fields",
    "duplicates",
    "clean",
)
"""The reading options that `Source` takes just as they are given."""


def choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")

pairs = click.option(
    "--pairs",
    "pair_names",
    metavar="SET",
    multiple=True,
    help="A catalogue name or a file of rated pairs; repeatable. Default: the language's sets.",
)

missing = click.option(
    "--missing",
    type=choice("zero", "skip"),
    default="zero",
    show_default=True,
    help="Whether a pair with an unknown word gets a cosine of 0 or is skipped.",
)

scheduler = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Run on a dask.distributed cluster (the `cluster` extra).",
)


def cite(command: Callable[..., Any]) -> Command:
    """--cite, for a command that returns its result."""

    @functools.wraps(command)
    def with_citation(cite: bool, **given: Any) -> None:
        result = command(**given)
        if cite:
            click.echo(f"\n{result.cite()}", err=given["as_json"])

    about = "Also print a methods paragraph with its BibTeX; with --json, to stderr."
    return click.option("--cite", is_flag=True, help=about)(with_citation)


def input_files() -> list[Path]:
    """Every file that the running command was given to read."""
    given = click.get_current_context().params
    names = [*given["corpus"], *given.get("pair_names", ()), *given.get("files", ())]
    lists = ("analogies", "lemmas", "phrases", "fields")
    names += [given[option] for option in lists if given.get(option)]
    if given["stop_words"]:
        names.append(given["stop_words"].name)
    paths = []
    for name in names:
        entry = find_entry(name)
        paths.append(entry.path if entry else Path(name))
    return paths


def corpus_or_sample(command: Command) -> Command:
    return corpus(command, default="sample")


def top(default: int, what: str) -> Callable[[Command], Command]:
    count = click.IntRange(min=1)
    return click.option("--top", type=count, default=default, show_default=True, help=what)


def _apply(command: Command, *decorators: Callable[[Command], Command]) -> Command:
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def corpus(command: Command, default: str | None = None) -> Command:
    """CORPUS... and its options, as `source: Source` and `part: Slice`."""

    @functools.wraps(command)
    def with_corpus(corpus: tuple[str, ...], stop_words: BinaryIO | None, **given: Any) -> None:
        if default and not corpus:
            corpus = (default,)
        part = _slice(given.pop("first"), given.pop("last"), given.pop("range"))
        part = replace(part, where=given.pop("where"))
        reading = {name: given.pop(name) for name in _PASSED_TO_SOURCE}
        reading["phrases"] = as_phrases(given.pop("phrases"))
        stop = read_stop_words(stop_words.read(), stop_words.name) if stop_words else ()
        command(source=Source(corpus, **reading, stop_words=stop), part=part, **given)

    return _apply(
        with_corpus,
        click.argument("corpus", nargs=-1, required=default is None),
        click.option(
            "--where",
            metavar="FIELD=VALUE",
            multiple=True,
            help="Use the documents with this value, with A,B or LOW:HIGH, or with != the others; "
            "repeatable.",
        ),
        click.option(
            "--fields",
            type=click.Path(exists=True, dir_okay=False),
            help="A table with a column of file names, and one for each field of those files.",
        ),
        click.option(
            "--name-fields",
            metavar="PATTERN",
            help='The fields in the names of the files, such as "{year}-{author}".',
        ),
        click.option(
            "--duplicates",
            type=choice("keep", "drop"),
            default="keep",
            show_default=True,
            help="What to do with a document that repeats an earlier one.",
        ),
        click.option("--first", metavar="N", help="Use the first N tokens, such as 2M or 500k."),
        click.option("--last", metavar="N", help="Use the last N tokens."),
        click.option("--range", metavar="A:B", help="Use tokens A up to B."),
        click.option(
            "--language",
            metavar="CODE",
            help="Such as mt or Maltese. Default: a dump's own, or en.",
        ),
        click.option("--encoding", help="Such as windows-1252. Default: detected."),
        click.option(
            "--format", metavar="NAME", help=f"{', '.join(FORMATS)}. Default: recognised."
        ),
        click.option(
            "--column",
            multiple=True,
            callback=lambda context, option, names: ",".join(names) if names else None,
            help="The column, field, tier or marker that holds the text; repeatable for tiers.",
        ),
        click.option(
            "--header-rows",
            metavar="N",
            type=click.IntRange(min=0),
            help="The rows at the top of a table that are not data. Default: detected.",
        ),
        click.option(
            "--documents",
            type=choice("file", "paragraph", "line"),
            help="The borders that windows never cross. Default: files, rows or wiki pages.",
        ),
        click.option(
            "--tokenizer",
            type=choice("words", "whitespace", "enwik"),
            default="words",
            show_default=True,
            help="`whitespace` is for tokenized text; `enwik` is the paper's cleaning.",
        ),
        click.option(
            "--no-clean",
            "clean",
            is_flag=True,
            flag_value=False,
            default=True,
            help="Keep web addresses, broken words, captions' notes and the like as they stand.",
        ),
        click.option("--stop-words", type=click.File("rb"), help="A list of words to leave out."),
        click.option(
            "--lemmas",
            type=click.Path(exists=True, dir_okay=False),
            help="A list of lemmas: lines such as `go -> goes, went`, or two columns.",
        ),
        click.option(
            "--phrases",
            metavar="auto|FILE",
            help="Join these phrases, or those found, into tokens.",
        ),
    )


def _slice(first: str | None, last: str | None, span: str | None) -> Slice:
    if sum(option is not None for option in (first, last, span)) > 1:
        raise InputError("Give only one of --first, --last and --range.")
    if span is not None:
        start, colon, stop = span.partition(":")
        if not colon or not stop:
            raise InputError(f"--range takes a start and an end, such as 1M:2M, not {span!r}.")
        return Slice.range(parse_size(start or "0"), parse_size(stop))
    if first is not None:
        return Slice.first(parse_size(first))
    return Slice() if last is None else Slice.last(parse_size(last))


def settings(command: Command) -> Command:
    """--lambda, --window, --dim, --min-count and --set, as `typed: dict[str, str]`."""

    @functools.wraps(command)
    def with_settings(assignments: tuple[str, ...], **given: Any) -> None:
        flags = {name: given.pop(name) for name in ("lambda", "window", "dim", "min_count")}
        typed = {name: text for name, text in flags.items() if text is not None}
        for assignment in assignments:
            name, equals, text = assignment.partition("=")
            if not equals:
                raise InputError(f"--set takes NAME=VALUE, such as power=0.5, not {assignment!r}.")
            typed[name] = text
        command(typed=typed, **given)

    return _apply(
        with_settings,
        click.option("--lambda", metavar="X", help="The count added to every cell. Default: 1e-4."),
        click.option("--window", metavar="N", help="Context words on each side. Default: 5."),
        click.option("--dim", metavar="N", help="The length of a vector. Default: 100."),
        click.option("--min-count", metavar="N", help="Leave out rarer words. Default: 1."),
        click.option(
            "--set",
            "assignments",
            metavar="NAME=VALUE",
            multiple=True,
            help="Another setting of the method; repeatable.",
        ),
    )


def method(command: Command, default: str = "dirichlet") -> Command:
    """--method and its settings, as `method: Method`."""

    @functools.wraps(command)
    def with_method(method: str, typed: dict[str, str], **given: Any) -> None:
        command(method=parse_method(method, typed), **given)

    names = click.option(
        "--method", metavar="M", default=default, show_default=True, help=", ".join(METHODS)
    )
    return _apply(with_method, names, settings)
