"""The script that runs on every rerun: navigation, the sidebar, then the chosen page."""

import streamlit as st

from embedlab.errors import EmbedlabError
from embedlab.ui import appearance, jobs, navigation, polls, state
from embedlab.ui.server.launch import about_uploads, job_queue, store_is_temporary
from embedlab.ui.server.page_lock import page_lock
from embedlab.ui.sidebar import exports
from embedlab.ui.sidebar.documents import document_filters
from embedlab.ui.sidebar.panel import WITHOUT_METHOD, sidebar
from embedlab.ui.widgets import fresh_downloads, lambda_view, text
from embedlab.ui.workspace import set_choices

name, page = navigation.menu()
appearance.set_up(page.title)
state.begin_run()
polls.begin_run()
above_page = st.empty()
documents = None

try:
    with page_lock.held():
        chosen, documents = sidebar(name)
        set_choices(chosen)
        if name not in WITHOUT_METHOD:
            with st.sidebar, lambda_view.at_rest("downloads", note=False):
                exports.download_menu()
        page.run()
    # The other workers start only now, so that they do not slow the first verdict.
    if not job_queue().is_awaited():
        job_queue().warm("quick", "quick", "long", "long", "map")
except jobs.NotReady:
    pass
except EmbedlabError as error:
    text.problem(str(error))
if documents:
    with documents:
        document_filters(chosen)
jobs.end_run()
lambda_view.end_run()
fresh_downloads.end_run()

notices = state.end_run() + about_uploads(name == "corpus")
if store_is_temporary():
    notices.append(
        "embedlab cannot write to its home folder, so results last only until the server stops, "
        "and uploads will fail. Set EMBEDLAB_HOME to a folder that you may write to."
    )
if notices:
    with above_page.container():
        text.notes(notices)
