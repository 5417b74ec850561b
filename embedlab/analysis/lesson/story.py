"""Smoothing on a short story, counted without the kernels, which a fresh machine must compile."""

from functools import cache

import numpy as np
import pandas as pd

from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.matrix.pmi import Cells, dirichlet_pmi
from embedlab.resources import SAMPLE_DATA

WINDOW = 2


@cache
def _counted() -> tuple[np.ndarray, np.ndarray, Cells]:
    """The story's words, how often each is seen, and the pairs that meet."""
    tokens = Tokenizer().tokens((SAMPLE_DATA / "toy.txt").read_text(encoding="utf-8"))
    words, ids, seen = np.unique(tokens, return_inverse=True, return_counts=True)
    counts = np.zeros((len(words), len(words)))
    for distance in range(1, WINDOW + 1):
        np.add.at(counts, (ids[:-distance], ids[distance:]), 1)
    return words, seen, Cells.observed(counts + counts.T)


def strongest_pairs(smoothing: float, top: int = 6) -> pd.DataFrame:
    words, seen, cells = _counted()
    pmi = np.where(cells.words < cells.contexts, dirichlet_pmi(cells, smoothing), -np.inf)
    best = np.argsort(-pmi.round(9), kind="stable")[:top]
    pairs = list(zip(cells.words[best], cells.contexts[best], strict=True))
    return pd.DataFrame(
        {
            "Pair of words": [f"{words[a]}, {words[b]}" for a, b in pairs],
            "Each is seen": [f"{seen[a]}×, {seen[b]}×" for a, b in pairs],
            "Together": cells.counts[best].astype(int),
            "Strength (PMI)": pmi[best],
        }
    )
