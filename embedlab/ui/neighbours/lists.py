"""Neighbours: a word's nearest words without and with smoothing, which follow the λ slider."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from embedlab.analysis.neighbours.lists import Listing, Query, listing
from embedlab.ui import state
from embedlab.ui.along_lambda import Named, current_list, neighbour_steps
from embedlab.ui.previews import Live
from embedlab.ui.widgets import lambda_view, show
from embedlab.ui.widgets.baseline import Baseline
from embedlab.ui.widgets.reproduce import reproduce_vectors
from embedlab.ui.widgets.sections import scroll_to
from embedlab.ui.widgets.text import small
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors
from embedlab.web import terms
from embedlab.web.live import Part
from embedlab.web.live.tables import neighbours_step, table


def side_by_side(
    space: Workspace, query: Query, beside: Baseline, before: Vectors, found: Live | None
) -> tuple[list[str], list[str]]:
    """Shows both lists, and returns their words, the chosen method's first.

    `found` is None while the vectors of the chosen λ are being made.
    """
    old, current = listing(before, query), current_list(space, query, found, before)
    steps = neighbour_steps(space, query, beside.vectors, current)
    left, right = st.columns([4, 5], gap="medium")
    with left:
        name = beside.name if old.words else f"{beside.name}: no list for this word"
        word_table("neighbours-before", [(name, old)], old)
    with right:
        word_table("neighbours", steps, current[1] if current else None)
    sentences = [_comparison(query, old, *step) if step else None for step in steps]
    lambda_view.draw(Part("sentence", {"steps": sentences, "kind": "small"}), "comparison")
    small(
        f"{terms.COSINE} Rise is how many ranks higher a word stands than in the list before. "
        "Click a word to see why it is near."
    )
    return list(current[1].words if current else ()), list(old.words)


def word_table(
    name: str,
    steps: Sequence[Named | None],
    shown: Listing | None,
    on_click: Callable[[str], None] | None = None,
) -> None:
    """A list for each step of λ, or one for all. By default a click asks why a word is near."""
    with st.container(gap=None):
        part = table([neighbours_step(*step) if step else None for step in steps], [1], True)
        lambda_view.draw(part, name, on_click or partial(_explain, name))
        with lambda_view.at_rest(name, note=False):
            if shown:
                show.download(shown.to_frame, name)


def _explain(list_name: str, word: str) -> None:
    state.choose("other", word)
    state.choose("other_in", list_name if list_name == "related" else None)
    state.choose("context", None)
    scroll_to("evidence")


def _comparison(query: Query, old: Listing, name: str, new: Listing) -> str:
    if not new.words:
        return f"There are no {query.allowed} to list. Widen the filter."
    nearest = f"{name}: among {query.allowed}, its nearest is “{new.words[0]}”."
    if not old.words:
        return nearest
    shared = len({*old.words} & {*new.words})
    return f"{nearest} The two lists share {shared} of {len(new.words)}."


def reproduce_list(space: Workspace, query: Query) -> None:
    allowed = query.allowed
    limits = {"min_count": allowed.least, "max_count": allowed.most}
    named = [f"{name}={value}" for name, value in limits.items() if value]
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in limits.items() if value]
    if query.sentences:
        named.append(f"sentences={list(query.sentences)!r}")
        flags += [f"--sentence={sentence}" for sentence in query.sentences]
    python = f"print(vectors.neighbours({query.word!r}, {query.top}, {', '.join(named)}))"
    if allowed.hide_alike:
        python += "  # The app then hides the words that are spelled alike."
        flags.append("--hide-alike")
    command = ["embedlab", "neighbours", "vectors.embedlab", query.word, f"--top={query.top}"]
    reproduce_vectors(space, "Reproduce and cite the neighbours", python, [*command, *flags])
