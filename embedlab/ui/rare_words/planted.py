"""Rare words: the planted-word test, in sum and case by case."""

from dataclasses import replace

import streamlit as st

from embedlab.analysis.rare_words.probe import Case, ProbePlan, cases_task, contrast_sentence
from embedlab.charts.planted import found_bars
from embedlab.evaluation.planted import TOP
from embedlab.evaluation.planted_scores import MEANING, SEEN
from embedlab.methods.baselines import baseline_of
from embedlab.ui import jobs, state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import finding, in_context, near_words, reading, small
from embedlab.ui.workspace import Workspace
from embedlab.web import terms
from embedlab.wording import counted

MOST_LINES = 2


def planted_words(space: Workspace) -> tuple[ProbePlan, ...]:
    plan = ProbePlan(space.selection, space.method)
    plans = (replace(plan, method=baseline_of(space.method)), plan)
    draw = state.chosen("draw")
    draw_number = int(draw) if draw.isdecimal() and len(draw) < 9 else 0
    tasks = [task for each in plans for task in each.tasks]
    tasks.append(cases_task(plan.test, tuple(each.vectors for each in plans), draw_number))
    if found := jobs.need("planted", tasks, space.working("Planting words and training", 2), 1.5):
        before, after, cases = found
        finding(contrast_sentence(before, after, space.names))
        small(
            f"{terms.PLANTED} It is found if it is in the first {TOP}. Move λ to see that change."
        )
        _cases(space, cases, draw_number)
        scores = dict(zip(space.names, (before, after), strict=True))
        figure = show.shared(("found", space.identity), lambda: found_bars(scores))
        show.chart(figure, "found", "The share of planted words found, by how often each was seen")
        small(
            f"{MEANING} Bars show 95% intervals. Tune λ says whether a difference is beyond noise."
        )
        space.show_settings()
    return plans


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
    verdicts = [
        f"{'found' if attempt.rank <= TOP else 'not found'} at {name} (rank {attempt.rank:,.0f})"
        for name, attempt in zip(space.names, case.attempts, strict=True)
    ]
    where = "one place" if places == 1 else f"{places} places"
    reading(
        f"{SEEN[places]}.",
        f"We kept “{case.source}” in {where}, and renamed the rest. "
        f"The rest is {', and '.join(verdicts)}.",
    )
    lists = (attempt.nearest for attempt in case.attempts)
    near_words(dict(zip(space.names, lists, strict=True)), {case.source})
    for line in case.lines[:MOST_LINES]:
        in_context(line)
    if rest := case.lines[MOST_LINES:]:
        with st.expander(counted(len(rest), "more line")):
            for line in rest:
                in_context(line)
