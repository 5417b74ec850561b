"""What lasts as long as the server: the job queue, and who each visitor is."""

import asyncio
import gc
import secrets
import shutil
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.middleware import Middleware

from embedlab.analysis.pipeline import corpus_task
from embedlab.charts.style import figure
from embedlab.corpus.source import Source
from embedlab.errors import EmbedlabError
from embedlab.jobs.queue import JobQueue
from embedlab.jobs.request import Priority
from embedlab.storage.store import AppStore, Store
from embedlab.storage.uploads import VISIT, Uploads, ended_visits
from embedlab.ui.server import addresses, cookies, finished_runs, owner
from embedlab.ui.widgets.text import problem
from embedlab.web.live.tables import neighbours_step

SHELL = Path(__file__).parents[1] / "shell.py"
MIDDLEWARE = [Middleware(cookies.VisitorCookies)]


@cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str] | None:
    """A folder for this run's results, if the store's own cannot be written to."""
    with suppress(OSError):
        Store().folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=Store().folder):
            return None
    return tempfile.TemporaryDirectory(prefix="embedlab-")


def store_is_temporary() -> bool:
    return _temporary_folder() is not None


_other_queues: list[JobQueue] = []


def job_queue() -> JobQueue:
    """The queue that all pages share."""
    return _other_queues[-1] if _other_queues else _server_queue()


@contextmanager
def using_queue(queue: JobQueue) -> Iterator[None]:
    """Let pages that run without a server ask another queue, which is closed at the end."""
    _other_queues.append(queue)
    try:
        yield
    finally:
        _other_queues.pop().close()


@cache
def _server_queue() -> JobQueue:
    temporary = _temporary_folder()
    return JobQueue(AppStore(temporary.name if temporary else None))


def _import_what_pages_need() -> None:
    """Import while the workers start, rather than while the first visitor waits."""
    for module in (
        "sidebar.exports",
        "tune.curves",
        "tune.example",
        "tune.opening",
        "tune.search",
        "tune.tables",
    ):
        import_module(f"embedlab.ui.{module}")
    figure([{"x": [0], "line": {"width": 1}}], "", "").to_json()  # plotly imports on first use.


@asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    addresses.forgo_public_address()
    finished_runs.deliver_their_messages()
    job_queue().warm("long", "long", "quick")
    job_queue().ask("server", "start", [corpus_task(Source(("sample",)))], Priority.PREFETCH)
    _import_what_pages_need()
    gc.freeze()  # Or every full collection would walk all those modules while a class waits.
    addresses.announce()
    owner.announce()
    tidying = asyncio.create_task(_tidy_hourly())
    try:
        yield
    finally:
        tidying.cancel()
        job_queue().close()


async def _tidy_hourly() -> None:
    while True:
        await asyncio.to_thread(remove_ended_visits)
        await asyncio.sleep(3600)


def remove_ended_visits() -> None:
    """With no cookie to come back with, nobody could ever reach or remove these uploads."""
    for own in ended_visits():
        with suppress(OSError):  # What is in use is tried again next time.
            for upload in own.all():
                forget_upload(upload.id)
            shutil.rmtree(own.folder)


def forget_upload(upload_id: str) -> None:
    """Drop all that was computed from an upload, on disk and in this process's memory.

    The pages' caches do not know where their entries came from, so all are emptied. What they
    hold is quickly made again from the store.
    """
    try:
        job_queue().forget(upload_id)
    finally:
        st.cache_resource.clear()
        st.cache_data.clear()
        neighbours_step.cache_clear()


def tab() -> str:
    """Names this browser tab."""
    return st.session_state.setdefault("_tab", secrets.token_hex(16))


def visitor() -> str:
    """Names whoever owns this tab's uploads and jobs: its browser or, with no cookie, the tab."""
    if "_visitor" not in st.session_state:
        folder = cookies.upload_folder(st.context.cookies)
        set_visitor(folder or f"{VISIT}{tab()}")
    return st.session_state["_visitor"]


def set_visitor(name: str) -> None:
    st.session_state["_visitor"] = name


def is_owner() -> bool:
    return visitor() == owner.FOLDER


def about_uploads(on_their_page: bool) -> list[str]:
    """What this visitor should know about where uploads go. Each run calls it."""
    notices = []
    if visitor().startswith(VISIT):
        own = Uploads(visitor())
        own.touch()
        if on_their_page or own.all():
            notices.append(
                "Uploads last for this visit only, and a reload ends it: the app's cookie is "
                "refused here, as it is inside a frame on another site. To keep them, or if an "
                "upload fails, open the app in a tab of its own and allow its cookies."
            )
    looks_local = addresses.is_loopback(urlsplit(st.context.url or "").hostname or "")
    if looks_local and not (is_owner() or owner.is_shared()) and Uploads(owner.FOLDER).all():
        notices.append(
            "If this is your own computer, open the link that embedlab printed in the terminal "
            "to find your earlier uploads."
        )
    return notices


def show_failure(error: Exception) -> bool:
    """The last resort: Streamlit has logged the traceback, and the page gets a sentence."""
    if isinstance(error, EmbedlabError):
        problem(str(error))
    else:
        problem("Something went wrong in embedlab. The server's log has more.")
    return True
