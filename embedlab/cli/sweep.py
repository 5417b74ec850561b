"""`embedlab sweep`"""

from dataclasses import asdict

import click

from embedlab.analysis.sweep import Sweep, gathered, sweep_values, sweeping, trainings_in
from embedlab.cli import options
from embedlab.cli.output import notify, print_json, print_table, scores_json
from embedlab.cli.work import announce, compute, open_sets, open_text
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.evaluation.scores import INTERVALS, Missing
from embedlab.methods import setting_name
from embedlab.methods.base import Method


@click.command("sweep")
@options.corpus
@click.option("--values", metavar="X,Y,...", help="Default for λ: 0, and 43 values from 1e-6 to 1.")
@click.option("--setting", metavar="NAME", default="lambda", help="The setting to vary, if not λ.")
@options.method
@options.pairs
@options.missing
@options.scheduler
@options.as_json
def command(
    source: Source,
    part: Slice,
    values: str | None,
    setting: str,
    method: Method,
    pair_names: tuple[str, ...],
    missing: Missing,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Score every λ, and recommend one."""
    setting = setting_name(type(method), setting)
    parse = method.rules()[setting].parse
    typed = None if values is None else [parse(text) for text in values.split(",") if text.strip()]
    grid = sweep_values(method, setting, typed)
    text, corpus = open_text(source, part)
    sets = open_sets(pair_names, corpus.tokenizer.language)
    if not scheduler:
        announce(corpus, *trainings_in(method, setting, grid))
    del corpus

    tasks = sweeping(text, method, setting, grid, sets, missing)
    scores = compute(list(tasks.values()), scheduler)
    sweep = gathered(method, setting, dict(zip(tasks, scores, strict=True)))
    notify(*scores[0].notices)
    if as_json:
        _print_json(sweep)
    else:
        _print_table(sweep)


def _print_json(sweep: Sweep) -> None:
    key = "lambda" if sweep.setting == "smoothing" else sweep.setting
    best, points = sweep.recommendation, zip(sweep.values, sweep.scores, strict=True)
    print_json(
        {
            "recommended": best.value,
            "plateau": best.plateau,
            "gain": asdict(best.gain) if best.gain else None,
            "helps": best.helps,
            "points": [{key: value, **scores_json(scores)} for value, scores in points],
        }
    )


def _print_table(sweep: Sweep) -> None:
    best, first = sweep.recommendation, sweep.scores[0].sets
    print_table(
        [sweep.rule.label, *(score.name for score in first), "Mean", "Weighted", ""],
        [
            [
                f"{value:.3g}",
                *(score.spearman for score in scores.sets),
                scores.average,
                scores.weighted.value if scores.weighted else None,
                "← recommended" if value == best.value else "",
            ]
            for value, scores in zip(sweep.values, sweep.scores, strict=True)
        ],
    )
    click.echo("\nCovered: " + ", ".join(f"{s.name} {s.covered:,} of {s.pairs:,}" for s in first))
    click.echo(f"Plateau: {best.plateau[0]:.3g} to {best.plateau[1]:.3g}")
    click.echo(f"{sweep.verdict()}\n{INTERVALS}")
