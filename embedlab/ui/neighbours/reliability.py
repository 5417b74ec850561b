"""Neighbours: how far to trust the list, and a method that does better here."""

import streamlit as st

from embedlab.analysis.neighbours.reliability import offer_sentence, passages, trust_sentence
from embedlab.analysis.rare_words.probe import ProbePlan
from embedlab.analysis.tuning.suggestion import Candidate
from embedlab.errors import InputError
from embedlab.evaluation.planted import why_too_small
from embedlab.methods.blend import Blend
from embedlab.ui import jobs
from embedlab.ui.previews import REST
from embedlab.ui.sidebar.panel import choose_method
from embedlab.ui.widgets.text import reading
from embedlab.ui.workspace import Workspace

LEAD = "How far to trust it."


def reliability(space: Workspace, row: int, preview: bool) -> None:
    """The test takes a training of its own, which waits until the list itself is final."""
    if why_too_small(space.corpus.frequencies):
        reading(LEAD, "This text is too small to test that on, so trust it little.")
        return
    plan = ProbePlan(space.selection, space.method)
    rival = _rival(space)
    tasks = [plan.scores, plan.burst_scores, rival.scores] if rival else plan.tasks
    done = jobs.snapshot()
    unfinished = [task for task in tasks if done(task) is None]
    if unfinished and not preview:
        jobs.expect("reliability", unfinished[:1], delay=REST)

    text, offer = "Testing that on this text…", None
    scores = plan.result(done)
    if scores:
        seen = int(space.corpus.frequencies[row])
        text = trust_sentence(seen, passages(space.corpus, row), scores)
    rival_scores = done(rival.scores) if rival else None
    if scores and rival and rival_scores:
        chosen = Candidate(space.method, scores)
        offer = offer_sentence(chosen, Candidate(rival.method, rival_scores))
    with st.container(horizontal=True, vertical_alignment="center", key="reliability"):
        reading(LEAD, f"{text} {offer}" if offer else text)
        if rival and offer:
            st.button("Use Blend", on_click=choose_method, args=(rival.method,), type="primary")


def _rival(space: Workspace) -> ProbePlan | None:
    """The test of our best method for rare words, unless it is in use or too large to run."""
    if space.method.name == Blend.name:
        return None
    plan = ProbePlan(space.selection, Blend(min_count=space.method.min_count))
    try:
        plan.check()
    except InputError:
        return None
    return plan
