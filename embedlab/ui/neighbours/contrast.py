"""Neighbours: is the word used differently in two groups of documents, and which words are?"""

from dataclasses import replace
from functools import partial

import streamlit as st

from embedlab.analysis.contrast.distances import Distances
from embedlab.analysis.contrast.plan import ContrastPlan
from embedlab.analysis.contrast.result import COMMONEST, Contrast, contrast_of
from embedlab.analysis.contrast.sides import Sides, choose_sides
from embedlab.charts.contrast import contrast_chart
from embedlab.corpus.fields.groups import natural_groups
from embedlab.errors import InputError
from embedlab.ui import jobs, state
from embedlab.ui.sidebar.documents import meeting, useful_fields, values_control
from embedlab.ui.sidebar.panel import choose_corpus
from embedlab.ui.widgets import show
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.text import finding, in_context, near_words, notes, reading, say, small
from embedlab.ui.widgets.words import choose_word
from embedlab.ui.workspace import Workspace

UNCHOSEN = ","
_SIDES = {"side_a": "First side", "side_b": "Second side"}


def contrast(space: Workspace, word: str) -> None:
    if not useful_fields(space.corpus):
        say(
            "This compares a word between two groups of documents, such as two periods or two "
            "parties. It takes a text whose documents have fields: a table with more columns than "
            "the text, or files in folders."
        )
        state.page_link("corpus", "Add such a text", ":material/upload:", tab="Add")
        st.button("Try it on a toy logbook", on_click=_open_example)
        return
    try:
        plan = ContrastPlan(space.selection, space.method, _choose_sides(space))
        if not (found := jobs.need("contrast", [plan.distances], space.working("Comparing", 3))):
            return
        everything = _all_words(
            plan.distances.key, plan.sides.names, plan.sides.notices, space, plan, found[0]
        )
    except InputError as error:
        notes([str(error)])
        return
    with st.container():
        try:
            _one_word(contrast_of(space.corpus, found[0], plan.sides, space.method.window, (word,)))
        except InputError as error:
            notes([str(error)])
    notes(everything.notices)
    _every_word(everything, space.corpus.tokenizer.normalise(word))
    reproduce(space, plan, title="Reproduce and cite the contrast")


def _open_example() -> None:
    choose_corpus("toy:harbour")
    choose_word("net")
    state.choose("slice", None)


def _choose_sides(space: Workspace) -> Sides:
    fields = {field.name: field for field in useful_fields(space.corpus)}
    first, *columns, last = st.columns([2, 3, 3, 2], gap="medium")
    with first:
        by = state.one_of(
            st.selectbox, "Field", "by", [*fields], next(iter(fields)), then=_forget_sides
        )
    usual = natural_groups(fields[by], space.selection.document_sizes, 2)
    groups = [state.chosen(name, default) for name, default in zip(_SIDES, usual, strict=False)]
    for column, (name, label), group in zip(columns, _SIDES.items(), groups, strict=False):
        with column:
            save = partial(_choose_side, name)
            chosen = None if group == UNCHOSEN else meeting(space.corpus, [f"{by}={group}"])
            tokens = space.corpus.document_sizes
            values_control(label, f"{name} {by}", fields[by], tokens, chosen, save, "Choose")
    with last:
        units = {"": "Documents"} | {f.name: f.name for f in space.corpus.fields if len(f.used) > 1}
        about = (
            "Chance is measured by dealing these to the two sides at random. If an author wrote "
            "many documents, shuffle authors, or one author's habit will pass for a finding."
        )
        unit = state.one_of(st.selectbox, "Shuffle", "unit", units, "", help=about)
    if UNCHOSEN in groups:
        raise InputError("Choose a value for each side.")
    return choose_sides(space.selection, by, groups, unit or None)


def _choose_side(name: str, values: str) -> None:
    """An emptied menu stays empty, so that another value can take the place of the usual one."""
    state.choose(name, values or UNCHOSEN)


def _forget_sides() -> None:
    for name in _SIDES:
        state.choose(name, None)


@st.cache_resource(max_entries=8, ttl=600, show_spinner=False)
def _all_words(
    key: str,
    names: tuple[str, str],
    notices: tuple[str, ...],
    _space: Workspace,
    _plan: ContrastPlan,
    _found: Distances,
) -> Contrast:
    return contrast_of(_space.corpus, _found, _plan.sides, _space.method.window, ())


def _one_word(found: Contrast) -> None:
    [word] = found.words
    finding(found.sentence)
    shared = set.intersection(*map(set, word.neighbours))
    for column, name, neighbours, usage in zip(
        st.columns(2, border=True), found.groups, word.neighbours, word.usages, strict=True
    ):
        with column, st.container(gap="xsmall"):
            reading(f"{name}.", f"Seen {usage.seen:,} times in {usage.units:,} {found.sides.noun}.")
            contexts = [
                f"{context}\u00a0({here}\u00a0to\u00a0{there})"
                for context, here, there in usage.contexts
            ]
            near_words({"Neighbours": neighbours, "Typical contexts": contexts or ["none"]}, shared)
            for line in usage.lines:
                in_context(line)
    small(
        f"Marked neighbours are on both sides. After a context stand the {found.sides.noun} in "
        "which it is near the word, on this side and on the other."
        + " Any two halves of a text give lists that differ, so these show nothing by themselves."
        * (not word.differs)
    )


def _every_word(found: Contrast, word: str) -> None:
    st.subheader("Which words differ?", anchor=False)
    say(found.sentence)
    show.chart(
        contrast_chart(found, word), "contrast", "Each word's z against how often it is seen"
    )
    hide = state.toggle(f"Hide the {COMMONEST} commonest words", "hide_common")
    frame = replace(
        found, words=tuple(w for w in found.words if not (hide and w.common))
    ).to_frame()

    def look_up() -> None:
        for row, _ in st.session_state["table contrast"].selection.cells:
            choose_word(frame["Word"].iloc[row])

    show.table(
        frame, "contrast", {"z": "%.1f"}, 10, selection_mode="single-cell", on_select=look_up
    )
    small(
        f"Click a word to look it up. {found.method} Distance is 1 − the cosine of the two sides."
    )
