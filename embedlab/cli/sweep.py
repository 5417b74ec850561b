"""`embedlab sweep`"""

from typing import Any, Literal

import click

from embedlab.analysis.tuning.plan import sweep_values
from embedlab.analysis.tuning.sweep import BAND, PREVIEW, Sweep
from embedlab.api.tuning import sweep
from embedlab.cli import options
from embedlab.cli.output import notify, print_json, print_table
from embedlab.cli.work import open_sets, open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.errors import InputError
from embedlab.evaluation.planted_scores import MEANING
from embedlab.evaluation.scores import Missing
from embedlab.methods import setting_name
from embedlab.methods.base import Method


@click.command("sweep", cls=options.CorpusCommand)
@options.corpus
@click.option(
    "--values",
    metavar="X,Y,...",
    help="The values to try. Default for λ: 0, and 43 values from 1e-6 to 1.",
)
@click.option(
    "--setting",
    metavar="NAME",
    default="lambda",
    help="The setting to vary, such as window. Default: lambda.",
)
@click.option(
    "--measure",
    type=options.choice("ratings", "planted"),
    default="ratings",
    show_default=True,
    help="Score on human ratings of word pairs, or on planted words, which test rare words in any "
    "language.",
)
@options.method
@options.pairs
@options.missing
@options.scheduler
@options.as_json
@options.cite
def command(
    source: Source,
    part: Slice,
    values: str | None,
    setting: str,
    measure: Literal["ratings", "planted"],
    method: Method,
    pair_names: tuple[str, ...],
    missing: Missing,
    scheduler: str | None,
    as_json: bool,
) -> Sweep:
    """Score many values of the smoothing λ, and recommend one."""
    setting = setting_name(type(method), setting)
    parse = method.rules()[setting].parse
    typed = None if values is None else [parse(text) for text in values.split(",") if text.strip()]
    grid = sweep_values(method, setting, typed)
    if measure == "planted" and (pair_names or missing != "zero"):
        raise InputError("Planted words use no rated pairs. Leave out --pairs and --missing.")
    selection = open_text(source, part)
    sets = open_sets(pair_names, selection.language) if measure == "ratings" else None
    with running(scheduler) as how:
        asked: dict[str, Any] = {"setting": setting, "values": grid, "measure": measure}
        result = sweep(selection, method, pairs=sets, missing=missing, **asked, **how)
    notify(*result.scores[0].notices)
    if as_json:
        print_json(result.to_json())
    else:
        _print_table(result)
    return result


def _print_table(result: Sweep) -> None:
    first = result.scores[0]
    rows = []
    for value, point in zip(result.values, result.scores, strict=True):
        figures = [_rounded_if_rank(name, figure) for name, figure in point.figures.items()]
        rows.append([result.rule.figure(value), *figures, _remark(result, value)])
    print_table([result.rule.label, *first.figures, ""], rows)
    click.echo(f"\n{result.sentence}\n{result.plateau_sentence}\n")
    if result.planted:
        click.echo(MEANING)
    else:
        covered = (f"{score.name} {score.covered:,} of {score.pairs:,}" for score in first.sets)
        click.echo(f"Pairs whose words have vectors: {', '.join(covered)}")
    click.echo(f"{BAND} {PREVIEW}" if result.previews else BAND)


def _rounded_if_rank(name: str, figure: float | None) -> float | None:
    return round(figure) if figure is not None and name.startswith("Rank") else figure


def _remark(result: Sweep, value: float) -> str:
    best = result.recommendation
    if value != best.value:
        return "preview" if value in result.previews else ""
    within_noise = best.gain is not None and value != result.reference and not best.helps
    return "← peak, within noise" if within_noise else "← recommended"
