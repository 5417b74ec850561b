"""Neighbours: one word. Its entry comes first, then its lines, and the rest is folded away."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from embedlab.analysis.entries.entry import Entry, Headwords, entry_from_text
from embedlab.analysis.entries.occurrences import find_occurrences
from embedlab.analysis.entries.plan import EntriesPlan
from embedlab.analysis.neighbours.lists import Query, with_counts
from embedlab.analysis.neighbours.lookup import Lookup
from embedlab.analysis.pipeline import vectors_task
from embedlab.errors import InputError
from embedlab.methods.blend import Blend
from embedlab.ui import jobs, previews, state
from embedlab.ui.neighbours.analogy import analogy
from embedlab.ui.neighbours.concordance import concordance
from embedlab.ui.neighbours.contrast import contrast
from embedlab.ui.neighbours.entry import (
    collocates_and_lines,
    options_of,
    related_list,
    with_related,
)
from embedlab.ui.neighbours.evidence import evidence
from embedlab.ui.neighbours.lists import reproduce_list, side_by_side
from embedlab.ui.neighbours.query import filters, with_blend
from embedlab.ui.neighbours.reliability import reliability
from embedlab.ui.neighbours.stability import across_resamples
from embedlab.ui.widgets import lambda_view
from embedlab.ui.widgets.baseline import Baseline, choose_baseline
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.sections import section
from embedlab.ui.widgets.text import finding, notes, problem, small
from embedlab.ui.widgets.words import looked_up, word_picker
from embedlab.ui.workspace import Workspace
from embedlab.vectors.sentences import vector_in_sentences
from embedlab.vectors.vectors import Vectors


@dataclass
class Lists:
    """What the three lists have found so far."""

    entry: Entry
    blend: Vectors | None = None
    chosen: previews.Live | None = None
    near: list[str] = field(default_factory=list)
    near_before: list[str] = field(default_factory=list)


def one_word(space: Workspace) -> None:
    with st.container():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            query = filters(word_picker(space))
            beside = choose_baseline(space)
        lookup = looked_up(space, query.word)
        query = _completed(space, query, lookup)
    occurrences = find_occurrences(space.corpus, lookup.rows)
    lists = Lists(entry_from_text(lookup, occurrences, options_of(query)))
    blend = with_blend(space)

    headline = st.container(gap="xsmall")
    if space.has_lambda and not lookup.is_several_words:
        lambda_view.slider(space.smoothing)
    with st.container(gap="xsmall"):
        if not lookup.is_several_words:
            _three_lists(space, blend, beside, query, lists)
    with headline:
        _headline(space, blend, query, lookup, lists)
    with lambda_view.at_rest("evidence"):
        _why_near(space, blend, query, lists)

    with st.container():
        if lists.entry.count:
            collocates_and_lines(space, lists.entry)
    with st.container():
        lines_plans = concordance(space, lookup)
    with lambda_view.at_rest("sections"):
        _folded_sections(space, query, lists)
        entry_plan = EntriesPlan(
            blend.selection, blend.method, Headwords((query.word,)), options_of(query)
        )
        reproduce(space, entry_plan, *lines_plans, title="Reproduce and cite the entry")
        if lists.near:
            reproduce_list(space, query)
    if not (lookup.is_several_words or (lists.chosen and lists.blend)):
        raise jobs.NotReady


def _completed(space: Workspace, query: Query, lookup: Lookup) -> Query:
    """The query with the word as the text has it, or else with any sentences that are pasted."""
    if lookup.is_several_words:
        if " " in lookup.typed:
            st.button("Grow a set from these words", on_click=_grow, args=(lookup.typed.split(),))
        return query
    if lookup.row is not None and space.corpus.frequencies[lookup.row] >= space.method.min_count:
        return replace(query, word=lookup.word)
    pasted = state.text(
        st.text_area,
        "Sentences with this word, to find its related words",
        "sentences",
        placeholder="Paste a few, one a line",
    )
    return replace(query, sentences=tuple(filter(str.strip, pasted.splitlines())))


def _grow(words: list[str]) -> None:
    state.choose("set", ", ".join(word.strip(",;") for word in words))
    state.choose("task", "set")


def _three_lists(
    space: Workspace, blend: Workspace, beside: Baseline, query: Query, lists: Lists
) -> None:
    """Each is drawn as soon as its vectors are there, and what they find goes into `lists`."""
    left, right = st.columns([4, 9], gap="medium")
    with right:
        tables, label = st.container(gap="xsmall"), space.working("Training")
        first = jobs.need("baseline", [beside.vectors, space.baseline], label)
        if first:
            lists.chosen = previews.follow(space, "vectors", lambda vectors: [vectors], label)
        with tables:
            # The same words have vectors at any λ, so the lists need not wait for the chosen one.
            if first and (lists.chosen or space.has_lambda):
                vectors = lists.chosen.results[0] if lists.chosen else first[1]
                if _has_vector(vectors, query):
                    small(_about_the_pair(space, beside))
                    found = side_by_side(space, query, beside, with_counts(*first), lists.chosen)
                    lists.near, lists.near_before = found

    with left, _follows_lambda(blend is space, "blend"):
        if blend is space:
            trained = lists.chosen.results if lists.chosen else None
        else:
            task = vectors_task(blend.text, blend.method)
            trained = jobs.need(
                "blend", [task], blend.working(f"Training {blend.method.title}"), 0.2
            )
        if trained:
            lists.blend = trained[0]
            lists.entry = with_related(lists.entry, trained[0], query)
            if isinstance(blend.method, Blend) and lists.entry.related:
                small(f"{blend.method.title} is our best method for rare words.")
            related_list(blend.method, lists.entry, trained[0], query)

    with tables, lambda_view.at_rest("settings", note=False, gap="xsmall"):
        if lists.chosen:
            if lists.near:
                space.show_settings(lists.chosen.preview)
            vectors = lists.chosen.results[0]
            if len(vectors) >= space.method.dim:  # Or the page has said so already.
                notes(notice for notice in vectors.notices if notice not in space.corpus.notices)


def _about_the_pair(space: Workspace, beside: Baseline) -> str:
    if space.has_lambda and not beside.imported:
        return f"The sidebar's method, {space.method.title}, without and with smoothing."
    return f"{beside.name} beside the sidebar's method, {space.method.title}."


def _follows_lambda(follows: bool, name: str) -> Any:
    """A container that is hidden while the slider moves, if what it holds depends on λ."""
    return (
        lambda_view.at_rest(name, note=False, gap="xsmall")
        if follows
        else st.container(gap="xsmall")
    )


def _has_vector(vectors: Vectors, query: Query) -> bool:
    """If not, the reason is shown, unless the lookup has given it."""
    if query.sentences:
        try:
            vector_in_sentences(vectors, query.word, query.sentences)
        except InputError as error:
            problem(str(error))
            return False
    elif query.word not in vectors:
        if vectors.row(query.word) is not None:
            small(f"“{query.word}” has no usable contexts, so this method gives it no vector.")
        return False
    return True


def _headline(
    space: Workspace, blend: Workspace, query: Query, lookup: Lookup, lists: Lists
) -> None:
    with _follows_lambda(blend is space, "finding"):
        sentence = lists.entry.sentence
        is_trained = lists.blend is not None and lists.blend.row(query.word) is not None
        if lists.entry.related and not is_trained:
            origin = "your sentences" if query.sentences else "its spelling alone"
            sentence += f" Its vector comes from {origin}."
        if lookup.note and not (lists.entry.count or lists.entry.related):
            sentence = "Check the spelling, or try another word."  # The note has said why.
        finding(sentence)
    with lambda_view.at_rest("reliability", note=False):
        if is_trained and lookup.row is not None:
            reliability(blend, space.method, lists.entry, not lists.chosen or lists.chosen.preview)


def _why_near(space: Workspace, blend: Workspace, query: Query, lists: Lists) -> None:
    if not (lists.chosen and lists.blend) or query.sentences:
        return
    vectors, neighbours = lists.chosen.results[0], lists.near + lists.near_before
    if state.chosen("other_in") == "related":
        space, vectors = blend, lists.blend
        neighbours = [each.word for each in lists.entry.related]
    if vectors.row(query.word) is None:
        return
    box = section("Why is a word near?", "evidence", ("other", "other_in", "context"))
    if box.open:
        with box:
            evidence(space, vectors, query.word, neighbours)


def _folded_sections(space: Workspace, query: Query, lists: Lists) -> None:
    vectors = lists.chosen.results[0] if lists.chosen else None
    if vectors is not None and lists.near and not query.sentences:
        box = section("Would other text give the same neighbours?", "stability")
        if box.open:
            with box:
                across_resamples(space, query, vectors, lists.near)
    box = section("Contrast: is it used differently in two groups of documents?", "contrast")
    if box.open:
        with box:
            contrast(space, query.word)
    if vectors is not None:
        box = section("Analogies", "analogy")
        if box.open:
            with box:
                analogy(space, vectors)
