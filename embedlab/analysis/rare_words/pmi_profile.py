"""What a PMI formula does to rare words, before any SVD."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from embedlab.analysis.bands import BANDS, band_of
from embedlab.analysis.pipeline import Text, counts_task
from embedlab.jit import kernel
from embedlab.matrix.counts import Counts
from embedlab.matrix.weighting import cells_of, weigh
from embedlab.methods.families.factorised import SvdMethod
from embedlab.tasks.task import Task

STRONGEST = 10
"""How many contexts count as a word's strongest."""

STEP = 0.25
EDGES = np.arange(-6, 20 + STEP, STEP)
"""The histogram's bins, in nats. The two outer bins take whatever lies beyond them."""


@dataclass(frozen=True, eq=False)
class Profile:
    """Every array has a row for each frequency band."""

    words: np.ndarray
    histogram: np.ndarray
    """The observed cells of the band's words, by PMI."""
    mean: np.ndarray
    strongest: np.ndarray
    """How many strongest contexts the band's words have in all."""
    rarest: np.ndarray
    """How many of those are among the rarest words."""
    least: int
    """How often the rarest words were seen: once, unless a minimum count removed those."""
    measure: str
    """What the weights are called."""

    @property
    def rarest_share(self) -> np.ndarray:
        return self.rarest / np.maximum(self.strongest, 1)

    @property
    def rarest_words(self) -> str:
        return "words seen once" if self.least == 1 else f"words seen only {self.least} times"

    def to_frame(self) -> pd.DataFrame:
        frame = pd.DataFrame(
            {
                "Word seen": BANDS,
                "Words": self.words,
                "Mean PMI": self.mean,
                "Rarest among strongest contexts": self.rarest_share,
            }
        )
        return frame[self.words > 0].reset_index(drop=True)


def bias_sentence(plain: Profile, smoothed: Profile, name: str | None) -> str:
    """The rarest words against the commonest, and what the smoothing called `name` changes."""
    rare, frequent = np.flatnonzero(plain.words)[[0, -1]]
    bias = (
        f"PMI overrates rare words: it takes their chance meetings for a pattern. Without "
        f"smoothing, words seen {BANDS[rare]} have a mean {plain.measure} of "
        f"{plain.mean[rare]:z.1f}, against {plain.mean[frequent]:z.1f} for words seen "
        f"{BANDS[frequent]}. So {plain.rarest_words} make up {plain.rarest_share[frequent]:.0%} of "
        f"those common words' {STRONGEST} strongest contexts."
    )
    if name is None:
        return bias
    return (
        f"{bias} With {name}, the rare words' mean is {smoothed.mean[rare]:z.1f}, and they make up "
        f"{smoothed.rarest_share[frequent]:.0%} of those contexts."
    )


def profiles_table(profiles: Mapping[str, Profile]) -> pd.DataFrame:
    """Both measures in each band, with a column for each named profile."""
    first = next(iter(profiles.values()))
    measures = {
        f"Mean {first.measure}": [profile.mean for profile in profiles.values()],
        f"{first.rarest_words.capitalize()} in the top {STRONGEST}, %": [
            100 * profile.rarest_share for profile in profiles.values()
        ],
    }
    rows = [
        (measure, BANDS[band], *(column[band] for column in columns))
        for measure, columns in measures.items()
        for band in np.flatnonzero(first.words)
    ]
    return pd.DataFrame(rows, columns=["Measure", "For words seen", *profiles])


def measure_of(method: SvdMethod) -> str:
    return f"PMI − {method.shift:g}" if method.shift else "PMI"


def profile_task(text: Text, method: SvdMethod) -> Task[Profile]:
    return Task(profile, counts_task(text, method), method, pool="quick")


def profile(counts: Counts, method: SvdMethod) -> Profile:
    weights = weigh(counts, method.shifted_pmi)
    bands, least = band_of(counts.frequencies), int(counts.frequencies.min())
    histogram = np.zeros((len(BANDS), len(EDGES) - 1), np.int64)
    sums = np.zeros(len(BANDS))
    _tally(counts.indptr, weights, bands, histogram, sums)
    top = strongest_contexts(counts.indptr, counts.contexts, weights, STRONGEST)
    rarest = (top >= 0) & (counts.frequencies[top] == least)
    return Profile(
        words=np.bincount(bands, minlength=len(BANDS)),
        histogram=histogram,
        mean=sums / np.maximum(histogram.sum(axis=1), 1),
        strongest=np.bincount(bands, (top >= 0).sum(axis=1), len(BANDS)),
        rarest=np.bincount(bands, rarest.sum(axis=1), len(BANDS)),
        least=least,
        measure=measure_of(method),
    )


def top_contexts(counts: Counts, method: SvdMethod, row: int) -> dict[str, list[Any]]:
    """One word's contexts with the highest positive PMI and the counts behind them, as columns."""
    cells = cells_of(counts, row, row + 1)
    pmi = method.shifted_pmi(cells).astype(np.float32)
    best = np.argsort(-pmi, kind="stable")[: min(STRONGEST, np.count_nonzero(pmi > 0))]
    contexts = cells.contexts[best]
    return {
        "Context": [counts.words[context] for context in contexts],
        measure_of(method): pmi[best].tolist(),
        "Together": cells.counts[best].tolist(),
        "Context's total": counts.totals[contexts].tolist(),
        "Context seen": counts.frequencies[contexts].tolist(),
    }


@kernel()
def _tally(
    indptr: np.ndarray, pmi: np.ndarray, bands: np.ndarray, histogram: np.ndarray, sums: np.ndarray
) -> None:
    """Add each cell's PMI to the histogram and to the sum of its word's band."""
    for row, band in enumerate(bands):
        for value in pmi[indptr[row] : indptr[row + 1]]:
            column = int((value - EDGES[0]) / STEP)
            histogram[band, min(max(column, 0), len(EDGES) - 2)] += 1
            sums[band] += value


@kernel(allocates=True)
def strongest_contexts(
    indptr: np.ndarray, contexts: np.ndarray, weights: np.ndarray, top: int
) -> np.ndarray:
    """Each row's `top` contexts of highest positive weight, best first, padded with -1."""
    found = np.full((len(indptr) - 1, top), -1, np.int32)
    best = np.empty(top, weights.dtype)
    for row in range(len(found)):
        best[:] = 0
        for cell in range(indptr[row], indptr[row + 1]):
            place = top
            while place > 0 and weights[cell] > best[place - 1]:  # An insertion sort.
                place -= 1
                if place + 1 < top:
                    best[place + 1], found[row, place + 1] = best[place], found[row, place]
            if place < top:
                best[place], found[row, place] = weights[cell], contexts[cell]
    return found
