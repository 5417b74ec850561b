"""Neighbours: why a word is near, from shared contexts down to lines of text."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from embedlab.analysis.neighbours.evidence import (
    ExplainPlan,
    Surroundings,
    explanation,
    is_one_passage,
    row_of,
    shares,
)
from embedlab.charts.neighbours import context_shares
from embedlab.matrix.counts import Counts
from embedlab.methods.baselines import side_names, weighting_of
from embedlab.methods.ppmi import Ppmi
from embedlab.ui import jobs, state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.text import in_context, notes, say, small
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors
from embedlab.web import terms
from embedlab.wording import counted

CHARTED = 12
LINES = 5


def evidence(space: Workspace, vectors: Vectors, word: str, neighbours: list[str]) -> None:
    neighbours = [each for each in dict.fromkeys(neighbours) if vectors.row(each) is not None]
    if vectors.row(word) is None or not neighbours:
        small("There is no evidence to show: it takes two words that are both in the text.")
        return
    if (found := jobs.need("counts", [space.counts], "Counting")) is None:
        return
    counts: Counts = found[0]
    row = row_of(counts, word)
    weighting = weighting_of(space.method)
    lone = _one_passage(space.counts.key, repr(weighting), row, tuple(neighbours), space, counts)
    if lone:
        notes([f"Near only because they stand in one passage with “{word}”: {', '.join(lone)}."])
    forget_context = partial(state.choose, "context", None)
    other = _menu("Why is this word near?", "other", neighbours, then=forget_context)
    other_row = row_of(counts, other)
    before, after = (shares(counts, m, row, other_row) for m in (Ppmi.like(weighting), weighting))
    why = explanation(space.corpus, counts, vectors, weighting, (word, other), top=3)
    say(why.sentence)
    small(
        f"{terms.PMI} Before the SVD, the cosine is the sum of the shares of the "
        f"{counted(len(after), 'context')} that both words have; without smoothing it is "
        f"{sum(before.values()):.3f}."
    )
    notes(filter(None, [why.caveat]))
    weighted = side_names(weighting)[1]
    if contexts := list(after | before):
        words = [counts.words[context] for context in contexts]
        columns = {
            name: [terms.get(c, 0.0) for c in contexts]
            for name, terms in (("No smoothing", before), (weighted, after))
        }
        left, right = st.columns([2, 3], gap="medium")
        with left:
            charted = {name: values[:CHARTED] for name, values in columns.items()}
            show.chart(
                context_shares(words[:CHARTED], charted),
                "shares",
                "Each shared context's share of the cosine",
            )
            frame = pd.DataFrame(
                {"Context": words, "Seen": counts.frequencies[contexts], **columns}
            )
            show.table(
                frame,
                "shared-contexts",
                dict.fromkeys(columns, "%.4f"),
                rows=5,
            )
        with right:
            context = _menu("Show the lines behind this context", "context", words[:500])
            for each in (row, other_row):
                lines(space, counts, each, contexts[words.index(context)])
    plan = ExplainPlan(space.selection, space.method, (word, other))
    reproduce(space, plan, title="Reproduce and cite the evidence")


def _menu(label: str, name: str, words: list[str], **look: Any) -> str:
    """The words on offer change with λ, so a link that names another is no mistake."""
    return state.one_of(st.selectbox, label, name, words, words[0], quiet=True, width=260, **look)


def lines(space: Workspace, counts: Counts, row: int, context: int | None) -> None:
    """The word's lines with that context underlined, or with no context, any of its lines."""
    corpus, around = space.corpus, _surroundings(space, counts, row)
    if context is None:
        positions, found = (
            around.positions,
            [corpus.context(int(p), 12) for p in around.positions[:LINES]],
        )
    else:
        positions, found = around.with_any([context]), around.lines(context, LINES)
    target = None if context is None else counts.words[context]
    near = f" near “{target}”" if target else ""
    small(f"“{counts.words[row]}”{near}: {len(found)} of {counted(len(positions), 'line')}")
    for line in found:
        spans = [
            [(a, b) for a, b, token in corpus.tokenizer.spans(side) if token == target]
            for side in (line.before, line.after)
        ]
        in_context(line, spans)


def _surroundings(space: Workspace, counts: Counts, row: int) -> Surroundings:
    return Surroundings(space.corpus, row, space.method.window, len(counts.words))


@st.cache_data(max_entries=200, show_spinner=False)
def _one_passage(
    key: str, weighting: str, row: int, others: tuple[str, ...], _space: Workspace, _counts: Counts
) -> list[str]:
    around, lone = _surroundings(_space, _counts, row), []
    for other in others:
        other_row = row_of(_counts, other)
        shared = shares(_counts, weighting_of(_space.method), row, other_row)
        if is_one_passage(
            around, _surroundings(_space, _counts, other_row), shared, _space.method.window
        ):
            lone.append(other)
    return lone
