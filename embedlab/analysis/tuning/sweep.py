"""One setting, usually λ, scored at many values: on human ratings, or on planted words.

The sentence, the band of the chart and the tables all take their intervals from `Sweep.gain`.
Whatever advises a λ, be it the sweep, `suggest` or the app, goes by `Sweep.recommendation`.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from embedlab.analysis.tuning.recommendation import (
    Curve,
    Recommendation,
    find_peak,
    find_plateau,
)
from embedlab.errors import InputError
from embedlab.evaluation.intervals import Band, Estimate, Interval
from embedlab.evaluation.planted_scores import ALL, AMONG_SOURCES, PlantedScores, rank_change
from embedlab.evaluation.scores import WEIGHTED, Scores
from embedlab.methods.base import Method
from embedlab.result import Result
from embedlab.settings import Rule

if TYPE_CHECKING:
    import pandas as pd

Point: TypeAlias = Scores | PlantedScores

BAND = (
    "Intervals are 95%, from 1,000 resamples of the rated pairs or of the planted words. They hold "
    "for all the values of a sweep at once, so picking the best value does not inflate them. They "
    "do not cover the choice of text."
)
PREVIEW = "A preview is a quick estimate from the exact results at the two nearest powers of ten."

_CHANGE_COLUMNS = ("Change", "Change low", "Change high")


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Result):
    """The scores of a method at many values of one setting. `embedlab.sweep` gives one.

    Attributes
    ----------
    method : Method
        The method. Its own value of the setting is the *chosen* one.
    setting : str
        The name of the setting that was varied.
    planted : bool
        Whether the measure is the planted-word test, and not ratings.

    Examples
    --------
    >>> sweep = embedlab.sweep("toy", embedlab.Dirichlet(dim=20), values=[0, 0.01], pairs="MEN")
    >>> sweep.values
    (0.0, 0.01)
    >>> sweep.recommended in sweep.values
    True
    >>> sweep.to_frame().columns[:3].tolist()
    ['λ', 'MEN', 'Plain mean']
    """

    method: Method
    setting: str
    planted: bool
    first_pass: Mapping[float, Any]
    """It alone decides the peak and the band's width, so neither moves with the chosen value."""
    converged: Mapping[float, Any]
    """The scores of full solves, which replace those of the first pass."""
    between_anchors: frozenset[float]
    """The values that the first pass only previews."""
    whole: bool
    """False while values of the first pass are still to come."""
    final: bool = False
    """Whether the values that are to be converged are, too."""
    memo: dict[Any, Any] = field(default_factory=dict)
    """What has been worked out from the first pass. Sweeps of one first pass may share it."""

    def with_converged(self, converged: Mapping[float, Point | None]) -> Self:
        """The sweep with these full solves. None stands for a score that is still to come."""
        found = {value: point for value, point in converged.items() if point}
        return replace(self, converged=found, final=self.whole and len(found) == len(converged))

    @property
    def title(self) -> str:
        """What the measure is about."""
        return "Rare words" if self.planted else "Human ratings"

    @property
    def chosen(self) -> float:
        """The method's own value of the setting."""
        return getattr(self.method, self.setting)

    @property
    def rule(self) -> Rule:
        """The setting's range, label and grid."""
        return self.method.rules()[self.setting]

    @property
    def reference(self) -> float:
        """The value that the others are measured against: λ = 0, or another setting's default."""
        return self.rule.reference

    @property
    def values(self) -> tuple[float, ...]:
        """The values that were tried, in ascending order."""
        return tuple(self.first_pass)

    @property
    def scores(self) -> tuple[Any, ...]:
        """At each value, `Scores` or `PlantedScores`."""
        return tuple(self.at(value) for value in self.values)

    @property
    def previews(self) -> frozenset[float]:
        """The values whose scores are approximations from the solves on either side."""
        return self.between_anchors - set(self.converged)

    @property
    def main(self) -> str:
        """The name of the score that the verdict goes by."""
        return ALL if self.planted else WEIGHTED

    def at(self, value: float) -> Any:
        """The scores at one value, or None if it was not tried."""
        return self.converged.get(value) or self.first_pass.get(value)

    def curve(self, name: str = "") -> Curve:
        """One score along the setting: a test set, a mean or a group of planted words."""
        return _curve({value: self.at(value) for value in self.values}, name or self.main)

    def gain(self, value: float, name: str = "") -> Interval | None:
        """A value's difference from the reference, with the interval that holds for all values."""
        name = name or self.main
        band, point = self._band(name), self.at(value)
        estimate = point.estimates[name] if point else None
        return band.at(estimate) if band and estimate else None

    @property
    def peak(self) -> float:
        """The value at the top of the curve, once its noise is averaged out."""
        if "peak" not in self.memo:
            curve = _curve(self.first_pass, self.main)
            if not curve:
                raise InputError(
                    "No test set has enough pairs whose words are both in this text, so nothing "
                    "can be scored. Use more text, ratings in its language, or planted words."
                )
            self.memo["peak"] = find_peak(curve, self.rule.logarithmic)
        return self.memo["peak"]

    @cached_property
    def recommendation(self) -> Recommendation:
        """The best value, the run of values that are as good, and whether it `helps`."""
        gain = self.gain(self.peak)
        value = self.reference if gain and gain.value <= 0 else self.peak
        if ("plateau", value) not in self.memo:
            self.memo["plateau", value] = find_plateau(_curve(self.first_pass, self.main), value)
        return Recommendation(value, self.memo["plateau", value], self.gain(value))

    @property
    def recommended(self) -> float:
        """The best value. `sentence` says whether its gain is more than noise."""
        return self.recommendation.value

    @property
    def value_to_use(self) -> float:
        """The best value if it helps. Otherwise the chosen one stays, unless it does harm."""
        if self.recommendation.helps:
            return self.recommended
        gain = self.gain(self.chosen)
        return self.reference if gain and gain.verdict == "worse" else self.chosen

    @property
    def subject(self) -> str:
        """What a sentence calls the act of changing the setting, such as “Smoothing”."""
        return self.rule.subject or f"Changing the {self.rule.name}"

    def summary(self, value: float, name: str = "") -> str:
        """What a value gives against the reference, with no intervals, for a newcomer."""
        before, after = self.at(self.reference), self.at(value)
        at, reference = self.rule.spell(value), self.rule.spell(self.reference)
        if self.planted:
            share = f"{before.found:.0%}"
            against = "as" if share == f"{after.found:.0%}" else f"against {share}"
            return (
                f"At {at}, the true meaning is found in the top ten for {after.found:.0%} of the "
                f"planted words, {against} at {reference}. Its typical rank goes "
                f"from {before.rank:.0f} to {after.rank:.0f}."
            )
        name = name or self.main
        return (
            f"At {at}, the {name.lower()} of ρ is {after.figures[name]:.3f}, against "
            f"{before.figures[name]:.3f} at {reference}."
        )

    def change(self, value: float) -> str:
        """What going from the reference to a value does, for the middle of a sentence."""
        before, after, gain = self.at(self.reference), self.at(value), self.gain(value)
        assert gain is not None
        if self.planted:
            return planted_change(before, after, gain)
        return rated_change(before, after, gain)

    def explanation(self, value: float) -> str | None:
        """How a value helps planted words, if it is not by ranking frequent words better."""
        if not self.planted:
            return None
        gain, control = self.gain(value), self.gain(value, AMONG_SOURCES)
        if not (gain and control) or gain.verdict != "better" or control.verdict == "better":
            return None
        order = "gets worse" if control.verdict == "worse" else "is no better"
        return (
            f"{self.subject} does this by keeping other rare words out of the lists: the order of "
            f"the frequent words {order}."
        )

    @property
    def sentence(self) -> str:
        """Whether the setting helps here, and by how much."""
        best = self.recommendation
        what = "rare words" if self.planted else "on human ratings"
        value, reference = self.rule.spell(best.value), self.rule.spell(self.reference)
        if best.gain is None:
            return f"The scores peak near {value}; without {reference}, no gain can be measured."
        if best.value == self.reference:
            return (
                f"{self.subject} does not help {what} here: nothing does better than {reference}."
            )
        change = f"from {reference} to {value}, {self.change(best.value)}"
        if not best.helps:
            return f"{self.subject} helps {what} no more than noise here: at best, {change}."
        finding = f"{self.subject} helps {what} here: {change}."
        explanation = self.explanation(best.value)
        return f"{finding} {explanation}" if explanation else finding

    def verdict(self) -> str:
        """Say whether the setting helps here.

        Returns
        -------
        str
            The same as `sentence`.

        Examples
        --------
        >>> sweep = embedlab.sweep("toy", embedlab.Dirichlet(dim=20), values=[0, 0.01])
        >>> sweep.verdict()
        'Smoothing ... on human ratings ...'
        """
        return self.sentence

    @property
    def has_plateau(self) -> bool:
        """Whether any other value is as good as the best."""
        low, high = self.recommendation.plateau
        return low != high

    @property
    def plateau_sentence(self) -> str:
        """Which other values are as good as the best."""
        low, high = map(self.rule.figure, self.recommendation.plateau)
        if not self.has_plateau:
            best = self.rule.spell(self.recommended)
            return f"The values on either side of {best} are worse by more than noise."
        return f"Anything from {low} to {high} is as good."

    def to_frame(self) -> "pd.DataFrame":
        """A row for each value: its scores, and its change from the reference with the interval."""
        import pandas as pd

        rows = []
        for value, point in zip(self.values, self.scores, strict=True):
            gain = self._shown_gain(value) or (None, None, None)
            change = dict(zip(_CHANGE_COLUMNS, gain, strict=True))
            preview = {"Preview": value in self.previews}
            rows.append({self.rule.label: value, **point.figures, **change, **preview})
        return pd.DataFrame(rows).astype(dict.fromkeys(_CHANGE_COLUMNS, float))

    def to_json(self) -> dict[str, Any]:
        """What `embedlab sweep --json` prints."""
        best, key = self.recommendation, self.rule.alias or self.setting
        gain = self._shown_gain(best.value)
        return {
            "measure": "planted" if self.planted else "ratings",
            "recommended": best.value,
            "plateau": best.plateau,
            "gain": asdict(gain) if gain else None,
            "helps": best.helps,
            "verdict": self.sentence,
            "points": [
                {key: value, **point.to_json(), "preview": value in self.previews}
                for value, point in zip(self.values, self.scores, strict=True)
            ],
        }

    def _band(self, name: str) -> Band | None:
        """None while the reference has no score."""
        if ("band", name) not in self.memo:
            curve = _curve(self.first_pass, name)
            if self.reference not in curve:
                return None
            self.memo["band", name] = Band.around(list(curve.values()), curve[self.reference])
        return self.memo["band", name]

    def _shown_gain(self, value: float) -> Interval | None:
        """In ρ, or for planted words as the share by which the rank changes."""
        gain = self.gain(value)
        return rank_change(gain) if gain and self.planted else gain


