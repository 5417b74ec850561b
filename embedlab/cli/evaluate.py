"""`embedlab evaluate`"""

from dataclasses import asdict

import click

from embedlab.api.scoring import evaluate
from embedlab.cli import options
from embedlab.cli.output import notify, print_json, print_table, progress_bar
from embedlab.cli.work import open_sets
from embedlab.evaluation.analogies import AnalogyScores, score_analogies
from embedlab.evaluation.datasets.catalogue import find_analogies
from embedlab.evaluation.scores import INTERVALS, PLAIN, WEIGHTED, Missing, Scores
from embedlab.vectors.vectors import load

_COLUMNS = (
    "A pair is covered if both its words have vectors. Spearman's ρ is 1 if the cosines order the "
    "pairs as people did, and 0 by chance. Low and High are the ends of its interval."
)


@click.command("evaluate")
@click.argument("path", metavar="VECTORS")
@options.pairs
@options.missing
@click.option(
    "--language",
    metavar="CODE",
    help="The language whose test sets to use, such as mt. Default: that of the vectors, or else "
    "en.",
)
@click.option(
    "--analogies", metavar="SET", help="Also score word analogies: `google`, or a file of them."
)
@options.as_json
@options.cite
def command(
    path: str,
    pair_names: tuple[str, ...],
    missing: Missing,
    language: str | None,
    analogies: str | None,
    as_json: bool,
) -> Scores:
    """Score vectors against human ratings.

    VECTORS is a file that `train` wrote, or one in word2vec's or GloVe's format. The score,
    Spearman's ρ, is 1 if the vectors order pairs of words as people did, and 0 by chance.
    """
    with progress_bar() as progress:
        vectors = load(path, progress)
    scores = evaluate(vectors, open_sets(pair_names, language or vectors.language), missing=missing)
    notify(*vectors.notices, *scores.notices)
    answers = None
    if analogies:
        with progress_bar() as progress:
            answers = score_analogies(vectors, find_analogies(analogies, progress), progress)
        notify(*answers.notices)
    if as_json:
        printed = scores.to_json()
        if answers:
            printed["analogies"] = asdict(answers)
        print_json(printed)
        return scores
    _print_scores(scores)
    if answers:
        _print_answers(answers)
    return scores


def _print_scores(scores: Scores) -> None:
    rows: list[list[object]] = [
        [s.name, s.pairs, s.covered, s.spearman if s.covered else "not covered", s.low, s.high]
        for s in scores.sets
    ]
    for name, mean in ((PLAIN, scores.plain), (WEIGHTED, scores.weighted)):
        if mean:
            rows.append([name, "", "", mean.value, mean.interval.low, mean.interval.high])
    print_table(["Test set", "Pairs", "Covered", "ρ", "Low", "High"], rows)
    click.echo(f"\n{_COLUMNS}\n{INTERVALS}")


def _print_answers(answers: AnalogyScores) -> None:
    click.echo()
    print_table(
        ["Analogies", "Questions", "Covered", "Right by 3CosAdd", "Right by 3CosMul"],
        [
            [s.name, s.questions, s.covered, s.correct_add, s.correct_mul]
            for s in (*answers.sections, answers.total)
        ],
    )
