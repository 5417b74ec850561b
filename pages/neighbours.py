"""What does this word mean here: what is near it, what goes with it, and in which lines?"""

import streamlit as st

from embedlab.ui import state
from embedlab.ui.neighbours.entry_list import entry_list
from embedlab.ui.neighbours.one_word import one_word
from embedlab.ui.neighbours.views import follow_view
from embedlab.ui.neighbours.word_set import word_set
from embedlab.ui.workspace import workspace

TASKS = {"word": "One word", "list": "List of words", "set": "Grow a set"}

follow_view()
st.title("Neighbours", anchor=False)
with st.container():
    space = workspace()
with st.container(key="tasks"):
    tabs = state.tabs("task", TASKS)

# Drawn below the tabs and not in them, since the λ slider must stand directly in the page.
for tab, draw in zip(tabs, (one_word, entry_list, word_set), strict=True):
    if tab.open:
        draw(space)
