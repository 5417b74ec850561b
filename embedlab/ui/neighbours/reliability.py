"""Neighbours: how far to trust the related words, and whether they beat the other lists."""

import streamlit as st

from embedlab.analysis.entries.entry import Entry
from embedlab.analysis.neighbours.reliability import offer_sentence, trust_sentence
from embedlab.analysis.rare_words.probe import ProbePlan
from embedlab.analysis.tuning.suggestion import Candidate
from embedlab.evaluation.planted import why_too_small
from embedlab.methods.base import Method
from embedlab.ui import jobs
from embedlab.ui.previews import REST
from embedlab.ui.widgets.text import reading
from embedlab.ui.workspace import Workspace

LEAD = "How far to trust the related words."


def reliability(space: Workspace, rival: Method, entry: Entry, preview: bool) -> None:
    """For the list of the workspace's method, and beside it that of the `rival`.

    The test takes trainings of its own, which wait until the lists themselves are final.
    """
    if why_too_small(space.corpus.frequencies):
        reading(LEAD, "This text is too small to test that on, so trust it little.")
        return
    plan = ProbePlan(space.selection, space.method)
    rival_task = ProbePlan(space.selection, rival).scores
    done = jobs.snapshot()
    unfinished = [task for task in (*plan.tasks, rival_task) if done(task) is None]
    if unfinished and not preview:
        jobs.expect("reliability", unfinished[:1], delay=REST)

    text, offer = "Testing that on this text…", None
    scores, rival_scores = plan.result(done), done(rival_task)
    if scores:
        text = trust_sentence(entry.count, entry.passages, scores)
    if scores and rival_scores:
        offer = offer_sentence(Candidate(rival, rival_scores), Candidate(space.method, scores))
    with st.container(key="reliability"):
        reading(LEAD, f"{text} {offer}" if offer else text)
