"""What a method's PMI does to rare words, and what its SVD spends on them. It needs no ratings."""

from typing import Any

import pandas as pd

from embedlab.analysis.bands import BANDS
from embedlab.analysis.pipeline import vectors_task
from embedlab.analysis.rare_words.dimensions import Dimensions, dimensions_task
from embedlab.analysis.rare_words.pmi_profile import STRONGEST, Profile, profile_task
from embedlab.analysis.training import MethodPlan
from embedlab.methods.base import Method
from embedlab.methods.baselines import weighting_of
from embedlab.methods.families.factorised import SvdMethod
from embedlab.result import Result, records
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, all_done
from embedlab.tasks.task import Task


class Diagnosis(Result, dict[str, pd.DataFrame]):
    """Two tables by name: PMI in each frequency band (`bands`), and the wasted `dimensions`.

    Attributes
    ----------
    notices : tuple of str
        Says so if the method has no PPMI and SVD of its own, and another's are shown.

    Examples
    --------
    >>> diagnosis = embedlab.diagnose("toy", embedlab.Dirichlet(dim=20))
    >>> diagnosis["bands"]["Word seen"][0]
    'once'
    """

    def __init__(
        self, profile: Profile, dimensions: Dimensions, notices: tuple[str, ...] = ()
    ) -> None:
        super().__init__(bands=profile.to_frame(), dimensions=dimensions.to_frame())
        self.profile, self.dimensions, self.notices = profile, dimensions, notices

    @property
    def sentence(self) -> str:
        """How far rare words crowd the contexts of the commonest words, and what the SVD wastes."""
        profile = self.profile
        commonest = profile.words.nonzero()[0][-1]
        finding = (
            f"For words seen {BANDS[commonest]}, {profile.rarest_share[commonest]:.0%} of the "
            f"{STRONGEST} strongest contexts are {profile.rarest_words}. The SVD spends "
            f"{len(self.dimensions.wasted)} of its {len(self.dimensions.spread)} dimensions on a "
            "handful of words each."
        )
        return " ".join([*self.notices, finding])

    def to_frame(self) -> pd.DataFrame:
        """The table `bands`."""
        return self["bands"]

    def to_json(self) -> dict[str, Any]:
        """What `embedlab diagnose --json` prints."""
        return {name: records(frame) for name, frame in self.items()}


class DiagnosePlan(MethodPlan[Diagnosis]):
    @property
    def tasks(self) -> list[Task[Any]]:
        text, weighting = self.selection.text, weighting_of(self.method)
        return [profile_task(text, weighting), dimensions_task(vectors_task(text, weighting))]

    def result(self, done: Done) -> Diagnosis | None:
        found = all_done(self.tasks, done)
        if found is None:
            return None
        profile, dimensions = found
        return Diagnosis(
            profile, dimensions, stand_in_notices(self.method, weighting_of(self.method))
        )

    @property
    def calls(self) -> list[Call]:
        return [Call("diagnose", self.method)]

    @property
    def procedure(self) -> list[str]:
        return [self.selection.description, *weighting_of(self.method).procedure()]


def stand_in_notices(method: Method, shown: Method) -> tuple[str, ...]:
    """What to say when the PPMI that is `shown` is not the method's own."""
    if isinstance(method, SvdMethod):
        return ()
    return (
        f"{method.title} does not use PPMI with SVD, so these findings are for {shown.title} "
        f"({', '.join(shown.describe())}) in its place.",
    )
