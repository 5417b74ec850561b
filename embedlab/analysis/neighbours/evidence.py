"""What two words have in common in the text: their shared contexts, and the lines behind those."""

import numpy as np

from embedlab.corpus.corpus import Corpus, Line, in_copies
from embedlab.errors import UnknownWord
from embedlab.matrix.counts import Counts
from embedlab.matrix.weighting import cells_of
from embedlab.methods.families.factorised import SvdMethod

NEARLY_ALL = 0.9
"""The share of a cosine that one passage must give, for two words to be near through it alone.

It is less than 1, since almost any two words also share a "the" somewhere else.
"""


def as_one_line(line: Line) -> str:
    return " ".join(f"{line.before}{line.word}{line.after}".split())


def row_of(counts: Counts, word: str) -> int:
    try:
        return counts.words.index(counts.tokenizer.normalise(word))
    except ValueError:
        raise UnknownWord(f"“{word}” is not in this text, so it has no contexts.") from None


def shares(counts: Counts, method: SvdMethod, first: int, second: int) -> dict[int, float]:
    """Each shared context's term in the cosine of two PPMI rows, largest first."""

    def unit_row(row: int) -> tuple[np.ndarray, np.ndarray]:
        cells = cells_of(counts, row, row + 1)
        weights = method.shifted_pmi(cells)
        positive = weights > 0
        return cells.contexts[positive], weights[positive] / np.linalg.norm(weights[positive])

    first_contexts, first_weights = unit_row(first)
    second_contexts, second_weights = unit_row(second)
    shared, in_first, in_second = np.intersect1d(
        first_contexts, second_contexts, assume_unique=True, return_indices=True
    )
    terms = first_weights[in_first] * second_weights[in_second]
    order = np.argsort(-terms, kind="stable")
    return dict(zip(shared[order].tolist(), terms[order].tolist(), strict=True))


class Surroundings:
    """Every occurrence of one word, with the contexts that it was counted with.

    `near` and `contexts` have a row for each of `positions`, and a column for each place in the
    window. They hold the context's position and its word, which is -1 outside the document.
    """

    def __init__(self, corpus: Corpus, row: int, window: int, vocabulary: int) -> None:
        self.corpus = corpus
        self.positions = np.flatnonzero(corpus.ids == row)
        steps = np.concatenate([np.arange(-window, 0), np.arange(1, window + 1)])
        if vocabulary == len(corpus.words):
            near = self.positions[:, None] + steps
        else:  # Words under the minimum count were taken out before the windows were laid.
            kept = np.flatnonzero(corpus.ids < vocabulary)
            places = np.searchsorted(kept, self.positions)[:, None] + steps
            in_text = (places >= 0) & (places < len(kept))
            near = np.where(in_text, kept.take(places, mode="clip"), -1)
        document = corpus.borders.searchsorted(self.positions, "right")[:, None]
        inside = (near >= corpus.borders[document - 1]) & (near < corpus.borders[document])
        self.near = near
        self.contexts = np.where(inside, corpus.ids.take(near, mode="clip"), -1)

    def with_any(self, contexts: list[int]) -> np.ndarray:
        """The positions at which the word has one of these contexts."""
        return self.positions[np.isin(self.contexts, contexts).any(axis=1)]

    def outside(self, start: int, stop: int) -> np.ndarray:
        """For each occurrence, whether it lies outside this stretch of the text."""
        return (self.positions < start) | (self.positions >= stop)

    def lines(self, context: int, most: int) -> list[Line]:
        """The source text around the word where it has this context, wide enough to show both."""
        hits = self.contexts == context
        lines = []
        for n in np.flatnonzero(hits.any(axis=1))[:most]:
            position = int(self.positions[n])
            reach = int(abs(self.near[n, hits[n]] - position).min())
            lines.append(self.corpus.context(position, max(8, reach + 3)))
        return lines


def is_one_passage(
    first: Surroundings, second: Surroundings, shared: dict[int, float], window: int
) -> bool:
    """Whether two words owe their `shares` to one stretch of text in which both stand."""
    rarer, commoner = sorted((first, second), key=lambda word: len(word.positions))
    if rarer.positions[0] == commoner.positions[0] or not shared:
        return False
    # The passage is where the rarer word meets the context that counts most.
    centre = rarer.with_any([max(shared, key=shared.__getitem__)])[0]
    places = rarer.positions[abs(rarer.positions - centre) <= 6 * window]
    borders = first.corpus.borders
    document = borders.searchsorted(centre, "right")
    # Two occurrences up to two windows apart see some of the same tokens.
    start = max(places[0] - 2 * window, borders[document - 1])
    stop = min(places[-1] + 2 * window + 1, borders[document])
    if commoner.outside(start, stop).all():
        return False
    elsewhere = np.concatenate(
        [
            word.contexts[word.outside(start, stop) & ~in_copies(word.corpus, word.positions)]
            for word in (rarer, commoner)
        ]
    )
    only_here = np.isin(list(shared), elsewhere, invert=True)
    return bool(np.average(only_here, weights=list(shared.values())) >= NEARLY_ALL)
