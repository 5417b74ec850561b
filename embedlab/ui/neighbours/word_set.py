"""Neighbours: a few words grow into a list, in rounds of accepting and rejecting."""

import math
from collections.abc import Sequence

import pandas as pd
import streamlit as st

from embedlab.analysis.entries.decisions import NO, YES
from embedlab.analysis.neighbours.lists import Query
from embedlab.analysis.neighbours.lookup import split_words
from embedlab.analysis.neighbours.word_set import WordSet, grow_set
from embedlab.analysis.pipeline import vectors_task
from embedlab.tabular.writers import as_csv
from embedlab.ui import jobs, state
from embedlab.ui.neighbours.query import choose_vectors, filters
from embedlab.ui.neighbours.ticks import Group, Tick, ticks
from embedlab.ui.widgets import lambda_view, show
from embedlab.ui.widgets.reproduce import reproduce_vectors
from embedlab.ui.widgets.text import finding, notes, small
from embedlab.ui.widgets.words import example_word
from embedlab.ui.workspace import Workspace
from embedlab.wording import counted

CANDIDATES = 21
COLUMNS = 3

LEAST_COUNT = 2
"""Many of a field's terms are rare, and a word that is near a whole set is seldom so by chance."""

MOST_NOTES = 6

_TICKED = {YES: "ticked", NO: "crossed"}
"""The choices that hold this round's answers."""


def word_set(space: Workspace) -> None:
    example = state.chosen("word").strip() or example_word(space)
    with st.container():
        left, right = st.columns(2, gap="medium")
        with left:
            hint = f"A few words of one kind, between commas, such as: {example}"
            typed = split_words(
                state.text(st.text_area, "The set", "set", placeholder=hint, then=_forget_ticks)
            )
        with right:
            hint = "Words that do not belong"
            rejected = split_words(state.text(st.text_area, "Rejected", "not", placeholder=hint))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            query = filters(top=CANDIDATES, usual_count=LEAST_COUNT)
            chosen = choose_vectors(space)
    if chosen is space and space.has_lambda:
        lambda_view.slider(space.smoothing)

    with lambda_view.at_rest("set"):
        with st.container():
            task = vectors_task(chosen.text, chosen.method)
            trained = jobs.need("set", [task], chosen.working("Training"))
        if trained is None:
            raise jobs.NotReady
        members = typed or [example]
        found = grow_set(trained[0], members, rejected, query.top, query.allowed)
        with st.container():
            notes(found.notices[:MOST_NOTES])
            if len(found.notices) > MOST_NOTES:
                small(f"And {counted(len(found.notices) - MOST_NOTES, 'more such note')}.")
        finding(f"The set has {counted(len(found.words), 'word')}. {found.sentence}")
        small(
            "Say yes to the words that belong and no to those that do not, then press “Next "
            "round”. The first figure is a word's nearness to the set, at most 1."
        )
        answers = _round(found)
        _buttons(space, found, members, rejected, answers)
        chosen.show_settings()
        _reproduce(chosen, found, query)


def _round(found: WordSet) -> dict[str, str]:
    """Shows the candidates, and gives the answers to those that have one."""
    settled = {*found.words, *found.rejected}
    answers = {
        word: answer
        for answer, name in _TICKED.items()
        for word in state.all_chosen(name)
        if word not in settled
    }

    def save(changed: dict[str, str]) -> None:
        for answer, name in _TICKED.items():
            state.choose(
                name, [word for word, given in (answers | changed).items() if given == answer]
            )

    rows = [
        Tick(
            each.word,
            each.word,
            f"{each.score:.2f} · seen {each.count:,}×",
            answers.get(each.word, ""),
        )
        for each in found.candidates
    ]
    size = math.ceil(len(rows) / COLUMNS)
    ticks("set-ticks", [Group("", rows[n * size : (n + 1) * size]) for n in range(COLUMNS)], save)
    show.download(found.to_frame, "candidates")
    return answers


def _buttons(
    space: Workspace,
    found: WordSet,
    members: list[str],
    rejected: list[str],
    answers: dict[str, str],
) -> None:
    accepted = [word for word, answer in answers.items() if answer == YES]
    words = [*found.words, *accepted]
    offered = [candidate.word for candidate in found.candidates]
    with st.container(horizontal=True):
        st.button("Next round", type="primary", on_click=_next_round, args=(members, rejected, ()))
        st.button(
            "Reject the rest and go on", on_click=_next_round, args=(members, rejected, offered)
        )
        st.download_button(
            "The set (.csv)",
            lambda: as_csv(
                pd.DataFrame({"word": words, "count": map(space.corpus.count_of, words)})
            ),
            "word-set.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )


def _next_round(members: list[str], rejected: list[str], unless_accepted: Sequence[str]) -> None:
    """The answers are read now, since the last of them may have arrived with this click."""
    accepted = [word for word in state.all_chosen(_TICKED[YES]) if word not in rejected]
    members = [*members, *accepted]
    refused = [*state.all_chosen(_TICKED[NO]), *unless_accepted]
    rejected = [*rejected, *(word for word in refused if word not in members)]
    state.choose("set", ", ".join(dict.fromkeys(members)))
    state.choose("not", ", ".join(dict.fromkeys(rejected)))
    _forget_ticks()


def _forget_ticks() -> None:
    for name in _TICKED.values():
        state.choose(name, None)


def _reproduce(space: Workspace, found: WordSet, query: Query) -> None:
    allowed = query.allowed
    limits = {"top": query.top, "min_count": allowed.least, "max_count": allowed.most}
    named = [f"rejected={list(found.rejected)!r}"]
    named += [f"{name}={value}" for name, value in limits.items() if value]
    flags = [f"--not={word}" for word in found.rejected]
    flags += [f"--{name.replace('_', '-')}={value}" for name, value in limits.items() if value]
    if allowed.hide_alike:
        named.append("hide_alike=True")
        flags.append("--hide-alike")
    python = f"print(embedlab.grow(vectors, {list(found.words)!r}, {', '.join(named)}).to_frame())"
    command = ["embedlab", "neighbours", "vectors.embedlab", *found.words, *flags]
    reproduce_vectors(space, "Reproduce and cite this round", python, command)
