"""What does PMI do to rare words, and what does λ do about it?"""

import streamlit as st

from embedlab.ui.reproduce import corpus_of, method_of, reproduce
from embedlab.ui.sections import after_svd, profiles
from embedlab.ui.workspace import workspace

st.title("Rare words", anchor=False)
space = workspace()
headline = st.container()

left, right = st.columns(2, gap="medium")
with left:
    profiles.distributions(space, headline)
with right:
    profiles.rarest_contexts_section(space)
profiles.smoothings_table(space)
profiles.one_word(space)

left, right = st.columns(2, gap="medium")
with left:
    after_svd.scores_by_frequency(space)
with right:
    after_svd.wasted_dimensions(space)

method = method_of(space.weighting)
reproduce(
    space,
    [["diagnose", *corpus_of(space).words, *method.words]],
    [f"for table in embedlab.diagnose(corpus, {method.python}).values():", "    print(table)"],
)
