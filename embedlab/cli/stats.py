"""`embedlab stats`"""

import click

from embedlab.cli import options
from embedlab.cli.output import notify, print_json, print_table
from embedlab.cli.work import read_text
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source


@click.command("stats", cls=options.CorpusCommand)
@options.corpus
@options.top(20, "How many of the most frequent words to list.")
@options.as_json
def command(source: Source, part: Slice, top: int, as_json: bool) -> None:
    """Count a corpus's tokens, types and documents.

    Run this first, to check that your text is read correctly.
    """
    corpus = read_text(source, part)
    notify(*(f"Skipped {file.name}: {file.reason}" for file in corpus.report.skipped))
    sizes = {"tokens": len(corpus), "types": len(corpus.words), "documents": len(corpus.titles)}
    frequent = list(zip(corpus.words[:top], corpus.frequencies[:top].tolist(), strict=True))
    if as_json:
        cleaned = {each.name: each.count for each in corpus.report.cleaned}
        print_json({**sizes, "top": frequent, "cleaned": cleaned})
    else:
        click.echo(", ".join(f"{number:,} {name}" for name, number in sizes.items()) + "\n")
        print_table(["Word", "Count"], frequent)
        click.echo(f"\nChecksum of the tokens: {corpus.digest}")
