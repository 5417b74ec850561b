"""`embedlab map`"""

import click

from embedlab.analysis.projection import mapping
from embedlab.analysis.training import training
from embedlab.cli import options
from embedlab.cli.output import print_frames
from embedlab.cli.work import announce, compute, open_text
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.methods.base import Method
from embedlab.methods.relatives import unsmoothed


@click.command("map")
@options.corpus
@options.method
@click.option("--word", "words", multiple=True, help="A word that must be on the map; repeatable.")
@options.as_json
def command(
    source: Source, part: Slice, method: Method, words: tuple[str, ...], as_json: bool
) -> None:
    """Print the coordinates of the app's UMAP map."""
    text, corpus = open_text(source, part)
    announce(corpus, method, 2)
    _, task = mapping(training(text, unsmoothed(method)), training(text, method), words)
    print_frames({"words": compute([task])[0].to_frame()}, as_json)
