"""The entry point: `streamlit run app.py`. What every page shares is in embedlab/ui/shell.py."""

import streamlit as st

from embedlab.ui.server import launch

app = st.App(
    launch.SHELL,
    lifespan=launch.lifespan,
    middleware=launch.MIDDLEWARE,
    on_script_error=launch.show_failure,
)
