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


class ReadingOption(click.Option):
    """An option that says how CORPUS is read, or which part of it is used."""


class CorpusCommand(click.Command):
    """Its help lists its own options first, and then the many that every corpus has."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(
                "CORPUS is one or more files or folders, or a name: sample (some Wikipedia "
                "articles), toy (one page), text8, enwik9 or wikipedia:CODE."
            )
        own: list[tuple[str, str]] = []
        reading: list[tuple[str, str]] = []
        for parameter in self.get_params(ctx):
            row = parameter.get_help_record(ctx)
            if row and isinstance(parameter, click.Option):
                (reading if isinstance(parameter, ReadingOption) else own).append(row)
        for title, rows in (("Options", own), ("Options for reading CORPUS", reading)):
            with formatter.section(title):
                formatter.write_dl(rows)


_reading_option = functools.partial(click.option, cls=ReadingOption)


def choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")

pairs = click.option(
    "--pairs",
    "pair_names",
    metavar="SET",
    multiple=True,
    help="A test set such as MEN, or a file of rated word pairs; repeatable. Default: the "
    "language's sets.",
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
    help="Run on the dask cluster whose scheduler has this address.",
)


def cite(command: Callable[..., Any]) -> Command:
    """--cite, for a command that returns its result."""

    @functools.wraps(command)
    def with_citation(cite: bool, **given: Any) -> None:
        result = command(**given)
        if cite:
            click.echo(f"\n{result.cite()}", err=given["as_json"])

    about = "Also print a methods paragraph and its BibTeX (to stderr with --json)."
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
        _reading_option(
            "--where",
            metavar="FIELD=VALUE",
            multiple=True,
            help="Use only some documents, as in party=Whig,Tory or party!=Whig or "
            "year=1946:1980; repeatable.",
        ),
        _reading_option(
            "--fields",
            type=click.Path(exists=True, dir_okay=False),
            help="A table about the files: a column of their names, and a column for each field, "
            "such as year or author.",
        ),
        _reading_option(
            "--name-fields",
            metavar="PATTERN",
            help='The fields in the names of the files, such as "{year}-{author}".',
        ),
        _reading_option(
            "--duplicates",
            type=choice("keep", "drop"),
            default="keep",
            show_default=True,
            help="What to do with a document that repeats an earlier one.",
        ),
        _reading_option("--first", metavar="N", help="Use the first N tokens, such as 2M or 500k."),
        _reading_option("--last", metavar="N", help="Use the last N tokens."),
        _reading_option("--range", metavar="A:B", help="Use tokens A up to B, such as 1M:2M."),
        _reading_option(
            "--language",
            metavar="CODE",
            help="The text's language, such as mt or Maltese. Default: a Wikipedia dump's own, or "
            "else en.",
        ),
        _reading_option(
            "--encoding", help="The files' encoding, such as windows-1252. Default: detected."
        ),
        _reading_option(
            "--format", metavar="NAME", help=f"One of {', '.join(FORMATS)}. Default: detected."
        ),
        _reading_option(
            "--column",
            multiple=True,
            callback=lambda context, option, names: ",".join(names) if names else None,
            help="The column, ELAN tier or Toolbox marker that holds the text; repeatable for "
            "tiers. Default: detected.",
        ),
        _reading_option(
            "--header-rows",
            metavar="N",
            type=click.IntRange(min=0),
            help="The rows at the top of a table that are not data. Default: detected.",
        ),
        _reading_option(
            "--documents",
            type=choice("file", "paragraph", "line"),
            help="What counts as one document. A word's context never reaches into another. "
            "Default: each file, row or wiki page.",
        ),
        _reading_option(
            "--tokenizer",
            type=choice("words", "whitespace", "enwik"),
            default="words",
            show_default=True,
            help="How the text is cut into words. `whitespace` is for text that is tokenized "
            "already. `enwik` keeps only a to z, as the smoothing paper did.",
        ),
        _reading_option(
            "--no-clean",
            "clean",
            is_flag=True,
            flag_value=False,
            default=True,
            help="Keep web addresses, broken words, captions' notes and the like as they stand.",
        ),
        _reading_option(
            "--stop-words", type=click.File("rb"), help="A file of words to leave out."
        ),
        _reading_option(
            "--lemmas",
            type=click.Path(exists=True, dir_okay=False),
            help="Count each form as its lemma. The file has lines such as `go -> goes, went`, or "
            "two columns.",
        ),
        _reading_option(
            "--phrases",
            metavar="auto|FILE",
            help="Join each phrase in FILE into one token, or let `auto` find the phrases.",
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
        click.option(
            "--lambda",
            metavar="X",
            help="λ, the smoothing: a small count that is added to every pair of words. Default: "
            "the method's own (0.0001 for dirichlet).",
        ),
        click.option(
            "--window",
            metavar="N",
            help="How many words on each side count as context. Default: the method's own (5 for "
            "dirichlet).",
        ),
        click.option(
            "--dim",
            metavar="N",
            help="How many numbers a vector has. Default: the method's own (100 for dirichlet).",
        ),
        click.option(
            "--min-count", metavar="N", help="Leave out words seen fewer than N times. Default: 1."
        ),
        click.option(
            "--set",
            "assignments",
            metavar="NAME=VALUE",
            multiple=True,
            help="Another setting of the method, such as power=0.5; repeatable.",
        ),
    )


def method(command: Command, default: str = "dirichlet") -> Command:
    """--method and its settings, as `method: Method`."""

    @functools.wraps(command)
    def with_method(method: str, typed: dict[str, str], **given: Any) -> None:
        command(method=parse_method(method, typed), **given)

    names = click.option(
        "--method",
        metavar="M",
        default=default,
        show_default=True,
        help=f"One of {', '.join(METHODS)}. blend is the best for rare words.",
    )
    return _apply(with_method, names, settings)
