"""`embedlab suggest`"""

import click

from embedlab.analysis.tuning.search import tuned_settings
from embedlab.analysis.tuning.suggestion import Suggestion
from embedlab.api.tuning import suggest
from embedlab.cli import options
from embedlab.cli.output import print_frame, print_json
from embedlab.cli.work import open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.methods.base import Method


@click.command("suggest")
@options.corpus
@options.method
@click.option(
    "--tune",
    metavar="[NAMES]",
    default="lambda",
    is_flag=False,
    flag_value="all",
    help="Some of lambda,window,dim,method; with no names, all four. Default: lambda.",
)
@options.as_json
@options.cite
def command(source: Source, part: Slice, method: Method, tune: str, as_json: bool) -> Suggestion:
    """Choose settings from the corpus alone, by the planted-word test."""
    tuned = tuned_settings(tune, method)
    selection = open_text(source, part)
    with running() as how:
        found = suggest(selection, method, tune=tuned, **how)
    if as_json:
        print_json(found.to_json())
        return found
    if found.tried:
        click.echo("On the planting that made the choice, which flatters the winner:")
        frame = found.to_frame()
        print_frame(frame.assign(Suggested=frame["Suggested"].map({True: "←", False: ""})))
    click.echo(found.sentence)
    return found
