"""How does it work, cell by cell?"""

from pathlib import Path

import streamlit as st

from embedlab.ui import state
from embedlab.ui.learn import frame, real_text

# The step is always in the link, so that the browser's Back button can return to it.
state.hold("step", state.chosen("step", "counts"))
needed = real_text.needed_by(state.chosen("step").strip().lower())

st.html(Path(frame.__file__).with_suffix(".css"))
st.title("Learn", anchor=False)
status = st.container(key="lesson-status")
frame.show_course()
frame.send_choices()
if not needed:
    st.html('<span class="script small-tables"></span>')
with status:
    data = real_text.data_of(needed)
frame.send_data(data)
