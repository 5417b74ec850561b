"""How does it work, cell by cell?"""

import streamlit as st

from embedlab.ui.learn.guide import choose_step, teach

with st.container(horizontal=True, vertical_alignment="center", key="lesson_top"):
    st.title("Learn", anchor=False, width="content")
    step = choose_step()
teach(step)
