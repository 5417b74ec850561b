"""The words that go with a word, ranked by logDice (Rychlý 2008).

    logDice(x, y) = 14 + log₂(2 f(x, y) / (f(x) + f(y)))

PMI divides by f(x) f(y), so it is highest for a word that was seen once. The sum in logDice is
never less than f(x), so a collocate must go with a good share of the word's occurrences.
"""

from dataclasses import dataclass

import numpy as np

from embedlab.analysis.entries.occurrences import NOTHING, REACH, Occurrences

LEAST_MEETINGS = 2

STRONG = 8
"""A rare word meets “the” and “of” twice by chance, with a logDice well below this."""

MEANING = (
    f"Collocates stand within {REACH} words of it at least twice. logDice is the strength of the "
    "tie: about 14 for two words that never part, and one less for half as many meetings."
)


@dataclass(frozen=True)
class Collocate:
    word: str
    count: int
    """How often it is seen in the whole text."""
    together: int
    """How often it stands near the word."""
    log_dice: float

    @property
    def is_strong(self) -> bool:
        return self.log_dice >= STRONG


def log_dice(together: np.ndarray, count: int, other_counts: np.ndarray) -> np.ndarray:
    return 14 + np.log2(2 * together / (count + other_counts))


def collocates(occurrences: Occurrences, top: int = 10) -> tuple[Collocate, ...]:
    """The strongest first. Of equal scores, the commoner word wins."""
    return tuple(collocates_by_row(occurrences, top).values())


def collocates_by_row(occurrences: Occurrences, top: int) -> dict[int, Collocate]:
    corpus, nearby = occurrences.corpus, occurrences.nearby()
    rows, together = np.unique(nearby[nearby != NOTHING], return_counts=True)
    counts = corpus.frequencies[rows]
    # One token between two occurrences is near both, but that is still a single meeting.
    often_enough = np.minimum(together, counts) >= LEAST_MEETINGS
    kept = often_enough & np.isin(rows, occurrences.rows, invert=True)
    rows, together, counts = rows[kept], together[kept], counts[kept]
    scores = log_dice(together, len(occurrences), counts)
    return {
        int(rows[n]): Collocate(
            corpus.words[rows[n]], int(counts[n]), int(together[n]), float(scores[n])
        )
        for n in np.argsort(-scores, kind="stable")[:top]
    }
