"""Tune λ: the whole study as one file."""

import streamlit as st

from embedlab.analysis.report.plan import MOST_NAMED, ReportPlan
from embedlab.jobs.request import job_name
from embedlab.tasks.budget import duration
from embedlab.ui import jobs, state
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.text import notes, say
from embedlab.ui.widgets.words import left_out, word_list
from embedlab.ui.workspace import Workspace
from embedlab.web.smoothing_report import SmoothingReport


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
        words = tuple(named)
        plan = ReportPlan(space.selection, space.method, space.sets, space.missing, words, lines)
        done, name = jobs.snapshot(), job_name(plan.tasks)
        if made := plan.result(done):
            notes(made.notices)
            st.download_button(
                "Download the page",
                SmoothingReport.of(made).to_html,
                "embedlab-report.html",
                "text/html",
                on_click="ignore",
                type="primary",
            )
            reproduce(space, plan, title="Reproduce the page")
        elif state.chosen("report") == name:
            tasks = [*plan.tasks, *plan.follow_up(done)]
            jobs.gather("report", tasks, "Making the page", done=done)
        else:
            label = f"Make the page (at most {duration(plan.check())})"
            st.button(label, on_click=state.choose, args=("report", name), type="primary")
