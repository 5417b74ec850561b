"""Corpus: the size of each group of documents, and the phrases that were joined."""

import pandas as pd
import streamlit as st

from embedlab.charts.corpus import group_sizes
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.lexicon.normalisation import joined_phrases
from embedlab.ui import state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import small

MOST_CHARTED = 300
MOST_SHOWN = 10_000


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
