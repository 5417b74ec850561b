"""The plan of a whole course: its steps on real text, and the report that ends it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from embedlab.analysis.lesson.real_text import STEPS, Data, Step
from embedlab.analysis.report.plan import ReportPlan
from embedlab.analysis.report.result import SmoothingStudy
from embedlab.methods.dirichlet import Dirichlet
from embedlab.result import Result
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, Plan
from embedlab.tasks.task import Task


@dataclass(frozen=True, eq=False, repr=False)
class Lesson(Result):
    """All that the course shows of a real text."""

    steps: dict[str, Data]
    study: SmoothingStudy

    @property
    def notices(self) -> tuple[str, ...]:
        """A sentence for each step that this text is too small for, or has no ratings for."""
        problems = {name: data["problem"] for name, data in self.steps.items() if "problem" in data}
        return tuple(
            f"The step “{name}” has its text but no example. {why}"
            for name, why in problems.items()
        )

    @property
    def sentence(self) -> str:
        """The verdict that the course arrives at."""
        return self.study.sentence

    def to_frame(self) -> pd.DataFrame:
        """A row for every point of the report's curves."""
        return self.study.to_frame()

    def to_json(self) -> dict[str, Any]:
        """The `verdict`, the advised `lambda` and the number of `words` in the report."""
        return self.study.to_json()


@dataclass(frozen=True, eq=False)
class CoursePlan(Plan[Lesson]):
    report: ReportPlan

    @cached_property
    def steps(self) -> dict[str, Step]:
        report = self.report
        method = Dirichlet.like(report.method)
        return {name: step(report.selection, method, report.sets) for name, step in STEPS.items()}

    @cached_property
    def tasks(self) -> list[Task[Any]]:
        return [*self.report.tasks, *self._step_tasks(lambda task: None)]

    def follow_up(self, done: Done) -> list[Task[Any]]:
        return [*self.report.follow_up(done), *self._step_tasks(done)]

    def share_done(self, done: Done) -> float:
        return self.report.share_done(done)

    def result(self, done: Done) -> Lesson | None:
        study = self.report.result(done)
        finished = {}
        for name, step in self.steps.items():
            if data := step.data(done):
                finished[name] = data
        return Lesson(finished, study) if study and len(finished) == len(STEPS) else None

    def check(self) -> float:
        return self.report.check()

    @property
    def calls(self) -> list[Call]:
        """None, since no page of the app offers to reproduce the course."""
        return []

    @property
    def procedure(self) -> list[str]:
        return self.report.procedure

    def _step_tasks(self, done: Done) -> list[Task[Any]]:
        return [task for step in self.steps.values() for task in step.tasks(done)]
