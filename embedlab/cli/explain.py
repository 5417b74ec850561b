"""`embedlab explain`"""

import click

from embedlab.analysis.evidence import explaining
from embedlab.cli import options
from embedlab.cli.output import notify, print_json
from embedlab.cli.work import announce, compute, open_text
from embedlab.corpus.corpus import Line
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.methods.base import Method


@click.command("explain")
@options.corpus
@click.argument("word")
@click.argument("other")
@options.method
@options.top(10, "How many shared contexts to list.")
@options.as_json
def command(
    source: Source, part: Slice, word: str, other: str, method: Method, top: int, as_json: bool
) -> None:
    """Show why two words are near: the contexts that they share, and the lines behind those."""
    text, corpus = open_text(source, part)
    announce(corpus, method)
    [why] = compute([explaining(text, method, (word, other), top)])
    notify(*filter(None, [why.caveat]))
    if as_json:
        contexts = [
            {"word": c.word, "share": c.share, "lines": list(map(_text, c.lines))}
            for c in why.contexts
        ]
        print_json(
            {
                "cosine": why.cosine,
                "ppmi_cosine": why.ppmi_cosine,
                "one_passage": why.one_passage,
                "contexts": contexts,
            }
        )
        return
    click.echo(f"Cosine of the vectors: {why.cosine:.3f}; of the PPMI rows: {why.ppmi_cosine:.3f}")
    for context in why.contexts:
        click.echo(f"\n{context.word}: {context.share:.4f}")
        for line in context.lines:
            click.echo(f"    … {_text(line)} …  [{line.title}]")


def _text(line: Line) -> str:
    return " ".join(f"{line.before}{line.word}{line.after}".split())
