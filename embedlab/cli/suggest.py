"""`embedlab suggest`"""

import click

from embedlab.analysis.suggestion import TRIED, suggesting
from embedlab.cli import options
from embedlab.cli.output import print_json, print_table
from embedlab.cli.work import announce, compute, open_text
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.errors import InputError
from embedlab.methods.base import Method
from embedlab.methods.dirichlet import Dirichlet


@click.command("suggest")
@options.corpus
@options.method
@options.as_json
def command(source: Source, part: Slice, method: Method, as_json: bool) -> None:
    """Propose λ without ratings, and show what it does to this text."""
    if not isinstance(method, Dirichlet):
        raise InputError(f"The method {method.name} has no λ. Choose dirichlet or subword.")
    text, corpus = open_text(source, part)
    announce(corpus, method, len(TRIED))
    del corpus

    [found] = compute([suggesting(text, method)])
    points = list(zip(found.values, found.criterion, strict=True))
    if as_json:
        curve = [{"lambda": value, "criterion": spread} for value, spread in points]
        print_json({"lambda": found.smoothing, "criterion": found.name, "points": curve})
        return
    print_table(
        ["λ", found.name, ""],
        [
            [f"{value:g}", round(spread), "← suggested" if value == found.smoothing else ""]
            for value, spread in points
        ],
    )
    click.echo(f"\n{found.sentence}")
