"""Tune λ: one button that chooses the method, the window, the dimensions and λ together."""

from dataclasses import replace

import streamlit as st

from embedlab.analysis.scoring import RatedText
from embedlab.analysis.tuning.search import SearchPlan
from embedlab.analysis.tuning.suggestion import Suggestion
from embedlab.evaluation.planted import why_too_small
from embedlab.jobs.request import job_name
from embedlab.methods.dirichlet import Dirichlet
from embedlab.tasks.budget import duration
from embedlab.ui import jobs, state
from embedlab.ui.sidebar.panel import choose_method
from embedlab.ui.widgets import show
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.text import notes, say, small
from embedlab.ui.workspace import Workspace


def search(space: Workspace) -> None:
    if why_too_small(space.corpus.frequencies):
        return
    st.subheader("Tune more than λ", anchor=False)
    # From the paper's settings, and not the sidebar's, so that the result stays when it is used.
    start = Dirichlet(min_count=space.method.min_count)
    plan, name, seconds = _plan(repr((space.at_any_lambda.identity, start)), space, start)
    done = jobs.snapshot()
    suggestion = plan.result(done)
    step = None if suggestion else plan.next_step(done)
    if suggestion:
        _show(space, suggestion)
        finished = replace(plan, outcome=suggestion.method)
        reproduce(space, finished, title="Reproduce and cite the search")
    elif step and state.chosen("search") == name:
        jobs.gather("search", step.tasks, step.title, done=done)
    else:
        say(
            "Three other choices often matter more than λ: the method, the window (how many words "
            "on each side count as near) and the dimensions (how many numbers describe a word). "
            "This tries each in turn on planted words, and checks the winner on newly planted ones."
        )
        st.button(
            f"Find the best settings ({duration(seconds)})",
            on_click=state.choose,
            args=("search", name),
            icon=":material/tune:",
        )


def _show(space: Workspace, suggestion: Suggestion) -> None:
    say(suggestion.sentence)
    on_ratings = suggestion.ratings_sentence
    if on_ratings and suggestion.ratings_disagree:
        notes([on_ratings])
    elif on_ratings:
        say(on_ratings)
    in_use = suggestion.method == space.method
    st.button(
        "Using these settings" if in_use else "Use these settings",
        on_click=choose_method,
        args=(suggestion.method,),
        disabled=in_use,
        type="primary",
    )
    with st.expander("Everything that was tried"):
        small("These figures made the choice, so the best of them is a little too good.")
        formats = {"Rank": "%.0f", "Found": "%.1f%%", "Rank among sources": "%.0f"}
        show.table(suggestion.to_frame(), "search", formats, percent=["Found"])


@st.cache_resource(max_entries=60, ttl=1800, show_spinner=False)
def _plan(identity: str, _space: Workspace, _start: Dirichlet) -> tuple[SearchPlan, str, float]:
    """The plan, its job's name and its seconds. Reruns share it, and so the sweep that it names."""
    rated = RatedText(_space.text, _space.sets, _space.missing) if _space.sets else None
    plan = SearchPlan(_space.selection, _start, ratings=rated)
    return plan, job_name(plan.tasks), plan.check()
