"""`embedlab probe`"""

import click

from embedlab.api.rare_words import probe
from embedlab.cli import options
from embedlab.cli.output import print_json, print_table
from embedlab.cli.work import open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.evaluation.planted_scores import MEANING, PlantedScores, as_rank
from embedlab.methods.base import Method


@click.command("probe")
@options.corpus
@options.method
@click.option("--seed", type=click.IntRange(min=0), default=0, help="Draws another planting.")
@click.option("--consecutive", is_flag=True, help="Plant each word in one burst of its source.")
@options.as_json
@options.cite
def command(
    source: Source, part: Slice, method: Method, seed: int, consecutive: bool, as_json: bool
) -> PlantedScores:
    """Make known words rare, and see whether the vectors still find their meaning."""
    selection = open_text(source, part)
    with running() as how:
        scores = probe(selection, method, seed=seed, consecutive=consecutive, **how)
    if as_json:
        print_json(scores.to_json())
        return scores
    rows = []
    for name, group in scores.groups.items():
        (found, low, high), ranks = group.success.interval, map(as_rank, group.closeness.interval)
        rank, worst, best = ranks
        share, place = (
            f"{found:.1%} ({low:.1%} to {high:.1%})",
            f"{rank:.0f} ({best:.0f} to {worst:.0f})",
        )
        rows.append([name, len(group.ranks), share, place])
    print_table(["Planted words", "Number", "Found (95% interval)", "Rank (95% interval)"], rows)
    click.echo(f"\n{scores.sentence}\n{MEANING}")
    return scores
