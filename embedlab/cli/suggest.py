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


@click.command("suggest", cls=options.CorpusCommand)
@options.corpus
@options.method
@click.option(
    "--tune",
    metavar="[NAMES]",
    default="lambda",
    is_flag=False,
    flag_value="all",
    help="What to choose: some of lambda,window,dim,method. --tune alone chooses all four. "
    "Default: lambda.",
)
@options.as_json
@options.cite
def command(source: Source, part: Slice, method: Method, tune: str, as_json: bool) -> Suggestion:
    """Choose λ and other settings, with no human ratings.

    Each candidate is scored on rare words, by the planted-word test that `probe` runs.
    """
    tuned = tuned_settings(tune, method)
    selection = open_text(source, part)
    with running() as how:
        found = suggest(selection, method, tune=tuned, **how)
    if as_json:
        print_json(found.to_json())
        return found
    if found.tried:
        click.echo("These scores made the choice, so the winner's are a little too good:")
        frame = found.to_frame()
        for column in ("Rank", "Rank among sources"):
            frame[column] = frame[column].astype(float).round().astype("Int64")
        print_frame(frame.assign(Suggested=frame["Suggested"].map({True: "←", False: ""})))
    click.echo(found.sentence)
    return found
