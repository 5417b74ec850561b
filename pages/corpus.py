"""Was my text read correctly, and do the test sets cover it?"""

import streamlit as st

from embedlab.ui.sections import adding
from embedlab.ui.sections.corpus_check import check
from embedlab.ui.sections.managing import manage
from embedlab.ui.workspace import current_language, workspace

st.title("Corpus", anchor=False)
checking, new, own = st.tabs(
    ("Check", "Add", "Uploads"), on_change="rerun", key="tab", bind="query-params"
)

if checking.open:
    with checking:
        check(workspace())
if new.open:
    with new:
        left, right = st.columns(2, gap="large")
        with left:
            adding.add_text()
            adding.catalogue()
        with right:
            adding.add_ratings(current_language())
            adding.add_vectors()
if own.open:
    with own:
        manage(current_language())
