"""Corpus: the documents' fields, the size of each group, and the phrases that were joined."""

import numpy as np
import pandas as pd
import streamlit as st

from embedlab.charts.corpus import group_sizes
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.fields.fields import FILE, first_documents_of_files
from embedlab.corpus.lexicon.normalisation import joined_phrases
from embedlab.ui import state
from embedlab.ui.sidebar import read_options
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import small
from embedlab.ui.workspace import Workspace

MOST_CHARTED = 300
MOST_SHOWN = 10_000


def fields_of_files(space: Workspace) -> None:
    """For a text of several files: where their fields come from, and what did not match."""
    report = space.corpus.report
    if len(report.files) < 2 and not report.tables:
        return
    st.subheader("What is known about each file", anchor=False)
    small(
        "Fields, such as a year or a speaker, let you select and contrast groups of documents. "
        "They come from a table with a column of file names, or from the names themselves."
    )
    controls = read_options.Controls(space.option, "the page")
    with st.container(horizontal=True):
        read_options.field_options(controls, width=300)
    show.table(_first_documents(space.corpus), "fields-of-files", rows=5)
    unmatched = [
        (name, what, table.name)
        for table in report.tables
        for what, names in (
            ("This file has no row", table.files_without_row),
            ("This row has no file", table.rows_without_file),
        )
        for name in names
    ]
    if unmatched:
        frame = pd.DataFrame(unmatched, columns=["Not matched", "Why", "Table"])
        show.table(frame, "not-matched", rows=5)


def _first_documents(corpus: Corpus) -> pd.DataFrame:
    """A row for each file, with the fields of its first document."""
    firsts = first_documents_of_files(corpus.fields, len(corpus.titles))[:MOST_SHOWN]
    fields = sorted(corpus.fields, key=lambda field: field.name != FILE)
    values = {field.name: np.array([*field.values, None])[field.codes[firsts]] for field in fields}
    return pd.DataFrame(values)


def groups(corpus: Corpus) -> None:
    fields = sorted(corpus.fields, key=lambda field: not field.is_useful)
    if not fields or not any(len(field.used) > 1 for field in fields):
        return
    st.subheader("Groups of documents", anchor=False)
    names = [field.name for field in fields]
    name = state.one_of(st.selectbox, "Group by", "field", names, names[0], width=260)
    sizes = corpus.groups(name).fillna({"value": "(no value)"})
    left, right = st.columns([3, 2], gap="medium")
    with left:
        if len(sizes) <= MOST_CHARTED:
            show.chart(group_sizes(name, sizes), "group-sizes", "The tokens in each group")
        small("To use only some groups, open “Select documents” in the sidebar.")
        if any(field.is_useful for field in fields):
            label = "Compare a word between two groups"
            state.page_link("neighbours", label, ":material/compare_arrows:", view="Contrast")
    with right:
        show.table(sizes[:MOST_SHOWN].rename(columns=str.capitalize), "groups", rows=8)


def phrases(corpus: Corpus) -> None:
    if joined := joined_phrases(corpus):
        st.subheader("Phrases that were joined", anchor=False)
        small("Each is one token. Look it up with a space or an underscore.")
        show.table(pd.DataFrame(joined, columns=["Phrase", "Seen"]), "phrases", rows=8, width=420)
