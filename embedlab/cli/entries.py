"""`embedlab entries`"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from embedlab.analysis.entries.decisions import Decisions, read_decisions
from embedlab.analysis.entries.plan import Entries, check_nothing_is_lost, decided_keys
from embedlab.analysis.entries.spreadsheet import NEW, TableRow
from embedlab.analysis.entries.table_files import check_table_name, read_bytes, read_words
from embedlab.api.entries import entries
from embedlab.cli import options
from embedlab.cli.output import notify, print_json
from embedlab.cli.work import open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.errors import InputError
from embedlab.methods.base import Method
from embedlab.storage.outputs import check_outputs
from embedlab.wording import counted

FILE = click.Path(dir_okay=False, path_type=Path)

_WORD_LISTS = {"related": "Related", "spelled alike": "Spelled alike", "collocate": "Collocates"}


@click.command("entries", cls=options.CorpusCommand)
@options.corpus
@click.option("--word", "words", multiple=True, help="A headword; repeatable.")
@click.option("--words", "word_file", type=FILE, help="A file of headwords: text, CSV or xlsx.")
@click.option(
    "--seen",
    metavar="LOW:HIGH",
    help="Take as headwords all words in this band of counts, such as 3:15.",
)
@click.option(
    "--sample",
    type=click.IntRange(min=1),
    help="Take only this many of the words that --seen selects.",
)
@click.option(
    "--decisions",
    type=FILE,
    help="An earlier output in which you have written yes or no. Those rows are all kept.",
)
@click.option(
    "-o",
    "--output",
    type=FILE,
    help="The .csv or .xlsx file to write. It may be the same as --decisions.",
)
@partial(options.method, default="blend")
@options.top(10, "The most words in each list of an entry.")
@click.option(
    "--examples", default=3, show_default=True, help="The most example lines in an entry."
)
@click.option(
    "--related-seen",
    metavar="LOW:HIGH",
    default="5:",
    show_default=True,
    help="How often a word must be seen to be listed as related.",
)
@click.option(
    "--sentence",
    "sentences",
    metavar="TEXT",
    multiple=True,
    help="A sentence with a headword that the text lacks, to find its related words; repeatable.",
)
@options.as_json
@options.cite
def command(
    source: Source,
    part: Slice,
    method: Method,
    words: tuple[str, ...],
    word_file: Path | None,
    decisions: Path | None,
    output: Path | None,
    as_json: bool,
    **asked: Any,
) -> Entries:
    """Draft dictionary entries for some words.

    An entry suggests related words, collocates and example lines. Write them to a spreadsheet
    with -o, and accept or reject each one there.
    """
    if not (words or word_file or asked["seen"] or decisions):
        raise InputError("Say which words get an entry, with --word, --words or --seen.")
    inputs = options.input_files()
    if word_file:
        words += tuple(read_words(read_bytes(word_file), word_file.name))
        if not (decisions and decisions.exists() and word_file.samefile(decisions)):
            inputs.append(word_file)
    if output:
        check_table_name(output)
        check_outputs([output], inputs)
        earlier = (
            read_decisions(read_bytes(decisions), decisions.name) if decisions else Decisions()
        )
        check_nothing_is_lost(output, decided_keys(earlier))

    selection = open_text(source, part)
    with running() as how:
        found = entries(selection, method, words=words, decisions=decisions, **asked, **how)
    notify(*found.notices)
    if output:
        found.save(output)
    if as_json:
        print_json(found.to_json())
    elif output:
        click.echo(f"{found.sentence}\nWrote {output}.")
    else:
        for rows in found.rows:
            _print_entry(rows)
        click.echo(found.sentence)
    return found


def _print_entry(rows: list[TableRow]) -> None:
    def of_kind(kind: str) -> list[str]:
        return [_with_mark(row) for row in rows if row["kind"] == kind]

    first = rows[0]
    seen = f"seen {first['count']:,}× in {counted(first['passages'], 'passage')}"
    word = click.style(first["word"], bold=True)
    click.echo(f"{word}: {seen}" if first["count"] else word)
    for note in of_kind("note"):
        click.echo(f"  {note}")
    for kind, title in _WORD_LISTS.items():
        if words := of_kind(kind):
            click.echo(f"  {title}: {', '.join(words)}")
    for line in of_kind("line"):
        click.echo(f"  - {line}")
    click.echo()


def _with_mark(row: TableRow) -> str:
    mark = NEW if row["status"] == NEW else row["decision"]
    return f"{row['suggestion']} [{mark}]" if mark else str(row["suggestion"])
