"""`embedlab map`"""

import click

from embedlab.analysis.map.result import MapFrame
from embedlab.api.words import project
from embedlab.cli import options
from embedlab.cli.output import print_frame, print_json
from embedlab.cli.work import open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.methods.base import Method


@click.command("map", cls=options.CorpusCommand)
@options.corpus
@options.method
@click.option("--word", "words", multiple=True, help="A word that must be on the map; repeatable.")
@options.as_json
@options.cite
def command(
    source: Source, part: Slice, method: Method, words: tuple[str, ...], as_json: bool
) -> MapFrame:
    """Print each word's place on the app's map.

    The map is laid out by UMAP, so that words that are used alike lie close together.
    """
    selection = open_text(source, part)
    with running() as how:
        frame = project(selection, method, words=words, **how)
    if as_json:
        print_json(frame.layout.to_json())
    else:
        print_frame(frame)
    return frame
