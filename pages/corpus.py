"""Was my text read correctly, and do the test sets cover it?"""

import streamlit as st

from embedlab.ui import state
from embedlab.ui.corpus import add
from embedlab.ui.corpus.check import check
from embedlab.ui.corpus.uploads import list_uploads
from embedlab.ui.workspace import current_language, workspace

st.title("Corpus", anchor=False)
checking, new, own = state.tabs("tab", ("Check", "Add", "Uploads"))

if checking.open:
    with checking:
        with st.container():  # Its notices come and go, and must not move what follows.
            space = workspace(brief=False)
        check(space)
if new.open:
    with new:
        left, right = st.columns(2, gap="large")
        with left:
            add.add_text()
        with right:
            add.add_ratings(current_language())
        with st.expander("Download a Wikipedia or another ready corpus"):
            add.catalogue()
        add.add_fields()
        add.add_lemmas()
        add.add_vectors()
if own.open:
    with own:
        list_uploads(current_language())
