"""Neighbours: every headword's list, with the solid pairs first."""

import streamlit as st

from embedlab.analysis.neighbours.thesaurus import COLUMNS, Thesaurus, ThesaurusPlan
from embedlab.errors import InputError
from embedlab.jobs.request import job_name
from embedlab.tasks.budget import duration
from embedlab.ui import jobs, state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.text import notes, reading, say, small
from embedlab.ui.widgets.words import choose_word
from embedlab.ui.workspace import Workspace
from embedlab.wording import counted

MOST_SHOWN = 2000
_COUNTS = {count: f"{count} times or more" for count in (3, 5, 10, 20, 50)}
_SUPPORTS = {0: "Any", 50: "50% or more", 80: "80% or more", 100: "100%"}


def thesaurus(space: Workspace) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        least = state.one_of(st.selectbox, "Headwords are seen", "headwords", _COUNTS, 5, width=190)
    try:
        plan = ThesaurusPlan(space.selection, space.method, least)
    except InputError as error:
        notes([str(error)])
        return
    done = jobs.snapshot()
    name = job_name(plan.tasks)
    found = plan.result(done)
    if found:
        with controls:
            support = state.one_of(st.selectbox, "Support", "support", _SUPPORTS, 0, width=150)
            start = state.text(st.text_input, "Headwords that start with", "starts", width=190)
            hide_alike = state.toggle("Hide pairs spelled alike", "unlike")
            show.file_buttons("All pairs", "thesaurus", found.to_bytes, found.support.size)
        _browse(found, support / 100, space.corpus.tokenizer.normalise(start), hide_alike)
        reproduce(space, plan, title="Reproduce and cite the thesaurus")
    elif state.chosen("thesaurus") == name:
        jobs.gather("thesaurus", plan.tasks, "Training on resamples of the text", done=done)
    else:
        say(
            f"List the neighbours of all {plan.headwords:,} headwords. The vectors are trained "
            f"again on {plan.resamples} resamples of the text, to show which pairs are solid."
        )
        label = f"Build the thesaurus ({duration(plan.check())})"
        st.button(label, type="primary", on_click=state.choose, args=("thesaurus", name))


def _browse(found: Thesaurus, least_support: float, start: str, hide_alike: bool) -> None:
    say(found.sentence)
    pairs = found.by_support()
    pairs = pairs[(pairs["support"] >= least_support) & pairs["word"].str.startswith(start)]
    if hide_alike:
        pairs = pairs[~pairs["spelled_alike"]]
    if pairs.empty:
        small("No pair fits. Ask for less support, or for other headwords.")
        return
    shown = pairs[:MOST_SHOWN]

    def look_up() -> None:
        for row, column in st.session_state["table pairs-shown"].selection.cells:
            choose_word(shown["neighbour" if column == "neighbour" else "word"].iloc[row])
            state.choose("task", None)

    columns = {
        name: st.column_config.Column(name.replace("_", " ").capitalize(), help=meaning)
        for name, meaning in COLUMNS.items()
    }
    columns["support"] = st.column_config.ProgressColumn("Support", format="percent", max_value=1)
    show.table(
        shown, "pairs-shown", selection_mode="single-cell", on_select=look_up, column_config=columns
    )
    small(f"{len(shown):,} of {counted(len(pairs), 'pair')}. Click a word to look it up.")
    reading("Support.", COLUMNS["support"])
