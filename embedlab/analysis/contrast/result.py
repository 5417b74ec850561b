"""The result of a contrast: a verdict for each word, and the evidence for a few."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from embedlab.analysis.contrast.permutations import LEVEL, SHUFFLES
from embedlab.analysis.contrast.sides import Sides
from embedlab.analysis.contrast.usage import Usage
from embedlab.result import Result
from embedlab.wording import listed_in_quotes

COMMONEST = 100
EXPLAINED = 5
"""Of the words that differ, unless some are named."""


@dataclass(frozen=True)
class WordContrast:
    """One word between the two sides. A pair has the first side first.

    Attributes
    ----------
    word : str
    distance : float
        1 − the cosine of its mean context on the two sides. Chance makes it larger for a rare word.
    change : float
        The size of the change: how far its contexts moved beyond what chance gives, from 0 up.
    z : float
        How far the sides are apart, in standard deviations of what shuffled sides give.
    p : float
        The share of shuffles in which any word at all has so high a z. Use it for a word that you
        picked from the list.
    p_alone : float
        The share in which this word has. Use it for a word that you chose before seeing results.
    differs : bool
        Whether `p` is at most 0.05.
    common : bool
        Whether it is among the 100 commonest words.
    seen : tuple of int
    neighbours : tuple of tuple of str
    usages : tuple of Usage
        Its collocates, lines and users; only for a named word and the first five that differ.

    Examples
    --------
    >>> net = embedlab.contrast("toy:harbour", by="year").words[0]
    >>> net.word, net.differs, net.seen
    ('net', True, (16, 14))
    """

    word: str
    distance: float
    change: float
    z: float
    p: float
    p_alone: float
    common: bool
    seen: tuple[int, ...]
    neighbours: tuple[tuple[str, ...], ...]
    usages: tuple[Usage, ...] = ()

    @property
    def differs(self) -> bool:
        return self.p <= LEVEL


@dataclass(frozen=True, repr=False)
class Contrast(Result):
    """Which words are used differently in two groups of documents.

    Attributes
    ----------
    groups : tuple of str
        The two sides, as `Corpus.where` takes them.
    words : tuple of WordContrast
        Those that were named, or else all with enough evidence. Those that differ come first, the
        largest change at the top.
    tested : int
        The number of words with enough evidence.
    cut : float
        The z above which a word differs.
    notices : tuple of str
        What was left out, and what may mislead.

    Examples
    --------
    >>> contrast = embedlab.contrast("toy:harbour", by="year")
    >>> contrast.groups
    ('1951:1963', '2001:2013')
    """

    sides: Sides
    words: tuple[WordContrast, ...]
    tested: int
    cut: float
    named: bool
    notices: tuple[str, ...]
    hide_common: bool = False

    @property
    def groups(self) -> tuple[str, str]:
        """The names of the two sides, as `where` takes them."""
        return self.sides.names

    @property
    def sentence(self) -> str:
        if self.named:
            return " ".join(map(self._verdict, self.words))
        among = f"the {len(self.words):,} words with enough evidence"
        if self.hide_common:
            among += f" outside the {COMMONEST} commonest"
        found = [each.word for each in self.words if each.differs]
        if not found:
            return f"Between {self.sides}, each of {among} differs no more than chance."
        names = listed_in_quotes(found[:EXPLAINED])
        if len(found) == 1:
            return f"Between {self.sides}, 1 of {among} is used differently: {names}."
        return (
            f"Between {self.sides}, {len(found):,} of {among} are used differently. "
            f"The largest changes are in {names}."
        )

    @property
    def method(self) -> str:
        """What the figures mean."""
        return (
            f"The {len(self.sides.labels):,} {self.sides.noun} were shuffled between the sides "
            f"{SHUFFLES} times, to see what chance gives. Change is how far a word's contexts "
            "moved beyond that, and z how far they are apart in standard deviations of the "
            f"shuffles. p allows for testing all {self.tested:,} words, so use it for a word that "
            f"you pick from the list: it differs at p ≤ {LEVEL}, which here is z > {self.cut:.1f}. "
            "p alone does not, and is right only for a word that you chose beforehand."
        )

    def _verdict(self, word: WordContrast) -> str:
        alone = f"p = {word.p_alone:.3f} for this word alone"
        corrected = f"p = {word.p:.3f} allowing for all {self.tested:,} words"
        both = f"between {self.sides} ({alone}; {corrected})"
        if word.differs:
            verdict = f"is used differently {both}."
        elif word.p_alone <= LEVEL:
            verdict = (
                f"differs between {self.sides} if you chose it before seeing any results "
                f"({alone}). If you picked it from the list, it differs no more than chance "
                f"({corrected})."
            )
        else:
            return f"“{word.word}” differs no more than chance {both}."
        return " ".join([f"“{word.word}” {verdict}", *self._main_users(word)])

    def _main_users(self, word: WordContrast) -> list[str]:
        return [
            f"In “{name}”, {usage.main_user.seen:,} of its {usage.seen:,} uses are from one "
            f"{self.sides.uses_by or 'document'}, “{usage.main_user.name}”."
            for name, usage in zip(self.groups, word.usages, strict=True)
            if usage.main_user
        ]

    def to_frame(self) -> pd.DataFrame:
        """A row for each of the `words`."""
        figures = ["Word", "Differs", "Change", "z", "p", "p alone", "Distance"]
        by_side = [f"{what} in {name}" for what in ("Seen", "Neighbours") for name in self.groups]
        rows = [
            (
                *(word.word, word.differs, word.change, word.z, word.p, word.p_alone),
                *(word.distance, *word.seen, *map(", ".join, word.neighbours)),
            )
            for word in self.words
        ]
        return pd.DataFrame(rows, columns=[*figures, *by_side])

    def to_json(self) -> dict[str, Any]:
        """What `embedlab contrast --json` prints."""
        return {
            "by": self.sides.field,
            "groups": list(self.groups),
            "unit": self.sides.unit,
            "units": self._by_side(self.sides.sizes),
            "uses_by": self.sides.uses_by,
            "tested": self.tested,
            "cut": self.cut,
            "verdict": self.sentence,
            "notices": list(self.notices),
            "words": [self._word_to_json(word) for word in self.words],
        }

    def _word_to_json(self, word: WordContrast) -> dict[str, Any]:
        names = ("word", "distance", "change", "z", "p", "p_alone", "differs")
        found = {name: getattr(word, name) for name in names}
        found["seen"] = self._by_side(word.seen)
        found["neighbours"] = self._by_side(map(list, word.neighbours))
        usages = [_usage_to_json(usage) for usage in word.usages]
        for name in usages[0] if usages else ():
            found[name] = self._by_side(usage[name] for usage in usages)
        return found

    def _by_side(self, values: Iterable[Any]) -> dict[str, Any]:
        return dict(zip(self.groups, values, strict=True))


def _usage_to_json(usage: Usage) -> dict[str, Any]:
    return {
        "contexts": [each.word for each in usage.collocates],
        "collocates": [
            {"word": each.word, "together": each.together, "log_dice": each.log_dice}
            for each in usage.collocates
        ],
        "uses": dict(usage.by_unit),
        "lines": [
            {"text": f"{line.before}{line.word}{line.after}", "source": line.citation}
            for line in usage.lines
        ],
    }
