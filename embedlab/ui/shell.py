"""The script that runs on every rerun: navigation, the sidebar, then the chosen page."""

import streamlit as st

from embedlab.errors import EmbedlabError
from embedlab.resources import ROOT
from embedlab.ui import exports, link, text, waiting, words
from embedlab.ui.server import board, store_is_temporary, visitor
from embedlab.ui.sidebar import sidebar
from embedlab.ui.turns import turn

PAGES = {
    "tune": "Tune λ",
    "rare_words": "Rare words",
    "neighbours": "Neighbours",
    "map": "Map",
    "compare": "Compare",
    "corpus": "Corpus",
    "learn": "Learn",
}

st.set_page_config(page_icon=":material/scatter_plot:", layout="wide")
pages = {name: st.Page(ROOT / "pages" / f"{name}.py", title=title) for name, title in PAGES.items()}
page = st.navigation(list(pages.values()), position="top")
st.set_page_config(page_title=f"{page.title} · embedlab")
st.html(text.STYLE)
st.session_state["_pages"], st.session_state["_notices"] = pages, []
link.remember_link()
words.arrive_at(page.title)
above = st.empty()

try:
    with turn():
        st.session_state["_choices"] = sidebar()
        with st.sidebar:
            exports.download_menu()
            waiting.show_running(board().kept(visitor()))
        page.run()
    if not board().kept(visitor()):  # Only now, so that these do not slow the first curve.
        board().warm("quick", "quick", "long", "long", "map")
except waiting.NotReady:
    pass
except EmbedlabError as error:
    text.problem(str(error))
waiting.drop_the_rest()

notices = st.session_state["_notices"] + link.ignored_in_link()
if store_is_temporary():
    notices.append(
        "embedlab cannot write to its home folder, so results last only until the server stops, "
        "and uploads will fail. Set EMBEDLAB_HOME to a folder that you may write to."
    )
if notices:
    with above.container():
        text.notes(notices)