def planted_change(before: PlantedScores, after: PlantedScores, gain: Interval) -> str:
    """From one score on planted words to another, for the middle of a sentence."""
    share = rank_change(gain)
    return (
        f"the share of planted words found goes from {before.found:.0%} to {after.found:.0%}, and "
        f"the source's typical rank from {before.rank:.0f} to {after.rank:.0f} "
        f"({share.value:+z.1%}; 95% interval {share.low:+z.1%} to {share.high:+z.1%}), or from "
        f"{before.among_sources.rank:.0f} to {after.among_sources.rank:.0f} among frequent words"
    )


def rated_change(before: Scores, after: Scores, gain: Interval) -> str:
    """From one score on ratings to another, for the middle of a sentence."""
    return (
        f"the weighted mean of ρ goes from {before.figures[WEIGHTED]:.3f} to "
        f"{after.figures[WEIGHTED]:.3f} ({gain.value:+z.3f}; 95% interval {gain.low:+z.3f} to "
        f"{gain.high:+z.3f})"
    )


def _curve(points: Mapping[float, Point], name: str) -> dict[float, Estimate]:
    """The named score at each value that has one."""
    estimates = {value: point.estimates[name] for value, point in points.items()}
    return {value: estimate for value, estimate in estimates.items() if estimate}
