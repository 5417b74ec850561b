"""Tune λ: the whole study as one file."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from embedlab.analysis.report.plan import MOST_NAMED, ReportPlan
from embedlab.jobs.request import job_name
from embedlab.methods.dirichlet import LAMBDA_RULE, LAMBDAS
from embedlab.tasks.budget import duration
from embedlab.ui import jobs, state
from embedlab.ui.tune.example import word_on_screen
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.text import notes, say, small
from embedlab.ui.widgets.words import left_out, word_list
from embedlab.ui.workspace import Workspace
from embedlab.web.live.tables import IN_LINKS
from embedlab.web.smoothing_report import SmoothingReport


class _View(NamedTuple):
    """The λ at which a saved page opens, and the word of Tune λ that it must hold."""

    smoothing: float
    word: str


def report(space: Workspace) -> None:
    title = "Save all this as one web page"
    box = st.expander(title, key=title, on_change="rerun", icon=":material/download:")
    if not box.open:
        return
    with box:
        say(
            "In it, a reader moves λ and sees the curves, the tables, the map and the neighbours "
            "of some 2,500 words follow. It needs no server and no network, so it can go on a "
            "course site."
        )
        typed = state.text(st.text_input, "Words that must be in it", "words")
        lines = state.toggle("Quote lines of the text for each word", "lines")
        named, rest = word_list(typed, MOST_NAMED)
        notes(left_out(named, rest))
        on_screen = _View(space.method.added_count or 0.0, word_on_screen(space))

        def plan_of(view: _View) -> ReportPlan:
            method = space.method.with_lambda(view.smoothing)
            words = tuple(dict.fromkeys([*named, view.word]))[:MOST_NAMED]
            return ReportPlan(space.selection, method, space.sets, space.missing, words, lines)

        view = _asked_view() or on_screen
        plan = plan_of(view)
        was_asked_for = state.chosen("report") == job_name(plan.tasks)
        if not was_asked_for and view != on_screen:
            view, plan = on_screen, plan_of(on_screen)

        done = jobs.snapshot()
        made = plan.result(done)
        if made:
            notes(made.notices)
            _download(SmoothingReport.of(made))
            if view != on_screen:
                small(f"It was made for {LAMBDA_RULE.spell(view.smoothing)} and “{view.word}”.")
                _make_button("Make it again for what is on screen", plan_of(on_screen), on_screen)
            elif not was_asked_for:  # It was in the store already.
                _remember(plan, view, state.hold)
            reproduce(space, plan, title="Reproduce the page")
        elif was_asked_for:
            tasks = [*plan.tasks, *plan.follow_up(done)]
            jobs.gather("report", tasks, "Making the page", done=done)
        else:
            _make_button(f"Make the page (at most {duration(plan.check())})", plan, view)


def _asked_view() -> _View | None:
    """What was on screen when the page was asked for, so that moving λ does not withdraw it."""
    by_label = dict(zip(IN_LINKS, LAMBDAS, strict=True))
    smoothing = by_label.get(state.chosen("report_lambda"))
    return None if smoothing is None else _View(smoothing, state.chosen("report_word"))


def _remember(plan: ReportPlan, view: _View, keep: Callable[[str, object], None]) -> None:
    keep("report", job_name(plan.tasks))
    keep("report_lambda", f"{view.smoothing:.3g}")
    keep("report_word", view.word)


def _make_button(label: str, plan: ReportPlan, view: _View) -> None:
    st.button(label, on_click=_remember, args=(plan, view, state.choose))


def _download(page: SmoothingReport) -> None:
    st.download_button(
        "Download the page",
        page.to_html,
        "embedlab-report.html",
        "text/html",
        on_click="ignore",
        type="primary",
    )
