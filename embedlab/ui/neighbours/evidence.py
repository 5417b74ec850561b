"""Neighbours: why a word is near, from shared contexts down to lines of text."""

from functools import partial
from typing import Any

import streamlit as st

from embedlab.analysis.entries.concordance import LONGEST_REACH
from embedlab.analysis.neighbours.evidence import Surroundings, is_one_passage, row_of, shares
from embedlab.analysis.neighbours.explanation import ExplainPlan, Explanation
from embedlab.charts.neighbours import context_shares, cosine_parts
from embedlab.matrix.counts import Counts
from embedlab.methods.baselines import side_names, weighting_of
from embedlab.ui import jobs, state
from embedlab.ui.neighbours.concordance import some_lines
from embedlab.ui.neighbours.entry import show_method
from embedlab.ui.widgets import show
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.text import notes, say, small
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors
from embedlab.web import terms

CHARTED = 12
MOST_IN_MENU = 500


def evidence(space: Workspace, vectors: Vectors, word: str, neighbours: list[str]) -> None:
    neighbours = [each for each in dict.fromkeys(neighbours) if vectors.row(each) is not None]
    if vectors.row(word) is None or not neighbours:
        small("There is no evidence to show: it takes two words that are both in the text.")
        return
    found = jobs.need("counts", [space.counts], "Counting")
    if found is None:
        return
    counts: Counts = found[0]
    weighting = repr(weighting_of(space.method))
    row = row_of(counts, word)
    lone = _one_passage(space.counts.key, weighting, row, tuple(neighbours), space, counts)
    forget_context = partial(state.choose, "context", None)
    other = _menu("Neighbour", "other", neighbours, then=forget_context)

    # The page has what the plan needs: the vectors of the list above, which may be a preview.
    plan = ExplainPlan(space.selection, space.method, (word, other))
    keys = [task.key for task in plan.tasks]
    at_hand: dict[str, Any] = dict(zip(keys, (counts, vectors, space.corpus), strict=True))
    why = plan.result(lambda task: at_hand[task.key])
    assert why is not None

    say(why.sentence)
    show_method(space.method)
    notes(filter(None, [why.caveat]))
    left, right = st.columns([2, 3], gap="medium")
    with left:
        if why.parts:
            show.chart(cosine_parts(why.parts), "parts", "The parts of the cosine")
        if len(why.all_contexts):
            _shared_contexts(why)
    with right:
        context = None
        if len(why.all_contexts):
            offered = why.all_contexts["Context"][:MOST_IN_MENU].tolist()
            chosen = _menu("Show the lines behind this context", "context", offered)
            context = counts.words.index(chosen)
        for each in why.words:
            _lines(space, counts, row_of(counts, each), context)
    if others := [each for each in lone if each != other]:  # The caveat speaks for the chosen one.
        names = ", ".join(others)
        notes(
            [f"These neighbours rest on just one passage that they share with “{word}”: {names}."]
        )
    with st.expander("How the cosine is worked out"):
        small(f"{terms.PPMI} {why.background}")
    reproduce(space, plan, title="Reproduce and cite the evidence")


def _shared_contexts(why: Explanation) -> None:
    _, smoothed = side_names(weighting_of(why.method))
    table = why.all_contexts.rename(columns={"Share": smoothed})
    charted = table[:CHARTED]
    columns = {name: charted[name].tolist() for name in ("No smoothing", smoothed)}
    chart = context_shares(charted["Context"].tolist(), columns)
    show.chart(chart, "shares", "Each shared context's share of the PPMI rows' cosine")
    show.table(table, "shared-contexts", dict.fromkeys(columns, "%.4f"), rows=5)


def _menu(label: str, name: str, words: list[str], **look: Any) -> str:
    """The words on offer change with λ, so a link that names another is no mistake."""
    return state.one_of(st.selectbox, label, name, words, words[0], quiet=True, width=260, **look)


def _lines(space: Workspace, counts: Counts, row: int, context: int | None) -> None:
    """The word's lines with that context, or with no context, any of its lines."""
    if context is None:
        some_lines(space, counts.words[row])
        return
    # Words under the minimum count take no place in a window, which then reaches further.
    around = _surroundings(space, counts, row)
    distances = abs(around.near - around.positions[:, None])[around.contexts == context]
    reach = min(int(distances.max(initial=space.method.window)), LONGEST_REACH)
    some_lines(space, counts.words[row], counts.words[context], reach)


def _surroundings(space: Workspace, counts: Counts, row: int) -> Surroundings:
    return Surroundings(space.corpus, row, space.method.window, len(counts.words))


@st.cache_data(max_entries=200, show_spinner=False)
def _one_passage(
    key: str, weighting: str, row: int, others: tuple[str, ...], _space: Workspace, _counts: Counts
) -> list[str]:
    """Those of the others that share little with the word but one passage."""
    around = _surroundings(_space, _counts, row)
    lone = []
    for other in others:
        other_row = row_of(_counts, other)
        shared = shares(_counts, weighting_of(_space.method), row, other_row)
        around_other = _surroundings(_space, _counts, other_row)
        if is_one_passage(around, around_other, shared, _space.method.window):
            lone.append(other)
    return lone
