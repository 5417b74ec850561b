"""The script that runs on every rerun: navigation, the sidebar, then the chosen page."""

from pathlib import Path

import streamlit as st

from embedlab.errors import EmbedlabError
from embedlab.resources import ROOT
from embedlab.ui import jobs, state
from embedlab.ui.server.launch import about_uploads, job_queue, store_is_temporary, visitor
from embedlab.ui.server.page_lock import turn
from embedlab.ui.sidebar import exports
from embedlab.ui.sidebar.documents import select_documents
from embedlab.ui.sidebar.panel import sidebar
from embedlab.ui.widgets import fresh_downloads, lambda_view, text
from embedlab.web.live import source

PAGES = {
    "tune": "Tune λ",
    "learn": "Learn",
    "rare_words": "Rare words",
    "neighbours": "Neighbours",
    "map": "Map",
    "compare": "Compare",
    "corpus": "Corpus",
}
WITH_SLIDER = {"tune", "learn", "neighbours", "map"}
"""The pages that draw the λ control themselves."""

st.set_page_config(page_icon=":material/scatter_plot:", layout="wide")
pages = {name: st.Page(ROOT / "pages" / f"{name}.py", title=title) for name, title in PAGES.items()}
page = st.navigation(list(pages.values()), position="top")
st.set_page_config(page_title=f"{page.title} · embedlab")
st.logo(Path(__file__).with_name("logo.svg").read_text(encoding="utf-8"), size="large")
st.html(Path(__file__).with_name("style.css"))
st.html(f"<style>{source('live.css')}</style>")
st.session_state["_pages"] = pages
state.begin_run()
above, documents = st.empty(), None

try:
    with turn():
        chosen, documents = sidebar(any(page.title == PAGES[name] for name in WITH_SLIDER))
        st.session_state["_choices"] = chosen
        with st.sidebar, lambda_view.at_rest("downloads", note=False):
            exports.download_menu()
        page.run()
    if not job_queue().kept(visitor()):  # Only now, so that these do not slow the first curve.
        job_queue().warm("quick", "quick", "long", "long", "map")
except jobs.NotReady:
    pass
except EmbedlabError as error:
    text.problem(str(error))
if documents:
    with documents:
        select_documents(chosen)
jobs.drop_the_rest()
with st.sidebar, st.container():  # After the page, which may have started some.
    jobs.show_running()
lambda_view.end_run()
fresh_downloads.end_run()

notices = state.end_run() + about_uploads(page.title == PAGES["corpus"])
if store_is_temporary():
    notices.append(
        "embedlab cannot write to its home folder, so results last only until the server stops, "
        "and uploads will fail. Set EMBEDLAB_HOME to a folder that you may write to."
    )
if notices:
    with above.container():
        text.notes(notices)
