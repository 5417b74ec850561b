"""What `suggest --tune` gains on planted words, and what it loses on ratings against the best.

`python -m benchmarks.suggest TEXT...` trains the search's whole grid, so allow about six minutes
for each million tokens. With `--no-grid` it only runs the search.
"""

import argparse
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

import embedlab
from benchmarks.held_out import TEXTS, open_text, print_header, print_row
from benchmarks.measuring import timed
from embedlab.analysis.tuning.search import GRID, kinds
from embedlab.analysis.tuning.suggestion import Suggestion
from embedlab.corpus.corpus import Corpus
from embedlab.matrix.counts import count
from embedlab.methods.base import Method

LAMBDAS = (1e-4, 1e-3, 1e-2)


def rho(vectors: embedlab.Vectors) -> float:
    return embedlab.evaluate(vectors).weighted.value


def whole_grid(corpus: Corpus) -> dict[Method, float]:
    """The pair-weighted ρ of every method, window and size that the search tries, at three λ.

    The leading dimensions of an SVD do not depend on how many follow, so one solve serves all.
    """
    scores = {}
    for kind in kinds():
        windows, dims = (sorted({*GRID[name], getattr(kind, name)}) for name in GRID)
        for window in windows:
            counts, spectrum = count(corpus, kind(window=window).counting), None
            for smoothing, dim in product(LAMBDAS, reversed(dims)):
                method = kind(window=window, dim=dim, smoothing=smoothing)
                if dim == dims[-1]:
                    spectrum = method.solve(counts, spectrum)
                leading = replace(spectrum, values=spectrum.values[: method.svd_dim])
                scores[method] = rho(method.embed(counts, leading))
    return scores


def on_fresh_planting(found: Suggestion) -> list[str]:
    """From the defaults to the suggestion: the share found, the rank and the rank among sources."""
    if found.held_out is None:
        return ["", "", ""]
    before, after = (candidate.scores for candidate in found.held_out)
    return [
        f"{before.found:.3f} → {after.found:.3f}",
        f"{before.rank:.0f} → {after.rank:.0f}",
        f"{before.among_sources.rank:.0f} → {after.among_sources.rank:.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", help=TEXTS)
    parser.add_argument("--grid", action=argparse.BooleanOptionalAction, default=True)
    arguments = parser.parse_args()

    header = ["Text", "Suggested", "Seconds", "Found", "Rank", "Among sources", "ρ"]
    if arguments.grid:
        header += ["Best of the grid", "Its ρ", "Loss"]
    print_header(*header)
    losses = []
    for text in arguments.texts:
        corpus = open_text(text)
        found, seconds = timed(lambda: embedlab.suggest(corpus, tune="all"))  # noqa: B023
        start, suggested = (
            rho(embedlab.train(corpus, each)) for each in (found.start, found.method)
        )
        row: list[object] = [Path(text).name, found.spell(found.method), f"{seconds:.0f}"]
        row += [*on_fresh_planting(found), f"{start:.3f} → {suggested:.3f}"]
        if arguments.grid:
            grid = whole_grid(corpus)
            best = max(grid, key=grid.__getitem__)
            losses.append(grid[best] - suggested)
            row += [found.spell(best), grid[best], losses[-1]]
        print_row(row)
    if losses:
        print(f"\nLoss against the best: mean {np.mean(losses):.4f}, worst {max(losses):.4f}")


if __name__ == "__main__":
    main()
