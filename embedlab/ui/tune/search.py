"""Tune λ: one button that chooses the method, the window, the dimensions and λ together."""

import streamlit as st

from embedlab.analysis.pipeline import RatedText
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
    rated = RatedText(space.text, space.sets, space.missing) if space.sets else None
    plan = SearchPlan(space.selection, start, ratings=rated)
    done, name = jobs.snapshot(), job_name(plan.tasks)
    if suggestion := plan.result(done):
        _show(space, suggestion)
        reproduce(space, plan, title="Reproduce and cite the search")
    elif state.chosen("search") == name:
        step = round(plan.share_done(done) * plan.steps)
        label = f"Choosing settings, step {step} of {plan.steps}"
        jobs.gather("search", plan.follow_up(done), label, done=done)
    else:
        say(
            "The window, the dimensions and the method often matter more than λ. This tries each "
            "in turn on planted words, so it needs no ratings, and checks its choice on a fresh "
            "planting."
        )
        st.button(
            f"Find the best settings ({duration(_seconds(name, plan))})",
            on_click=state.choose,
            args=("search", name),
            icon=":material/tune:",
        )


def _show(space: Workspace, suggestion: Suggestion) -> None:
    say(suggestion.sentence)
    if on_ratings := suggestion.ratings_sentence:
        notes([on_ratings]) if suggestion.ratings_disagree else say(on_ratings)
    in_use = suggestion.method == space.method
    st.button(
        f"{'Using' if in_use else 'Use'} these settings",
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
def _seconds(name: str, _plan: SearchPlan) -> float:
    return _plan.check()
