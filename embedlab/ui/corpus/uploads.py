"""Corpus: the visitor's uploads, how each was understood, and renaming or removing them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from embedlab.analysis.scoring import scores_task
from embedlab.errors import EmbedlabError
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.storage.uploads import Kind, Upload
from embedlab.ui import corpora, jobs, state
from embedlab.ui.corpora import imported_vectors
from embedlab.ui.sidebar.panel import choose_corpus
from embedlab.ui.sidebar.read_options import HEADER_ROWS
from embedlab.ui.widgets import ratings, show
from embedlab.ui.widgets.text import notes, problem, say, small
from embedlab.ui.workspace import choices
from embedlab.wording import counted, listed

_TITLES: dict[Kind, str] = {
    "corpus": "Texts",
    "ratings": "Ratings",
    "vectors": "Vectors",
    "lemmas": "Lists of lemmas",
    "fields": "Tables of fields",
}


def list_uploads(language: str) -> None:
    own = {kind: corpora.uploads().of_kind(kind) for kind in _TITLES}
    damaged = corpora.uploads().damaged()
    if not (damaged or any(own.values())):
        say("You have not added anything yet.")
    for lost in damaged:
        with st.container(border=True):
            problem(f"{lost.name} cannot be used: {lost.problem}. Remove it and add it again.")
            st.button("Remove", key=f"remove {lost.id}", on_click=corpora.remove, args=(lost,))
    for kind, found in own.items():
        if found:
            st.subheader(_TITLES[kind], anchor=False)
        for upload in found:
            with st.container(border=True):
                _controls(upload)
                if kind == "ratings":
                    _ratings(upload)
                elif kind == "vectors":
                    _vectors(upload, ratings.chosen_sets(language))


def _controls(upload: Upload) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _field(upload, "Name", upload.name, _rename, width=300)
        if upload.kind == "ratings":
            about = "They are used for texts in this language."
            _field(upload, "Language", upload.options["language"], _relabel, width=110, help=about)
        if upload.kind == "corpus":
            st.button("Use", key=f"use {upload.id}", on_click=_use, args=(upload,))
        with st.popover("Remove", key=f"remove {upload.id}"):
            st.write("This also deletes everything that was computed from it.")
            st.button(
                "Remove for good",
                key=f"confirm {upload.id}",
                type="primary",
                on_click=_remove,
                args=(upload,),
            )
    if error := st.session_state.pop(f"_refused {upload.id}", None):
        problem(error)
    about = listed([path.name for path in corpora.uploads().paths(upload)], 5)
    if upload.kind == "corpus" and upload.options.get("language"):
        about += f" · language {upload.options['language']}"
    small(about)


def _field(
    upload: Upload, label: str, value: str, change: Callable[[Upload, str], None], **look: Any
) -> None:
    """A field of the upload's record. If what is typed is refused, it shows `value` again."""

    def save(typed: str) -> None:
        try:
            if current := corpora.uploads().current(upload):
                change(current, typed)
        except EmbedlabError as error:
            st.session_state[f"_refused {upload.id}"] = str(error)

    st.text_input(label, value, **state.bound(f"{label} {upload.id}", value, save), **look)


def _ratings(upload: Upload) -> None:
    pairs = ratings.uploaded(upload)
    say(pairs.layout)
    notes(pairs.notices)
    rows = upload.options.get("header_rows", "")
    kept = state.bound(f"header of {upload.id}", rows, partial(_set_header, upload))
    st.selectbox(
        "Header rows",
        HEADER_ROWS,
        [*HEADER_ROWS].index(rows),
        HEADER_ROWS.__getitem__,
        width=170,
        **kept,
    )
    frame = pd.DataFrame(
        {"First word": pairs.firsts, "Second word": pairs.seconds, "Rating": pairs.ratings}
    )
    show.table(frame.head(10_000), f"ratings-{upload.id}", {"Rating": "%g"}, rows=5)


def _set_header(upload: Upload, rows: str) -> None:
    """Only if the file can be read so, since every page scores on it."""
    upload = corpora.uploads().current(upload) or upload
    changed = replace(upload, options=upload.options | {"header_rows": rows})
    try:
        ratings.uploaded(changed)
        corpora.uploads().save(changed)
    except EmbedlabError as error:
        st.session_state[f"_refused {upload.id}"] = str(error)


def _vectors(upload: Upload, sets: Sequence[Pairs]) -> None:
    task = imported_vectors()[corpora.label_of(upload)]
    found = jobs.need(
        upload.id, [task, scores_task(task, sets, choices().missing)], "Reading the vectors"
    )
    if found:
        vectors, scores = found
        say(
            f"{counted(len(vectors), 'word')}, {counted(vectors.dim, 'dimension')}. Choose them "
            "under “Compare with” on the Neighbours and Map pages."
        )
        notes(vectors.notices + scores.notices)
        if sets:
            show.table(scores.to_frame(), f"scores-{upload.id}")


def _rename(upload: Upload, name: str) -> None:
    corpora.uploads().rename(upload, name)  # The sidebar then brings every tab's choices along.


def _relabel(upload: Upload, language: str) -> None:
    corpora.change_option(upload, "language", ratings.language_of(language))


def _use(upload: Upload) -> None:
    """By its present name: the click that pressed the button may also have ended a renaming."""
    if current := corpora.uploads().current(upload):
        choose_corpus(corpora.label_of(current))


def _remove(upload: Upload) -> None:
    if upload.kind == "corpus" and state.chosen("corpus") == corpora.label_of(upload):
        choose_corpus("sample")
    corpora.remove(upload)
