"""Settings chosen from the corpus alone, and what they gain on a fresh planting."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from embedlab.analysis.tuning.sweep import Sweep, planted_change, rated_change
from embedlab.evaluation.intervals import Interval
from embedlab.evaluation.planted_scores import ALL, AMONG_SOURCES, PlantedScores, rank_change
from embedlab.evaluation.scores import Scores
from embedlab.methods.base import LAMBDA_SETTING, Method
from embedlab.result import Result

if TYPE_CHECKING:
    import pandas as pd

CRITERION = "Typical rank of a planted word's source"


@dataclass(frozen=True, eq=False)
class Candidate:
    """A method, and how it did on one planting."""

    method: Method
    scores: PlantedScores

    def gain_over(self, other: "Candidate") -> Interval:
        return self.scores.main.minus(other.scores.main)

    def gain_among_sources_over(self, other: "Candidate") -> Interval:
        return self.scores.estimates[AMONG_SOURCES].minus(other.scores.estimates[AMONG_SOURCES])

    def beats(self, other: "Candidate") -> bool:
        """Better by more than noise, and not merely by preferring frequent words."""
        return self.gain_over(other).low > 0 and self.gain_among_sources_over(other).high >= 0


@dataclass(frozen=True, eq=False, repr=False)
class Suggestion(Result):
    """The settings that did best on planted words. `embedlab.suggest` gives one.

    Attributes
    ----------
    start : Method
        The method that the search began with.
    tuned : tuple of str
        The settings that were free to change.
    sweep : Sweep or None
        The sweep on planted words that decided λ, if λ was tuned.
    notices : tuple of str
        What the caller should know, such as that the method had no λ to tune.

    Examples
    --------
    >>> suggestion = embedlab.suggest("toy")
    >>> suggestion.smoothing
    0.001
    >>> suggestion.sentence
    'Try λ = 0.001, a common choice. This text is too small ...'
    """

    start: Method
    tuned: tuple[str, ...]
    tried: tuple[Candidate, ...] = ()
    """On the planting that chose. Of a sweep, only the values that were solved in full."""
    held_out: tuple[Candidate, Candidate] | None = None
    """The start and the suggested method on a fresh planting; None if they are the same."""
    rejected: tuple[Candidate, Candidate] | None = None
    """The start and its best rival on a fresh planting, if that did not bear the rival out."""
    sweep: Sweep | None = None
    ratings: tuple[Scores, Scores] | None = None
    """The start and the suggested method on human ratings, which had no say."""
    obstacle: str = ""
    """Why nothing could be tried, if so."""
    notices: tuple[str, ...] = ()

    @property
    def method(self) -> Method:
        """The suggested method with all its settings, ready for `train`."""
        return self.held_out[1].method if self.held_out else self.start

    @property
    def smoothing(self) -> float | None:
        """The suggested λ, or None for a method that has none."""
        return self.method.added_count

    @property
    def settings(self) -> dict[str, Any]:
        """The tuned settings, and any other that is not at the method's default."""
        return self._settings_of(self.method)

    @property
    def sentence(self) -> str:
        """What to use, and the evidence for it."""
        start = self.spell(self.start)
        if self.obstacle:
            return " ".join([*self.notices, f"Try {start}, a common choice.", self.obstacle])
        if self.held_out:
            advice = f"Use {self.spell(self.method)}."
            fresh = f"On a fresh planting, against {start}, {_change(*self.held_out)}."
        else:
            advice, fresh = f"Keep {start}.", ""
        parts = [*self.notices, advice, *self._about_lambda(), self._about_rivals(), fresh]
        return " ".join(part for part in parts if part)

    @property
    def ratings_gain(self) -> Interval | None:
        """The suggested method's gain in ρ over the start, if both were scored on ratings."""
        if self.ratings is None:
            return None
        before, after = (scores.main for scores in self.ratings)
        return after.minus(before) if before and after else None

    @property
    def ratings_disagree(self) -> bool:
        """Whether the suggested method is worse on ratings by more than noise."""
        return self.ratings_gain is not None and self.ratings_gain.verdict == "worse"

    @property
    def ratings_sentence(self) -> str | None:
        """What human ratings say of the suggestion, if there are any."""
        gain = self.ratings_gain
        if self.ratings is None or gain is None:
            return None
        change = rated_change(*self.ratings, gain)
        if self.ratings_disagree:
            return (
                f"The two measures disagree: on human ratings, {change}. Take the suggestion for "
                f"the neighbours of rare words. For the similarity of common words, keep "
                f"{self.spell(self.start)}."
            )
        view = "agree" if gain.verdict == "better" else "show no difference beyond noise"
        return f"Human ratings, which had no say in the choice, {view}: {change}."

    def spell(self, method: Method) -> str:
        """A method by its tuned settings."""
        rules = method.rules()
        parts = [rules[name].spell(getattr(method, name)) for name in self.tuned if name in rules]
        settings = ", ".join(parts)
        if "method" not in self.tuned:
            return settings
        return f"{method.title} with {settings}" if settings else method.title

    def to_frame(self) -> "pd.DataFrame":
        """Every candidate on the planting that chose, so the best of these scores is too good."""
        import pandas as pd

        rows = [
            (
                self.spell(candidate.method),
                candidate.scores.groups[ALL].shown_rank,
                candidate.scores.found,
                candidate.scores.among_sources.shown_rank,
                candidate.method == self.method,
            )
            for candidate in self.tried
        ]
        columns = ["Tried", "Rank", "Found", "Rank among sources", "Suggested"]
        return pd.DataFrame(rows, columns=columns)

    def to_json(self) -> dict[str, Any]:
        """What `embedlab suggest --json` prints."""
        fresh = None
        pair = self.held_out or self.rejected
        if pair:
            before, after = pair
            gain = asdict(rank_change(after.gain_over(before)))
            fresh = {"start": self._point(before), "winner": self._point(after), "gain": gain}
        return {
            **self._described(self.method),
            "verdict": self.sentence,
            "criterion": CRITERION,
            "points": [self._point(candidate) for candidate in self.tried],
            "held_out": fresh,
        }

    def _about_lambda(self) -> list[str]:
        """The sweep's finding: in full if λ alone was tuned, and otherwise in brief."""
        sweep = self.sweep
        if sweep is None:
            return []
        sentences = []
        if sweep.recommendation.helps:
            sentences.append(sweep.plateau_sentence)
        elif sweep.value_to_use != sweep.chosen:
            sentences.append(f"{sweep.rule.spell(sweep.chosen)} is worse than no smoothing.")
        if self.tuned == (LAMBDA_SETTING,):
            sentences.append(sweep.sentence)
        elif not sweep.recommendation.helps:
            sentences.append("With these settings, no λ helps by more than noise.")
        return sentences

    def _about_rivals(self) -> str:
        """Why no setting but λ was changed, if that is so."""
        if self.rejected:
            start, rival = self.rejected
            flaw = "within noise" if rival.gain_over(start).low <= 0 else "a loss among sources"
            return (
                f"The best rival was {self.spell(rival.method)}, but on a fresh planting "
                f"{_change(start, rival)}: {flaw}."
            )
        if self.held_out or self.tuned == (LAMBDA_SETTING,):
            return ""
        return (
            f"Of the {len(self.tried) - 1} others that were tried, none finds planted words "
            "better by more than noise without losing among sources."
        )

    def _settings_of(self, method: Method) -> dict[str, Any]:
        tuned = {name: getattr(method, name) for name in self.tuned if name in method.rules()}
        return tuned | method.changed()

    def _described(self, method: Method) -> dict[str, Any]:
        settings = self._settings_of(method)
        return {"lambda": method.added_count, "method": method.name, "settings": settings}

    def _point(self, candidate: Candidate) -> dict[str, Any]:
        scores = candidate.scores
        return {**self._described(candidate.method), "criterion": scores.rank, **scores.to_json()}


def _change(before: Candidate, after: Candidate) -> str:
    return planted_change(before.scores, after.scores, after.gain_over(before))
