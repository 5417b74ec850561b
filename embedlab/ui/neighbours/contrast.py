"""Neighbours: is the word used differently in two groups of documents, and which words are?"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import streamlit as st

from embedlab.analysis.contrast.distances import Distances
from embedlab.analysis.contrast.plan import ContrastPlan
from embedlab.analysis.contrast.result import COMMONEST, Contrast
from embedlab.analysis.contrast.sides import Sides, choose_sides
from embedlab.analysis.contrast.usage import Usage
from embedlab.analysis.entries.occurrences import REACH
from embedlab.charts.contrast import contrast_chart
from embedlab.corpus.corpus import in_copies
from embedlab.corpus.fields.fields import find_field
from embedlab.corpus.fields.groups import natural_groups
from embedlab.errors import InputError
from embedlab.ui import jobs, state
from embedlab.ui.neighbours.concordance import show_lines
from embedlab.ui.sidebar.documents import meeting, useful_fields, values_control
from embedlab.ui.sidebar.panel import choose_corpus
from embedlab.ui.widgets import show
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.text import finding, in_context, near_words, notes, reading, say, small
from embedlab.ui.widgets.words import choose_word
from embedlab.ui.workspace import Workspace

UNCHOSEN = ","
MOST_USERS = 6
_SIDES = {"side_a": "First side", "side_b": "Second side"}


def contrast(space: Workspace, word: str) -> None:
    if not useful_fields(space.corpus):
        say(
            "This compares a word between two groups of documents, such as two periods or two "
            "parties. It takes a text whose documents have fields: a table with more columns than "
            "the text, files in folders, or files with a table that lists them."
        )
        state.page_link("corpus", "Add such a text", ":material/upload:", tab="Add")
        st.button("Try it on a toy logbook", on_click=_open_example)
        return
    try:
        plan = ContrastPlan(space.selection, space.method, _choose_sides(space))
        found = jobs.need("contrast", [plan.distances], space.working("Comparing", 3))
        if not found:
            return
    except InputError as error:
        notes([str(error)])
        return
    with st.container(), _mistakes_as_notes():
        _one_word(_result(space, replace(plan, words=(word,)), found[0]))
    notes(plan.sides.notices)
    st.subheader("Which words differ?", anchor=False)
    about = f"Even a small change of style shows in the {COMMONEST} commonest words."
    hide = state.toggle("Hide the commonest words", "hide_common", help=about)
    plan = replace(plan, hide_common=hide)
    with st.container(), _mistakes_as_notes():
        _every_word(_result(space, plan, found[0]), space.corpus.tokenizer.normalise(word))
    reproduce(space, plan, title="Reproduce and cite the contrast")


@contextmanager
def _mistakes_as_notes() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        notes([str(error)])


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
    distinct = space.selection.without_copies()
    usual = natural_groups(find_field(distinct.fields, by), distinct.document_sizes, 2)
    groups = [state.chosen(name, default) for name, default in zip(_SIDES, usual, strict=False)]
    tokens = space.corpus.document_sizes * ~in_copies(space.corpus, space.corpus.borders[:-1])
    for column, (name, label), group in zip(columns, _SIDES.items(), groups, strict=False):
        with column:
            save = partial(_choose_side, name)
            chosen = None if group == UNCHOSEN else meeting(space.corpus, [f"{by}={group}"])
            values_control(label, f"{name} {by}", fields[by], tokens, chosen, save, "Choose")
    with last:
        units = {"": "Documents"} | {f.name: f.name for f in space.corpus.fields if len(f.used) > 1}
        about = (
            "Chance is measured by shuffling these between the two sides. If an author wrote "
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


def _result(space: Workspace, plan: ContrastPlan, distances: Distances) -> Contrast:
    identity = plan.distances.key, repr(plan.calls)
    return _cached_result(identity, space, plan, distances)


@st.cache_resource(max_entries=16, ttl=600, show_spinner=False)
def _cached_result(
    identity: tuple[str, str], _space: Workspace, _plan: ContrastPlan, _distances: Distances
) -> Contrast:
    return _plan.result_in(_space.corpus, _distances)


def _one_word(found: Contrast) -> None:
    [word] = found.words
    finding(found.sentence)
    on_both_sides = set(word.neighbours[0]) & set(word.neighbours[1])
    columns = st.columns(2, border=True)
    for side, usage in enumerate(word.usages):
        name = found.groups[side]
        with columns[side], st.container(gap="xsmall"):
            reading(f"{name}.", f"Seen {usage.seen:,} times in {usage.units:,} {found.sides.noun}.")
            lists = {
                "Neighbours": word.neighbours[side] or ["none"],
                "Collocates": _collocates(usage) or ["none"],
                f"Uses by {found.sides.uses_by or 'document'}": _uses(usage),
            }
            near_words(lists, on_both_sides)
            for line in usage.lines:
                in_context(line)
            st.button(
                "Every line on this side",
                f"lines of side {side}",
                on_click=partial(show_lines, word.word, where=f"{found.sides.field}={name}"),
                icon=":material/format_list_bulleted:",
            )
    legend = (
        "Neighbours are used like the word, and the marked ones are on both sides. Collocates go "
        f"with it: (9 to 2) means that one stands within {REACH} words of it 9 times on this side "
        "and 2 times on the other."
    )
    if not word.differs:
        legend += " Any two halves of a text give lists that differ, so these prove nothing."
    small(legend)


def _collocates(usage: Usage) -> list[str]:
    unbroken = (f"{word} ({here:,} to {there:,})" for word, here, there in usage.contexts)
    return [text.replace(" ", "\u00a0") for text in unbroken]


def _uses(usage: Usage) -> list[str]:
    shown, rest = usage.by_unit[:MOST_USERS], usage.by_unit[MOST_USERS:]
    uses = [f"{each.name}\u00a0({each.seen:,})" for each in shown]
    if rest:
        uses.append(f"{len(rest):,} more\u00a0({sum(each.seen for each in rest):,})")
    return uses


def _every_word(found: Contrast, word: str) -> None:
    say(found.sentence)
    about = "How much each word has changed, against how often it is seen"
    show.chart(contrast_chart(found, word), "contrast", about)
    frame = found.to_frame()

    def look_up() -> None:
        for row, _ in st.session_state["table contrast"].selection.cells:
            choose_word(frame["Word"].iloc[row])

    formats = {"Change": "%.2f", "z": "%.1f"}
    show.table(frame, "contrast", formats, 10, selection_mode="single-cell", on_select=look_up)
    small(
        f"Click a word to look it up. {found.method} Distance is 1 − the cosine of the two sides."
    )
