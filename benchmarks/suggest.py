"""What a λ chosen without ratings loses against a sweep's best: `python -m benchmarks.suggest`."""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

import embedlab
from benchmarks.held_out import TEXTS, open_text, print_header, print_row
from embedlab.analysis.running import run
from embedlab.analysis.suggestion import CONSTANT, suggesting
from embedlab.analysis.sweep import sweeping
from embedlab.analysis.tasks import Task
from embedlab.corpus.corpus import Corpus
from embedlab.evaluation.choosing import choose_sets
from embedlab.methods.dirichlet import LAMBDAS, Dirichlet

CONSTANTS = (0.0, Dirichlet.smoothing, CONSTANT)


def timed(tasks: Sequence[Task[Any]], store: embedlab.Store) -> tuple[list[Any], float]:
    start = time.process_time()
    return run(tasks, store), time.process_time() - start


def measure(corpus: Corpus) -> tuple[float, dict[float, float], float]:
    """The criterion's λ, every λ's pair-weighted ρ, and suggesting's share of a sweep's time."""
    sets = choose_sets(None, corpus.tokenizer.language)
    suggestion = suggesting(corpus, Dirichlet())
    sweep = sweeping(corpus, Dirichlet(), "smoothing", LAMBDAS, sets, "zero")
    with tempfile.TemporaryDirectory() as folder:
        store = embedlab.Store(folder)
        # Both need the counts and these solves, which therefore run once and count for both.
        _, shared = timed([need for task in suggestion.needs for need in task.needs], store)
        [found], suggesting_alone = timed([suggestion], store)
        scores, sweeping_alone = timed(list(sweep.values()), store)
    curve = {value: own.weighted.value for value, own in zip(sweep, scores, strict=True)}
    return found.peak, curve, (shared + suggesting_alone) / (shared + sweeping_alone)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", help=TEXTS)
    texts = parser.parse_args().texts
    measure(open_text(texts[0]).first(20_000))  # Load the kernels before any timing.

    losers = ("Loss: criterion", *(f"λ = {value:g}" for value in CONSTANTS))
    print_header("Text", "Best λ", "Its ρ", "Criterion's λ", *losers, "Time / sweep")
    losses = []
    for text in texts:
        peak, curve, share = measure(open_text(text))
        best = max(curve, key=curve.__getitem__)
        losses.append([curve[best] - curve[value] for value in (peak, *CONSTANTS)])
        found = (f"{best:.2g}", curve[best], f"{peak:g}")
        print_row([Path(text).name, *found, *_figures(losses[-1]), f"{share:.2f}"])
    for title, summary in (("Mean", np.mean), ("Worst", np.max)):
        print_row([title, "", "", "", *_figures(summary(losses, axis=0)), ""])
    print_row(["Within .01", "", "", "", *(np.array(losses) <= 0.01).sum(axis=0), ""])


def _figures(losses: Sequence[float]) -> list[str]:
    return [f"{loss:.4f}" for loss in losses]


if __name__ == "__main__":
    main()
