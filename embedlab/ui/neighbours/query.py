"""Neighbours: what is asked, and what to say when the word has no vector."""

from dataclasses import replace

import streamlit as st

from embedlab.analysis.neighbours.lists import Filter, Query
from embedlab.ui import state
from embedlab.ui.widgets.reproduce import reproduce_vectors
from embedlab.ui.widgets.words import has_vector
from embedlab.ui.workspace import Workspace
from embedlab.vectors.neighbours import TRUSTED_COUNT
from embedlab.vectors.vectors import Vectors

_FREQUENCIES = ("1", "2", "3", "5", "10", "20", "50", "100", "1000", "any")
_USUAL = (str(TRUSTED_COUNT), "any")


def filters(word: str) -> Query:
    with st.popover("Filter", icon=":material/filter_list:"):
        least, most = state.span("Neighbours seen this often", "seen", _FREQUENCIES, _USUAL)
        top = state.one_of(st.select_slider, "Neighbours to list", "top", range(5, 51), 10)
        hide = state.toggle("Hide words that share its stem", "hide_stem")

    def show_rare(on: bool) -> None:
        state.choose("seen", ("1", most) if on else None)

    st.toggle(
        "List rare neighbours too",
        least == "1",
        help="Without smoothing, a list fills up with words that are seen once or twice.",
        **state.bound("rare neighbours", least == "1", show_rare),
    )
    limit = None if most == "any" else int(most)
    return Query(word, top, Filter(int(least.replace("any", "1000")), limit, hide))


def answerable(space: Workspace, vectors: Vectors, query: Query) -> Query | None:
    """The query, with any pasted sentences. If it has no answer, says why and what to try."""
    word, message = query.word, st.container()
    if vectors.row(word) is None:
        pasted = state.text(
            st.text_area,
            "Sentences with this word, to give it a vector",
            "sentences",
            placeholder="Paste a few, one a line",
        )
        query = replace(query, sentences=tuple(filter(str.strip, pasted.splitlines())))
    with message:
        return query if has_vector(space, vectors, word, query.sentences) else None


def reproduce_list(space: Workspace, query: Query) -> None:
    allowed = query.allowed
    options = {"min_count": allowed.least, "max_count": allowed.most}
    named = [f"{name}={value}" for name, value in options.items() if value]
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value]
    if query.sentences:
        named.append(f"sentences={list(query.sentences)!r}")
        flags += [f"--sentence={sentence}" for sentence in query.sentences]
    note = "  # The app then hides the words that share its stem." * allowed.hide_alike
    reproduce_vectors(
        space,
        "Reproduce and cite the neighbours",
        f"print(vectors.neighbours({query.word!r}, {query.top}, {', '.join(named)})){note}",
        ["embedlab", "neighbours", "vectors.embedlab", query.word, f"--top={query.top}", *flags],
    )
