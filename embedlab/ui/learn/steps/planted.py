"""Step 8: the cure, measured by the planted-word test."""

from dataclasses import replace

import streamlit as st

from embedlab.analysis.lesson import outcome
from embedlab.analysis.lesson.question import Question
from embedlab.analysis.pipeline import PlantedText
from embedlab.analysis.tuning.plan import SweepPlan
from embedlab.analysis.tuning.sweep import BAND, Sweep
from embedlab.charts.lesson import HEIGHT
from embedlab.charts.planted import found_bars
from embedlab.charts.sweep import main_curve
from embedlab.evaluation.planted import why_too_small
from embedlab.evaluation.planted_scores import MEANING
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.methods.dirichlet import Dirichlet
from embedlab.tasks.budget import duration
from embedlab.ui import jobs
from embedlab.ui.learn.corpus import lambda_slider
from embedlab.ui.learn.material import controls
from embedlab.ui.previews import REST
from embedlab.ui.sidebar.panel import choose_setting
from embedlab.ui.widgets import show as shown
from embedlab.ui.widgets import text
from embedlab.ui.workspace import Workspace, workspace

_SHORT_TICKS = {"tickangle": 0, "tickfont_size": 10, "labelalias": {"All<br>planted words": "All"}}
"""In half a page, the usual labels would be turned on their side."""


def show() -> Question:
    st.markdown(
        "Does the cure work? Keep 1 to 10 occurrences of a common word, and rename the rest, its "
        "**source**. That **plants** a rare word whose meaning we know, so the source should rank "
        "first among its neighbours. We plant many at once, and train with each λ."
    )
    with controls():
        lambda_slider()
        button = st.container(width=170)
    headline = st.container()
    space = workspace()
    if obstacle := why_too_small(space.corpus.frequencies):
        text.notes([f"{obstacle} The sidebar's Wikipedia sample will do."])
        raise jobs.NotReady
    # Whichever method the sidebar names, the cure that this lesson taught is Dirichlet's.
    space = replace(space, method=Dirichlet.like(space.method, smoothing=space.smoothing))
    charts = st.container(gap="xxsmall")
    sweep = _follow(space)
    with headline:
        waiting = "Measuring. The verdict follows when the results are in."
        text.finding(outcome.verdict(sweep) if sweep.final else waiting)
    if sweep.final and sweep.recommendation.helps and sweep.recommended != sweep.chosen:
        button.button(
            f"Try {sweep.rule.spell(sweep.recommended)}",
            on_click=choose_setting,
            args=(sweep.setting, sweep.recommended),
            icon=":material/star:",
        )
    with charts:
        _charts(space, sweep)
    if not sweep.final:
        raise jobs.NotReady
    text.reading("", outcome.figures(sweep))
    with st.expander("How this was measured"):
        text.say(f"{MEANING} {BAND}")
        space.show_settings()
    return outcome.still_lost(sweep)


def _follow(space: Workspace) -> Sweep:
    """The very sweep of the Tune λ page, so the two share their work and their intervals."""
    unswept = replace(space, method=space.method.with_lambda(0), smoothing=0)
    plan, seconds = _plan(unswept.identity, unswept)
    plan, done = replace(plan, method=space.method), jobs.snapshot()
    label = f"Planting words, and training with each λ ({duration(seconds)})"
    jobs.gather("lesson sweep", plan.tasks, label, lasting=seconds > jobs.LASTING_FROM, done=done)
    if unfinished := [task for task in plan.follow_up(done) if done(task) is None]:
        jobs.expect("lesson sweep, converged", unfinished, delay=REST)
    return plan.result(done)


@st.cache_resource(max_entries=20, ttl=1800, show_spinner=False)
def _plan(identity: str, _space: Workspace) -> tuple[SweepPlan, float]:
    """Naming a sweep's tasks takes longer than drawing it, so a class shares them."""
    test = PlantedText(_space.text)
    plan = SweepPlan.of(_space.selection, _space.method, LAMBDA_SETTING, None, test)
    return plan, plan.check()


def _charts(space: Workspace, sweep: Sweep) -> None:
    if len(sweep.values) < 2:
        return
    left, right = st.columns(2, gap="medium")
    with left:
        text.small("Where the band clears the dashed line, the change is more than noise.")
        curve = main_curve(sweep, finished=sweep.final, height=HEIGHT - 30)
        shown.chart(curve, "planted-curve", "The typical rank of a source, against λ")
    with right:
        text.small(
            "How many sources are found"
            + " (preview; the converged result follows)" * (not sweep.final)
        )
        sides = dict(zip((sweep.reference, sweep.chosen), space.names, strict=True))
        if all(map(sweep.at, sides)):
            bars = found_bars({name: sweep.at(value) for value, name in sides.items()})
            bars.update_layout(height=HEIGHT - 30, xaxis=_SHORT_TICKS)
            shown.chart(
                bars, "found", "The share of planted words found, by how often each was seen"
            )
