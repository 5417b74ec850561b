"""`embedlab contrast`"""

from typing import Any

import click

from embedlab.analysis.contrast.result import Contrast, WordContrast
from embedlab.analysis.neighbours.evidence import as_one_line
from embedlab.api.words import contrast
from embedlab.cli import options
from embedlab.cli.output import notify, print_json, print_table
from embedlab.cli.work import open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.methods.base import Method


@click.command("contrast")
@options.corpus
@click.option("--by", metavar="FIELD", required=True, help="The field that tells the sides apart.")
@click.option(
    "--groups",
    metavar="A,B",
    multiple=True,
    help="Two values or ranges; give it twice if a side is a list. Default: the field's two "
    "values, or its earlier and later half.",
)
@click.option("--unit", metavar="FIELD", help="Shuffle these, such as authors, and not documents.")
@click.option("--word", "words", metavar="W", multiple=True, help="Report this word; repeatable.")
@options.method
@options.top(20, "How many words to list; JSON has all.")
@options.as_json
@options.cite
def command(
    source: Source, part: Slice, method: Method, top: int, as_json: bool, **asked: Any
) -> Contrast:
    """Find the words that are used differently in two groups of documents."""
    selection = open_text(source, part)
    with running() as how:
        found = contrast(selection, method, **asked, **how)
    notify(*found.notices)
    if as_json:
        print_json(found.to_json())
        return found
    click.echo(f"{found.sentence}\n")
    rows = [
        [w.word, "yes" if w.differs else "no", f"{w.z:.1f}", f"{w.p:.3f}", *w.seen]
        for w in found.words[: None if found.named else top]
    ]
    print_table(["Word", "Differs", "z", "p", *(f"Seen in {name}" for name in found.groups)], rows)
    click.echo(f"\n{found.method}")
    for word in found.words:
        _print_evidence(word, found.groups)
    return found


def _print_evidence(word: WordContrast, groups: tuple[str, str]) -> None:
    for name, neighbours, usage in zip(groups, word.neighbours, word.usages, strict=False):
        click.echo(f"\n“{word.word}” in {name}\n  Neighbours: {', '.join(neighbours)}")
        click.echo(f"  Typical contexts: {', '.join(each[0] for each in usage.contexts) or 'none'}")
        for line in usage.lines[:2]:
            click.echo(f"  … {as_one_line(line)} …  [{line.citation}]")
