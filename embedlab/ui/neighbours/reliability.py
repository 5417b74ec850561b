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
    methods = [space.method, *_rivals(space)]
    tasks = [ProbePlan(space.selection, method).tasks[0] for method in methods]
    scores = [jobs.stored(task) for task in tasks]
    if None in scores and not preview:
        jobs.expect("reliability", [tasks[scores.index(None)]], delay=REST)
    tried = [Candidate(m, found) for m, found in zip(methods, scores, strict=True) if found]
    trust = "Testing that on this text…"
    if scores[0] is not None:
        trust = trust_sentence(passages(space.corpus, row), scores[0])
    offer = offer_sentence(*tried) if len(tried) > 1 else None
    with st.container(horizontal=True, vertical_alignment="center", key="reliability"):
        reading(LEAD, f"{trust} {offer or ''}")
        if offer:
            st.button("Use Blend", on_click=choose_method, args=(methods[1],), type="primary")


def _rivals(space: Workspace) -> list[Blend]:
    rival = Blend(min_count=space.method.min_count)
    try:
        ProbePlan(space.selection, rival).check()
    except InputError:  # It would not fit in memory.
        return []
    return [] if space.method.name == rival.name else [rival]
