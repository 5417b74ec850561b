"""Neighbours: a word's nearest words without and with smoothing, and its strongest contexts."""

import streamlit as st

from embedlab.analysis.neighbours.lists import Listing, Query, listing
from embedlab.ui import jobs, state
from embedlab.ui.along_lambda import context_steps, current_list, neighbour_steps
from embedlab.ui.neighbours.reliability import reliability
from embedlab.ui.previews import Live
from embedlab.ui.widgets import lambda_view, show
from embedlab.ui.widgets.baseline import Baseline
from embedlab.ui.widgets.text import small
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors
from embedlab.web import terms
from embedlab.web.live import Part
from embedlab.web.live.tables import neighbours_step, table

_SOURCES = {
    "counts": "its counts",
    "contexts": "the mean of its contexts",
    "spelling": "its spelling",
}


def side_by_side(
    space: Workspace,
    query: Query,
    beside: Baseline,
    before: Vectors,
    found: Live | None,
    row: int | None,
) -> tuple[list[str], list[str]]:
    """Shows both lists, and returns their words, the chosen method's first.

    `found` is None while the vectors of the chosen λ are being made. `row` is the word's own.
    """
    old, current = listing(before, query), current_list(space, query, found, before)
    steps = neighbour_steps(space, query, beside.vectors, current)
    lead = _lead(space, query, row)
    findings = [step and _finding(lead, query, old, step[1]) for step in steps]
    lambda_view.draw(Part("sentence", {"steps": findings, "kind": "finding"}), "finding")
    with lambda_view.at_rest("reliability", note=False):
        if row is not None:
            reliability(space, row, found is None or found.preview)

    left, middle, right = st.columns([4, 5, 4] if space.has_lambda else [4, 5, 0.01], gap="medium")
    with left:
        name = beside.name + ": no list for this word" * (not old.words)
        _list("neighbours-before", [(name, old)], old)
    with middle:
        _list("neighbours", steps, current and current[1])
    with right:
        if space.has_lambda and row is not None:
            _contexts(space, row)
    with lambda_view.at_rest("sources", note=False):
        why = " Rise is the places gained on the first list. Click a word to see why it is near."
        small(f"{terms.COSINE}{why} {_sources(found, query.word) if row is not None else ''}")
    if current and state.chosen("other") not in ("", *current[1].words, *old.words):
        for name in ("other", "context"):  # Whichever tab is open, or they would stay in the link.
            state.hold(name, None)
    return list(current[1].words if current else ()), list(old.words)


def _list(name: str, steps: list[tuple[str, Listing] | None], shown: Listing | None) -> None:
    def explain(word: str) -> None:
        state.choose("other", word)
        state.choose("context", None)
        state.choose("view", None)

    with st.container(gap=None):
        part = table([step and neighbours_step(*step) for step in steps], [1], clickable=True)
        lambda_view.draw(part, name, explain)
        with lambda_view.at_rest(name, note=False):
            if shown:
                show.download(shown.to_frame, name)


def _contexts(space: Workspace, row: int) -> None:
    if counts := jobs.need("counts", [space.counts], "Counting"):
        lambda_view.draw(table(context_steps(space, counts[0], row), [0]), "contexts")


def _sources(found: Live | None, word: str) -> str:
    if not (found and (sources := found.results[-1].sources(word))):
        return ""
    shares = (f"{share:.0%} from {_SOURCES[name]}" for name, share in sources.items() if share)
    return f"Its vector comes {', '.join(shares)}."


def _lead(space: Workspace, query: Query, row: int | None) -> str:
    if row is not None:
        return f"“{query.word}” is seen {space.corpus.frequencies[row]:,}×."
    absent = (
        "is too rare to train on" if space.corpus.count_of(query.word) else "is not in the text"
    )
    origin = "your sentences" if query.sentences else "its spelling alone"
    return f"“{query.word}” {absent}, so its vector comes from {origin}."


def _finding(lead: str, query: Query, old: Listing, new: Listing) -> str:
    if not new.words:
        return f"{lead} There are no {query.allowed}. Widen the filter."
    nearest = f"{lead} Among {query.allowed}, its nearest is “{new.words[0]}”."
    shared = f" The two lists share {len({*old.words} & {*new.words})} of {len(new.words)}."
    return nearest + shared * bool(old.words)
