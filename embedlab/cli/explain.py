"""`embedlab explain`"""

import click

from embedlab.analysis.neighbours.evidence import as_one_line
from embedlab.analysis.neighbours.explanation import Explanation
from embedlab.api.words import explain
from embedlab.cli import options
from embedlab.cli.output import notify, print_json
from embedlab.cli.work import open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.methods.base import Method


@click.command("explain", cls=options.CorpusCommand)
@options.corpus
@click.argument("word")
@click.argument("other")
@options.method
@options.top(10, "How many shared contexts to list.")
@options.as_json
@options.cite
def command(
    source: Source, part: Slice, word: str, other: str, method: Method, top: int, as_json: bool
) -> Explanation:
    """Show why two words are near each other.

    This lists the contexts that WORD and OTHER share, with lines from the text.
    """
    selection = open_text(source, part)
    with running() as how:
        why = explain(selection, word, other, method, top=top, **how)
    notify(*filter(None, [why.caveat]))
    if as_json:
        print_json(why.to_json())
        return why
    click.echo(f"{why.sentence}\n{why.background}")
    for context in why.contexts:
        click.echo(f"\n{context.word}: {context.share:.4f}")
        for line in context.lines:
            click.echo(f"    … {as_one_line(line)} …  [{line.citation}]")
    return why
