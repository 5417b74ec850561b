"""Rare words: the planted-word test, in sum and case by case."""

from dataclasses import replace

import streamlit as st

from embedlab.analysis.rare_words.probe import Case, ProbePlan, before_and_after, cases_task
from embedlab.charts.planted import found_bars
from embedlab.evaluation.planted import TOP
from embedlab.evaluation.planted_scores import BURSTS, MEANING, SEEN
from embedlab.methods.baselines import baseline_of
from embedlab.ui import jobs, state
from embedlab.ui.previews import REST
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import finding, in_context, near_words, notes, reading, small
from embedlab.ui.workspace import Workspace
from embedlab.web import terms
from embedlab.wording import counted

MOST_LINES = 2


def planted_words(space: Workspace) -> tuple[ProbePlan, ...]:
    """Show the test for the chosen method and for its baseline, and give their two plans."""
    plan = ProbePlan(space.selection, space.method)
    baseline = replace(plan, method=baseline_of(space.method))
    draw = _chosen_draw()
    some_cases = cases_task(plan.test, (baseline.vectors, plan.vectors), draw)
    label = space.working("Planting words and training", 2)
    found = jobs.need("planted", [baseline.scores, plan.scores, some_cases], label, 1.5)
    if found is None:
        return baseline, plan

    before, after, cases = found
    # The bursts take another training, which should not hold up the rest.
    in_bursts = jobs.stored(plan.burst_scores)
    if in_bursts is None:
        jobs.expect("planted in bursts", [plan.burst_scores], delay=REST)
    finding(before_and_after(before, replace(after, in_bursts=in_bursts), space.names))
    small(f"{terms.PLANTED} It is found if it is in the first {TOP}. Move λ to see that change.")
    notes(after.notices)
    _cases(space, cases, draw)

    scores = dict(zip(space.names, (before, after), strict=True))
    if in_bursts:
        scores[f"{space.names[1]}, in bursts"] = in_bursts
    figure = show.shared(("found", space.identity, len(scores)), lambda: found_bars(scores))
    show.chart(figure, "found", "The share of planted words found, by how often each was seen")
    small(
        f"{MEANING} {BURSTS} Bars show 95% intervals. Tune λ says whether a difference is beyond "
        "noise."
    )
    space.show_settings()
    return baseline, plan


def _chosen_draw() -> int:
    """The seed that picks the cases. A link may hold anything in its place."""
    typed = state.chosen("draw")
    return int(typed) if typed.isdecimal() and len(typed) < 9 else 0


def _cases(space: Workspace, cases: tuple[Case, ...], draw: int) -> None:
    for start in range(0, len(cases), 2):
        for column, case in zip(st.columns(2, border=True), cases[start:], strict=False):
            with column, st.container(gap="xsmall"):
                _case(space, case)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Draw four other cases",
            on_click=state.choose,
            args=("draw", draw + 1),
            icon=":material/casino:",
        )
        small("Cases are drawn at random, so failures show as often as they occur.")


def _case(space: Workspace, case: Case) -> None:
    places = len(case.lines)
    attempts = dict(zip(space.names, case.attempts, strict=True))
    outcomes = " ".join(f"With {name}: {attempt.outcome}." for name, attempt in attempts.items())
    reading(
        f"{SEEN[places]}.",
        f"We left “{case.word}” in {counted(places, 'place')}. Is the renamed rest near it? "
        + outcomes,
    )
    near_words({name: attempt.nearest for name, attempt in attempts.items()}, {case.word})
    for line in case.lines[:MOST_LINES]:
        in_context(line)
    rest = case.lines[MOST_LINES:]
    if rest:
        with st.expander(counted(len(rest), "more line")):
            for line in rest:
                in_context(line)
