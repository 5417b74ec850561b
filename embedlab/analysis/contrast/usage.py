"""What sets a word's use on one side apart: its contexts there, and lines with them."""

from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from embedlab.analysis.contrast.distances import Occurrences
from embedlab.analysis.contrast.sides import Sides
from embedlab.corpus.corpus import Corpus, Line
from embedlab.corpus.fields.fields import NONE

CONTEXTS = 8
LINES = 4


@dataclass(frozen=True)
class Usage:
    """One word on one side."""

    seen: int
    units: int
    contexts: tuple[tuple[str, int, int], ...]
    """Each context, with the units in which it stands near the word here and on the other side."""
    lines: tuple[Line, ...]


def usages(corpus: Corpus, sides: Sides, word: str, window: int) -> tuple[Usage, Usage]:
    positions = np.flatnonzero(corpus.ids == corpus.words.index(word))
    found = Occurrences(corpus, positions, sides, window)
    inside = found.contexts != NONE
    # A context counts once in a unit, so that one speech cannot make it typical.
    pairs = np.unique((found.units[:, None] * len(corpus.words) + found.contexts)[inside])
    units, contexts = np.divmod(pairs, len(corpus.words))
    tally = np.array(
        [
            np.bincount(contexts[sides.labels[units] == n], minlength=len(corpus.words))
            for n in (0, 1)
        ]
    )

    def on(side: int) -> Usage:
        here, there = tally[side], tally[1 - side]
        keyness = _keyness(here, there)
        best = [
            c for c in np.argsort(-keyness, kind="stable")[:CONTEXTS].tolist() if keyness[c] > 0
        ]
        own = np.flatnonzero(found.labels == side)
        typical = own[np.argsort(-np.isin(found.contexts[own], best).sum(axis=1), kind="stable")]
        one_a_unit = np.sort(np.unique(found.units[typical], return_index=True)[1])
        return Usage(
            seen=len(own),
            units=len(one_a_unit),
            contexts=tuple((corpus.words[c], int(here[c]), int(there[c])) for c in best),
            lines=tuple(
                corpus.context(int(position), max(10, window))
                for position in found.positions[typical[one_a_unit[:LINES]]]
            ),
        )

    return on(0), on(1)


def _keyness(here: np.ndarray, there: np.ndarray) -> np.ndarray:
    """Dunning's log-likelihood ratio, for contexts in two units or more that lean this way."""
    share = (here.sum() + 0.5) / (here.sum() + there.sum() + 1)
    both = np.maximum(here + there, 1)
    ratio = xlogy(here, here / (both * share)) + xlogy(there, there / (both * (1 - share)))
    return np.where((here > share * both) & (here > 1), 2 * ratio, 0)
