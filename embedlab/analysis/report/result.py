"""Everything that a report shows. `web/smoothing_report.py` makes the page from it."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from embedlab.analysis.map.result import Layout
from embedlab.analysis.report.lists import Ranking, Vocabulary
from embedlab.analysis.tuning.verdict import Verdict
from embedlab.result import Result


@dataclass(frozen=True, eq=False, repr=False)
class SmoothingStudy(Result):
    """The curves, the maps and the words' lists, for every step of λ."""

    subject: str
    """A sentence that names the method and the size of the text."""
    verdict: Verdict
    chosen: float
    """The λ at which the page opens."""
    vocabulary: Vocabulary
    layouts: dict[float, Layout]
    neighbours: tuple[tuple[Ranking, Ranking], ...]
    """For each step of λ, the lists without rare neighbours and those with them."""
    contexts: tuple[Ranking, ...]
    """For each step of λ, the strongest contexts."""
    previews: frozenset[float]
    """The values of λ whose vectors are approximations."""
    lines: tuple[tuple[str, ...], ...] | None
    """Lines of the text for each of `words`, if they were asked for."""
    named: tuple[str, ...]
    """The words that the user named, as they were typed."""

    @property
    def words(self) -> tuple[str, ...]:
        """The words that a reader can look up."""
        return self.layouts[0].words

    @property
    def own_words(self) -> dict[str, str | None]:
        """Each named word as the map spells it, or None if it has no vector."""
        forms = {}
        for typed, row in zip(self.named, self.vocabulary.named, strict=True):
            form = self.vocabulary.words[row] if row >= 0 else None
            forms[typed] = form if form in self.words else None
        return forms

    @property
    def notices(self) -> tuple[str, ...]:
        """What the user should know about the words that they named."""
        absent = [word for word, form in self.own_words.items() if form is None]
        if not absent:
            return ()
        return (f"These words have no vector, and are left out: {', '.join(absent)}.",)

    @property
    def sentence(self) -> str:
        """Which λ to use, in plain words."""
        return self.verdict.sentence

    def to_frame(self) -> pd.DataFrame:
        """A row for every point of the curves."""
        return self.verdict.to_frame()

    def to_json(self) -> dict[str, Any]:
        """The `verdict`, the advised `lambda` and the number of `words`."""
        return {"verdict": self.sentence, "lambda": self.verdict.advice, "words": len(self.words)}
