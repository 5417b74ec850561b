"""The result of a contrast: a verdict for each word, and the evidence for a few."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from embedlab.analysis.contrast.distances import Distances
from embedlab.analysis.contrast.shuffles import LEVEL, SHUFFLES
from embedlab.analysis.contrast.sides import LEAST_UNITS, Sides
from embedlab.analysis.contrast.usage import Usage, usages
from embedlab.analysis.neighbours.evidence import as_one_line
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.fields.fields import NONE
from embedlab.errors import InputError
from embedlab.result import Result
from embedlab.wording import listed_in_quotes

COMMONEST = 100
EXPLAINED = 5
"""Of the words that differ, unless some are named."""


@dataclass(frozen=True)
class WordContrast:
    word: str
    distance: float
    """1 − the cosine of the word's mean context on the two sides."""
    z: float
    """How far the sides are apart, in standard deviations of what shuffled sides give."""
    p: float
    """The share of shuffles in which any word at all has so high a z."""
    common: bool
    """Whether it is among the `COMMONEST`."""
    seen: tuple[int, ...]
    neighbours: tuple[tuple[str, ...], ...]
    usages: tuple[Usage, ...] = ()

    @property
    def differs(self) -> bool:
        return self.p <= LEVEL


@dataclass(frozen=True, repr=False)
class Contrast(Result):
    sides: Sides
    words: tuple[WordContrast, ...]
    """The clearest first: those that were named, or else all with enough evidence."""
    tested: int
    cut: float
    """The z above which a word differs."""
    named: bool
    notices: tuple[str, ...]

    @property
    def groups(self) -> tuple[str, str]:
        return self.sides.names

    @property
    def sentence(self) -> str:
        if self.named:
            return " ".join(map(self._verdict, self.words))
        among = f"the {self.tested:,} words with enough evidence"
        if not (found := [each for each in self.words if each.differs]):
            return f"Between {self.sides}, each of {among} differs no more than chance."
        names, others = [w.word for w in found], [w.word for w in found if not w.common]
        sentence = (
            f"Between {self.sides}, {len(found):,} of {among} {'is' if len(found) == 1 else 'are'} "
            f"used differently: {listed_in_quotes(names, EXPLAINED)}."
        )
        if others and 2 * sum(each.common for each in found[:EXPLAINED]) > EXPLAINED:
            sentence += (
                " The commonest words show even a small change of style. Outside the top "
                f"{COMMONEST}, the clearest are {listed_in_quotes(others[:EXPLAINED])}."
            )
        return sentence

    @property
    def method(self) -> str:
        return (
            f"The {len(self.sides.labels):,} {self.sides.noun} were dealt to two sides at random "
            f"{SHUFFLES} times. A word's z says how far its contexts on the real sides are apart, "
            "in standard deviations of those deals, and p is the share of deals in which any of "
            f"the {self.tested:,} words reaches that z. A word differs at p ≤ {LEVEL}, which here "
            f"is z > {self.cut:.1f}."
        )

    def _verdict(self, word: WordContrast) -> str:
        figures = f"z = {word.z:.1f}, where chance gives up to {self.cut:.1f}; p = {word.p:.3f}"
        if word.differs:
            return f"“{word.word}” is used differently between {self.sides} ({figures})."
        return f"“{word.word}” differs no more than chance between {self.sides} ({figures})."

    def to_frame(self) -> pd.DataFrame:
        rows = [
            (w.word, w.differs, w.z, w.p, w.distance, *w.seen, *map(", ".join, w.neighbours))
            for w in self.words
        ]
        by_side = [f"{what} in {name}" for what in ("Seen", "Neighbours") for name in self.groups]
        return pd.DataFrame(rows, columns=["Word", "Differs", "z", "p", "Distance", *by_side])

    def to_json(self) -> dict[str, Any]:
        def by_side(values: Any) -> dict[str, Any]:
            return dict(zip(self.groups, values, strict=True))

        def entry(word: WordContrast) -> dict[str, Any]:
            figures = {
                name: getattr(word, name) for name in ("word", "distance", "z", "p", "differs")
            }
            figures |= {
                "seen": by_side(word.seen),
                "neighbours": by_side(map(list, word.neighbours)),
            }
            if word.usages:
                figures["contexts"] = by_side([c[0] for c in own.contexts] for own in word.usages)
                figures["lines"] = by_side(
                    [{"text": as_one_line(line), "source": line.citation} for line in own.lines]
                    for own in word.usages
                )
            return figures

        return {
            "by": self.sides.field,
            "groups": list(self.groups),
            "unit": self.sides.unit,
            "units": by_side(self.sides.sizes),
            "tested": self.tested,
            "cut": self.cut,
            "verdict": self.sentence,
            "notices": list(self.notices),
            "words": list(map(entry, self.words)),
        }


def contrast_of(
    corpus: Corpus, found: Distances, sides: Sides, window: int, named: tuple[str, ...]
) -> Contrast:
    if not len(found.rows):
        raise InputError(
            f"No word is seen in {LEAST_UNITS} {sides.noun} on each side, which is too little to "
            "tell a difference from chance. Choose larger sides, or use more text."
        )
    places = {found.words[row]: place for place, row in enumerate(found.rows.tolist())}
    wanted = dict.fromkeys(w if w in places else corpus.tokenizer.normalise(w) for w in named)
    untested = [_why_untested(corpus, sides, word, window) for word in wanted if word not in places]
    if named and len(untested) == len(wanted):
        raise InputError(" ".join(untested))
    p, words = found.null.p(found.z).tolist(), []
    for word, place in places.items():
        if word in wanted or not named:
            explained = named or (place < EXPLAINED and p[place] <= LEVEL)
            near = found.neighbours[place].tolist()
            words.append(
                WordContrast(
                    word,
                    float(found.distance[place]),
                    float(found.z[place]),
                    p[place],
                    bool(found.rows[place] < COMMONEST),
                    tuple(found.seen[place].tolist()),
                    tuple(tuple(found.words[row] for row in rows if row != NONE) for rows in near),
                    usages(corpus, sides, word, window) if explained else (),
                )
            )
    notices = (*untested, *sides.notices)
    return Contrast(sides, tuple(words), len(places), found.null.cut, bool(named), notices)


def _why_untested(corpus: Corpus, sides: Sides, word: str, window: int) -> str:
    if word not in corpus.words:
        return f"“{word}” is not in this text."
    first, second = (own.units for own in usages(corpus, sides, word, window))
    need = f"Each side needs {LEAST_UNITS}."
    if min(first, second) >= LEAST_UNITS:
        need = "Shuffled sides seldom have enough of it, or it is under the minimum count."
    return (
        f"There is too little of “{word}” to tell: it is in {first:,} {sides.noun} of "
        f"“{sides.names[0]}” and {second:,} of “{sides.names[1]}”. {need}"
    )
