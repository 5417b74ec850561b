"""The entry point: `streamlit run app.py`. What every page shares is in embedlab/ui/shell.py."""

import streamlit as st

from embedlab.ui import server

app = st.App(
    server.SHELL,
    lifespan=server.lifespan,
    middleware=server.MIDDLEWARE,
    on_script_error=server.show_failure,
)
