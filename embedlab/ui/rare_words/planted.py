"""Rare words: the planted-word test, in sum and case by case. Both follow the λ slider."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embedlab.analysis.pipeline import preview_task
from embedlab.analysis.rare_words.cases import Case, attempt_at, draw_cases, nearest_task
from embedlab.analysis.rare_words.probe import (
    ProbePlan,
    before_and_after,
    found_table,
    with_bursts,
)
from embedlab.analysis.tuning.plan import SweepPlan
from embedlab.charts.planted import probe_bars
from embedlab.evaluation.planted import TOP, Planting
from embedlab.evaluation.planted_scores import ALL, BURSTS, SEEN, PlantedScores
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.methods.baselines import baseline_of
from embedlab.methods.dirichlet import LAMBDA_RULE, LAMBDAS
from embedlab.tasks.task import Task
from embedlab.ui import jobs, state
from embedlab.ui.along_lambda import TasksByLambda, each_step, preview_name
from embedlab.ui.previews import REST
from embedlab.ui.widgets import lambda_view, show
from embedlab.ui.widgets.text import in_context, notes, reading, say, small
from embedlab.ui.workspace import Workspace
from embedlab.web import terms
from embedlab.web.live import Part
from embedlab.web.live.bars import Series, bars, series
from embedlab.wording import times

UNSMOOTHED = "No smoothing"
GROUPS = (*SEEN.values(), ALL)
MOST_LINES = 2


@dataclass(frozen=True)
class Outcome:
    """How one set of vectors did."""

    name: str
    scores: PlantedScores
    nearest: np.ndarray


def plans(space: Workspace) -> tuple[ProbePlan, ProbePlan]:
    """The test of the method without smoothing, and of the method as it is chosen."""
    plan = ProbePlan(space.selection, space.method)
    return replace(plan, method=baseline_of(space.method)), plan


def planted_words(space: Workspace, headline: DeltaGenerator) -> None:
    baseline, plan = plans(space)
    label = space.working("Planting words and training")
    first = jobs.need("planted, unsmoothed", [plan.test.planting, *_tasks(baseline)], label, 1.5)
    if first is None:
        return
    planting = first[0]
    before = Outcome(UNSMOOTHED if space.has_lambda else space.names[0], *first[1:])
    converged = jobs.all_stored(_tasks(plan))
    name = LAMBDA_RULE.spell(space.smoothing) if space.has_lambda else space.names[1]
    after = Outcome(name, *converged) if converged else None

    with st.container(gap="xsmall"):
        _summary(space, plan, before, after, headline)
    with st.container():
        _cases(space, plan, planting, before, after)


def _tasks(plan: ProbePlan) -> list[Task[Any]]:
    return [plan.scores, nearest_task(plan.test, plan.vectors)]


def _sweep(space: Workspace, plan: ProbePlan) -> SweepPlan:
    """The very sweep of Tune λ, so that the two pages share its work and its figures."""
    return SweepPlan.of(space.selection, space.method, LAMBDA_SETTING, None, plan.test)


def _name_in_sweep(space: Workspace, value: float) -> str:
    has_previews = space.method.previewed_setting == LAMBDA_SETTING
    return preview_name(value) if has_previews else LAMBDA_RULE.spell(value)


def _with_chosen(space: Workspace, steps: list[Any], chosen: Any) -> list[Any]:
    """The converged result takes the place of its preview. A method with no λ has it alone."""
    if not space.has_lambda:
        return [chosen] if chosen else []
    if chosen:
        steps[LAMBDAS.index(space.smoothing)] = chosen
    return steps


def _summary(
    space: Workspace,
    plan: ProbePlan,
    before: Outcome,
    after: Outcome | None,
    headline: DeltaGenerator,
) -> None:
    def sweep_tasks() -> TasksByLambda:
        return {value: [task] for value, task in _sweep(space, plan).first_pass.items()}

    def shown(scores: PlantedScores, name: str, in_legend: str) -> tuple[str, Series]:
        sentence = before_and_after(before.scores, scores, (space.names[0], name))
        return sentence, _found(in_legend, scores)

    def at_step(value: float, scores: PlantedScores) -> tuple[str, Series]:
        return shown(scores, LAMBDA_RULE.spell(value), _name_in_sweep(space, value))

    identity = space.at_any_lambda.identity
    steps = each_step("planted along λ", identity, sweep_tasks, at_step) if space.has_lambda else []
    steps = _with_chosen(space, steps, after and shown(after.scores, after.name, after.name))

    has_preview = bool(steps) and not after and steps[LAMBDAS.index(space.smoothing)] is not None
    with st.container():
        if has_preview:
            jobs.expect("planted", _tasks(plan), delay=REST)
        elif not after:
            jobs.need("planted", _tasks(plan), space.working(f"Training with {space.names[1]}"), 0)
    if not steps:
        return
    with headline:
        sentences = [step and step[0] for step in steps]
        meanwhile, _ = shown(before.scores, space.names[0], before.name)
        data = {"steps": sentences, "meanwhile": meanwhile, "kind": "finding"}
        lambda_view.draw(Part("sentence", data), "found-finding")

    left, right = st.columns([3, 2], gap="medium")
    with left:
        title = "Planted words whose meaning is found"
        shares = [step and step[1] for step in steps]
        lambda_view.draw(bars(title, GROUPS, _found(before.name, before.scores), shares), "found")
    with right:
        reading(
            "The test.",
            f"{terms.PLANTED} The meaning is found if the source is among the planted word's {TOP} "
            "nearest words.",
        )
        small(
            "The thin lines are 95% intervals, and Tune λ says whether a difference is more than "
            "chance. Real rare words often come in bursts, which is harder: see the foot of this "
            "page."
        )
    with lambda_view.at_rest("found", note=False, gap=None):
        if after:
            notes(after.scores.notices)
            named = [(each.name, each.scores) for each in (before, after)]
            show.download(partial(found_table, named), "planted-words")
        space.show_settings(has_preview)


def _found(name: str, scores: PlantedScores) -> Series:
    return series(name, (scores.groups[group].found_interval for group in GROUPS), ".0%")


def _cases(
    space: Workspace, plan: ProbePlan, planting: Planting, before: Outcome, after: Outcome | None
) -> None:
    draw = _chosen_draw()
    identity = f"{space.at_any_lambda.identity} {draw}"
    cases = _drawn(identity, draw, space, planting)

    def lines(outcome: Outcome) -> list[dict[str, Any]]:
        attempts = (attempt_at(case, planting, outcome.scores, outcome.nearest) for case in cases)
        return [{"name": f"{outcome.name}: {a.outcome}", "words": a.nearest} for a in attempts]

    def sweep_tasks() -> TasksByLambda:
        tasks = {}
        for value, scores in _sweep(space, plan).first_pass.items():
            vectors = preview_task(plan.test.text, space.method.with_lambda(value), kept=False)
            tasks[value] = [scores, nearest_task(plan.test, vectors)]
        return tasks

    def at_step(value: float, scores: PlantedScores, nearest: np.ndarray) -> list[dict[str, Any]]:
        return lines(Outcome(_name_in_sweep(space, value), scores, nearest))

    steps = each_step("cases along λ", identity, sweep_tasks, at_step) if space.has_lambda else []
    steps = _with_chosen(space, steps, after and lines(after))
    if not steps:
        return

    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Four of the planted words", anchor=False)
        st.button(
            "Draw four others",
            on_click=state.choose,
            args=("draw", draw + 1),
            icon=":material/casino:",
            help="They are drawn at random, so failures show as often as they occur.",
        )
    columns = [*st.columns(2, border=True), *st.columns(2, border=True)]
    for place, (case, fixed) in enumerate(zip(cases, lines(before), strict=True)):
        with columns[place]:
            _case(case, fixed, [step[place] if step else None for step in steps])


def _case(case: Case, fixed: dict[str, Any], steps: list[dict[str, Any] | None]) -> None:
    seen = len(case.lines)
    reading(
        f"“{case.word}”, planted {times(seen)}.",
        f"Is the common “{case.word}” among its {TOP} nearest words?",
    )
    data = {"fixed": fixed, "steps": steps, "sought": case.word}
    lambda_view.draw(Part("wordLines", data), f"case-{seen}")
    in_context(*case.lines, most=MOST_LINES)


def _chosen_draw() -> int:
    """The seed that picks the cases. A link may hold anything in its place."""
    typed = state.chosen("draw")
    return int(typed) if typed.isdecimal() and len(typed) < 9 else 0


@st.cache_resource(max_entries=200, ttl=1800, show_spinner=False)
def _drawn(identity: str, draw: int, _space: Workspace, _planting: Planting) -> list[Case]:
    return draw_cases(_space.corpus, _planting, draw)


def in_bursts(space: Workspace) -> None:
    _, plan = plans(space)
    found = jobs.need("planted in bursts", plan.tasks, space.working("Training"))
    if found is None:
        return
    scattered, bursts = found
    say(with_bursts(scattered, bursts, space.names[1]))
    both = replace(scattered, in_bursts=bursts)
    figure = show.shared(("bursts", space.identity), partial(probe_bars, both))
    show.chart(figure, "bursts", "The share of planted words found, scattered and in bursts")
    small(f"{BURSTS} “Among sources” lets only other common words compete with the source.")
    show.download(both.to_frame, "planted-in-bursts")
