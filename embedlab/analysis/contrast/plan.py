"""The plan of a contrast: train once, test every word, and then gather the evidence for a few."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from embedlab.analysis.contrast.distances import Distances, measure_distances
from embedlab.analysis.contrast.permutations import LEVEL, SHUFFLES
from embedlab.analysis.contrast.result import COMMONEST, EXPLAINED, Contrast, WordContrast
from embedlab.analysis.contrast.sides import LEAST_UNITS, Sides
from embedlab.analysis.contrast.usage import UsageFinder
from embedlab.analysis.pipeline import counts_task, vectors_task
from embedlab.analysis.training import MethodPlan
from embedlab.corpus.corpus import Corpus, without_copies
from embedlab.corpus.fields.fields import NONE
from embedlab.errors import InputError
from embedlab.message import Flag, Message
from embedlab.methods.baselines import weighting_of
from embedlab.tasks.call import Call
from embedlab.tasks.task import Task
from embedlab.works import KHODAK_2018, RYCHLY_2008, WESTFALL_1993


@dataclass(frozen=True, eq=False)
class ContrastPlan(MethodPlan[Contrast]):
    sides: Sides
    words: tuple[str, ...] = ()
    hide_common: bool = False

    trainings = 3

    def __post_init__(self) -> None:
        if self.words and self.hide_common:
            raise InputError(
                Message(
                    "Named words are always shown, so none can be hidden. Leave out ",
                    Flag("--hide-common"),
                    ", or name no word.",
                )
            )

    @cached_property
    def distances(self) -> Task[Distances]:
        """The long part of the work, which is the same whichever words are asked about."""
        text, method = self.selection.without_copies().text, self.method
        counts, vectors = counts_task(text, weighting_of(method)), vectors_task(text, method)
        return Task(measure_distances, text, counts, vectors, self.sides, method.window)

    @property
    def tasks(self) -> list[Task[Any]]:
        inputs = (self.selection.without_copies().text, self.distances, *self._asked)
        # Never stored: two corpora with the same tokens have one digest, but lines of their own.
        return [Task(_contrast, *inputs, kept=False)]

    def result_in(self, corpus: Corpus, distances: Distances) -> Contrast:
        """For a page, which has the corpus at hand and waits only for the `distances`."""
        distinct = corpus if self.selection.is_copy is None else without_copies(corpus)
        return _contrast(distinct, distances, *self._asked).made_by(self.provenance)

    @property
    def _asked(self) -> tuple[Sides, tuple[str, ...], bool]:
        return self.sides, self.words, self.hide_common

    @property
    def calls(self) -> list[Call]:
        options = {
            "by": self.sides.field,
            "groups": self.sides.names,
            "unit": self.sides.unit,
            "words": self.words,
            "hide_common": self.hide_common or None,
        }
        return [Call("contrast", self.method, options)]

    @property
    def procedure(self) -> list[str]:
        sides, (first, second) = self.sides, self.sides.sizes
        copies = "" if self.selection.is_copy is None else ", with copies counted once"
        return [
            *super().procedure,
            Message(
                f"By “{sides.field}”, we contrasted {sides}, which have {first:,} and {second:,} "
                f"{sides.noun}{copies}. In each of those, a word's vector was the weighted mean "
                "of its contexts' vectors (after ",
                KHODAK_2018,
                ").",
            ),
            Message(
                f"For each word in at least {LEAST_UNITS} on each side, the studentised distance "
                "between the sides' means, less the drift of the whole text, was standardised by "
                f"{SHUFFLES} permutations of the labels (seed 0), and tested against the largest "
                "value of any word (",
                WESTFALL_1993,
                f"), at a family-wise level of {LEVEL}.",
            ),
            Message(
                "The words that differ were ranked by how far their distance exceeds that of "
                f"{1 - LEVEL:.0%} of the permutations, relative to the length of their mean "
                "vector, and each side's collocates by logDice (",
                RYCHLY_2008,
                ").",
            ),
        ]


def _contrast(
    corpus: Corpus, found: Distances, sides: Sides, named: tuple[str, ...], hide_common: bool
) -> Contrast:
    if not len(found.rows):
        raise InputError(
            f"No word is seen in {LEAST_UNITS} {sides.noun} on each side, which is too little to "
            "tell a difference from chance. Choose larger sides, or use more text."
        )
    finder = UsageFinder(corpus, sides)
    places = {found.words[row]: place for place, row in enumerate(found.rows.tolist())}
    wanted = dict.fromkeys(w if w in places else corpus.tokenizer.normalise(w) for w in named)
    untested = [_why_untested(corpus, sides, finder, w) for w in wanted if w not in places]
    if named and len(untested) == len(wanted):
        raise InputError(" ".join(untested))

    p_values = found.null.p(found.z).tolist()
    words: list[WordContrast] = []
    for word, place in places.items():
        is_common = bool(found.rows[place] < COMMONEST)
        if (named and word not in wanted) or (hide_common and is_common):
            continue
        is_explained = named or (len(words) < EXPLAINED and p_values[place] <= LEVEL)
        neighbours = tuple(
            tuple(found.words[row] for row in rows if row != NONE)
            for rows in found.neighbours[place].tolist()
        )
        words.append(
            WordContrast(
                word=word,
                distance=float(found.distance[place]),
                change=float(found.change[place]),
                z=float(found.z[place]),
                p=p_values[place],
                p_alone=float(found.p_alone[place]),
                common=is_common,
                seen=tuple(found.seen[place].tolist()),
                neighbours=neighbours,
                usages=finder.usages(word) if is_explained else (),
            )
        )
    if not words:
        raise InputError(
            Message(
                f"Every word with enough evidence is among the {COMMONEST} commonest, so do not "
                "hide those (",
                Flag("--hide-common"),
                ").",
            )
        )
    notices = (*untested, *sides.notices)
    return Contrast(
        sides, tuple(words), len(places), found.null.cut, bool(named), notices, hide_common
    )


def _why_untested(corpus: Corpus, sides: Sides, finder: UsageFinder, word: str) -> str:
    if word not in corpus.words:
        return f"“{word}” is not in this text."
    first, second = finder.units(word)
    need = f"Each side needs {LEAST_UNITS}."
    if min(first, second) >= LEAST_UNITS:
        need = "Shuffled sides seldom have enough of it, or it is under the minimum count."
    return (
        f"There is too little of “{word}” to tell: it is in {first:,} {sides.noun} of "
        f"“{sides.names[0]}” and {second:,} of “{sides.names[1]}”. {need}"
    )
