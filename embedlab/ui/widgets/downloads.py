"""Downloads, which only the machine's owner may start."""

from collections.abc import Sequence
from dataclasses import replace
from time import time

import streamlit as st

from embedlab.jobs.download import download_task
from embedlab.storage.downloads import Download
from embedlab.storage.transfer import format_bytes
from embedlab.ui import jobs
from embedlab.ui.server.launch import is_owner
from embedlab.ui.server.owner import is_shared
from embedlab.ui.widgets.text import say, small


def offer_corpus(name: str, description: str, download: Download) -> None:
    """Say how large it is, and offer it unless it is too large to be read."""
    size = _size(download) if is_owner() else None
    say(f"{description}: {format_bytes(size) if size else 'size unknown'}.")
    if size and size > download.largest:
        small(
            "That is too much to be read whole, as the app does. The library and the commands can "
            "download its start alone: see “Prepare a corpus” in the manual."
        )
        return
    if download.contact is not None and is_owner():
        contact = st.text_input(
            "Your email address or web page",
            download.contact,
            help="Wikimedia asks for a way to reach whoever downloads, and may refuse others. "
            "It is sent to Wikimedia alone.",
            width=300,
        )
        download = replace(download, contact=contact.strip())
    offer(name, "this corpus", [download], f"embedlab stats {name}")


@st.cache_data(ttl=600, max_entries=20, show_spinner="Asking for its size")
def _size(download: Download) -> int | None:
    return download.size()


def offer(name: str, what: str, downloads: Sequence[Download], command: str) -> None:
    """A button that downloads `what` in a worker. `command` is what an operator would run."""
    if not is_owner():
        by_link = "" if is_shared() else "from the link that embedlab printed in the terminal, or "
        small(f"On this server only its operator can download {what}, {by_link}with: {command}")
        return
    key = f"_fetch {name}"

    def note_the_time() -> None:
        st.session_state[key] = time()

    if key not in st.session_state:
        st.button(f"Download {what}", key=f"fetch {name}", type="primary", on_click=note_the_time)
        return
    tasks = [download_task(download, st.session_state[key]) for download in downloads]
    if all(jobs.gather(key, tasks, "Downloading", lasting=True)):
        del st.session_state[key]
        st.rerun()
