"""`embedlab contrast`"""

from typing import Any

import click

from embedlab.analysis.contrast.result import COMMONEST, Contrast, WordContrast
from embedlab.api.words import contrast
from embedlab.cli import options
from embedlab.cli.output import notify, print_json, print_table
from embedlab.cli.work import open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.methods.base import Method
from embedlab.wording import listed


@click.command("contrast", cls=options.CorpusCommand)
@options.corpus
@click.option(
    "--by",
    metavar="FIELD",
    required=True,
    help="The field, such as year, that divides the documents into two sides.",
)
@click.option(
    "--groups",
    metavar="A,B",
    multiple=True,
    help="The two sides, as values or ranges of the field. If a side has several values, give "
    "--groups once for each side. Default: the field's two values, or its earlier and later half.",
)
@click.option(
    "--unit",
    metavar="FIELD",
    help="Keep documents with the same value of this field together in the test. Use it if a few "
    "authors wrote many documents.",
)
@click.option(
    "--word",
    "words",
    metavar="W",
    multiple=True,
    help="Show this word, with its lines on each side; repeatable.",
)
@click.option(
    "--hide-common", is_flag=True, help=f"Leave the {COMMONEST} commonest words out of the list."
)
@options.method
@options.top(20, "How many words to list; JSON has all.")
@options.as_json
@options.cite
def command(
    source: Source, part: Slice, method: Method, top: int, as_json: bool, **asked: Any
) -> Contrast:
    """Find words that two groups of documents use differently."""
    selection = open_text(source, part)
    with running() as how:
        found = contrast(selection, method, **asked, **how)
    notify(*found.notices)
    if as_json:
        print_json(found.to_json())
        return found
    click.echo(f"{found.sentence}\n")
    rows = map(_row, found.words if found.named else found.words[:top])
    seen = [f"Seen in {name}" for name in found.groups]
    print_table(["Word", "Differs", "Change", "z", "p", "p alone", *seen], list(rows))
    click.echo(f"\n{found.method}")
    for word in found.words:
        _print_evidence(word, found)
    return found


def _row(word: WordContrast) -> list[Any]:
    figures = f"{word.change:.2f}", f"{word.z:.1f}", f"{word.p:.3f}", f"{word.p_alone:.3f}"
    return [word.word, "yes" if word.differs else "no", *figures, *word.seen]


def _print_evidence(word: WordContrast, found: Contrast) -> None:
    for name, neighbours, usage in zip(found.groups, word.neighbours, word.usages, strict=False):
        collocates = [f"{each.word} ({each.together:,})" for each in usage.collocates]
        uses = [f"{each.name} ({each.seen:,})" for each in usage.by_unit]
        click.echo(f"\n“{word.word}” in {name}")
        click.echo(f"  Neighbours: {listed(neighbours) or 'none'}")
        click.echo(f"  Collocates: {listed(collocates) or 'none'}")
        click.echo(f"  Uses by {found.sides.uses_by or 'document'}: {listed(uses, 5)}")
        for line in usage.lines[:2]:
            click.echo(f"  … {line.before}{line.word}{line.after} …  [{line.citation}]")
