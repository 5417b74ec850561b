"""`embedlab probe`"""

import click

from embedlab.api.rare_words import probe
from embedlab.cli import options
from embedlab.cli.output import notify, print_json, print_table
from embedlab.cli.work import open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.evaluation.intervals import Interval
from embedlab.evaluation.planted_scores import BURSTS, MEANING, PlantedGroup, PlantedScores
from embedlab.methods.base import Method


@click.command("probe", cls=options.CorpusCommand)
@options.corpus
@options.method
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    help="Change it to draw other words and occurrences. Default: 0.",
)
@click.option(
    "--consecutive",
    is_flag=True,
    help="Test only bursts: the occurrences that are kept follow each other.",
)
@options.as_json
@options.cite
def command(
    source: Source, part: Slice, method: Method, seed: int, consecutive: bool, as_json: bool
) -> PlantedScores:
    """Test how well a method learns rare words.

    This is the planted-word test. It makes frequent words rare on purpose, and counts how often
    the vectors still find their meaning. It needs about 30,000 tokens, and no human ratings.
    """
    selection = open_text(source, part)
    with running() as how:
        scores = probe(selection, method, seed=seed, consecutive=consecutive, **how)
    notify(*scores.notices)
    if as_json:
        print_json(scores.to_json())
        return scores
    rows = [
        [name, len(group.ranks), _spelled(group.found_interval, ".1%"), _rank(group)]
        for name, group in scores.rows.items()
    ]
    print_table(["Planted words", "Number", "Found (95% interval)", "Rank (95% interval)"], rows)
    click.echo(f"\n{scores.sentence}\n{MEANING} {BURSTS}")
    return scores


def _rank(group: PlantedGroup) -> str:
    return _spelled(group.rank_interval, ".0f") if group.rank_interval else "no vector"


def _spelled(interval: Interval, form: str) -> str:
    return f"{interval.value:{form}} ({interval.low:{form}} to {interval.high:{form}})"
