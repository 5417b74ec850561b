"""A simulated visitor: it speaks Streamlit's own protocol over a WebSocket, as a browser does."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from html import unescape
from typing import Any

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from embedlab.web.live.tables import IN_LINKS, LABELS

PATIENCE = 120


def name_of(smoothing: str) -> str:
    """What the pages call the λ that a link spells so."""
    return LABELS[IN_LINKS.index(smoothing)]


@dataclass
class Screen:
    """What the latest whole run of the page drew."""

    page: str = ""
    """Its path."""
    texts: list[str] = field(default_factory=list)
    tables: list[bytes] = field(default_factory=list)
    parts: list[dict[str, Any]] = field(default_factory=list)
    """The data of each part of the λ view."""
    buttons: dict[str, str] = field(default_factory=dict)
    """The id of each, by its label."""
    busy: bool = False
    failed: bool = False

    @property
    def steps(self) -> list[Any]:
        """What each part that follows λ shows at the slider's step."""
        step = next((part["step"] for part in self.parts if "labels" in part), 0)
        lists = [part["steps"] for part in self.parts if "steps" in part]
        return [steps[min(step, len(steps) - 1)] for steps in lists]

    @property
    def text(self) -> str:
        return " ".join([*self.texts, *(step for step in self.steps if isinstance(step, str))])


@contextmanager
def visiting(url: str, patience: float = PATIENCE) -> Iterator["Visitor"]:
    """A wait of more than `patience` seconds raises a TimeoutError."""
    address = url.replace("http", "ws") + "/_stcore/stream"
    with connect(address, origin=url, max_size=None, proxy=None, ping_interval=None) as connection:
        yield Visitor(connection, patience)


class Visitor:
    def __init__(self, connection: ClientConnection, patience: float) -> None:
        self.connection, self.patience, self.screen = connection, patience, Screen()
        self.page, self.query = "", ""
        self._page_hash = ""
        self._page_left: str | None = None
        self._polls: dict[str, float] = {}
        self._drawing = Screen()
        self._slider, self._heard, self.put_off = ("", ""), 0, False
        self._every: dict[str, float] = {}

    def open(self, page: str, query: str, showing: str = "", *, converged: bool = False) -> None:
        """Ask for a page by its path, and return when it has its results, perhaps previews."""
        self._page_left = self.screen.page if self.screen.page != page else None
        self.page, self.query, self._polls = page, query, {}
        self._send()
        self._wait(showing, converged)

    def press(self, label: str, *, wait: bool = True) -> None:
        """Press the button whose label starts so, and wait for the results or for one rerun."""
        [button] = (key for text, key in self.screen.buttons.items() if text.startswith(label))
        self._send(pressed=button)
        while not self._hear(0.5):
            pass
        if wait and not self._shows("", converged=True):
            self._wait("", converged=True)

    def _wait(self, showing: str, converged: bool) -> None:
        deadline = time.monotonic() + self.patience
        while not (self._hear(0.5) and self._shows(showing, converged)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"/{self.page}?{self.query} never finished: {self.screen.text}")

    def move(self, page: str, smoothing: str, word: str) -> None:
        self.open(page, f"lambda={smoothing}&word={word}&go=1", showing=name_of(smoothing))

    def rest(self, step: int) -> None:
        """Let go of the page's slider, and return when the server has redrawn or put that off."""
        (component, fragment), serial = self._slider, self._heard + 1
        event = {"event": "message", "value": {"step": step, "serial": serial}}
        self._send(fragment, {_make_trigger_id(component, "events"): json.dumps([event])})
        deadline = time.monotonic() + self.patience
        while not ((self._hear(0.5) or self.put_off) and self._heard >= serial):
            if time.monotonic() > deadline:
                raise TimeoutError(f"/{self.page} never heard of λ")

    def linger(self, seconds: float) -> None:
        """Keep polling, as an open page does."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._hear(min(left, 0.5))

    def _shows(self, asked: str, converged: bool) -> bool:
        lines = (text.removesuffix("</div>").split(" · ") for text in self.screen.texts)
        named = not asked or any(asked in line for line in lines)
        waiting = self.screen.busy or (converged and bool(self._polls))
        # A run of the page before may have ended just as this one was asked for.
        has_arrived = self.screen.page != self._page_left
        return self.screen.failed or (has_arrived and named and not waiting)

    def _send(
        self, fragment: str = "", triggers: dict[str, str] | None = None, pressed: str = ""
    ) -> None:
        message = BackMsg()
        state = message.rerun_script
        state.query_string, state.page_name = self.query, self.page
        if fragment:  # No navigation runs for a fragment, so the page's name would not be found.
            state.fragment_id, state.page_script_hash = fragment, self._page_hash
            state.is_auto_rerun = not triggers
        for name, value in (triggers or {}).items():
            state.widget_states.widgets.add(id=name, json_trigger_value=value)
        if pressed:
            state.widget_states.widgets.add(id=pressed, trigger_value=True)
        self.connection.send(message.SerializeToString())

    def _hear(self, timeout: float) -> bool:
        """Take one message. True if it ended a whole run."""
        for fragment, due in self._polls.items():
            if due < time.monotonic():
                self._polls[fragment] = time.monotonic() + self._every[fragment]
                self._send(fragment)
        try:
            message = ForwardMsg.FromString(self.connection.recv(timeout))
        except TimeoutError:
            return False
        match message.WhichOneof("type"):
            case "new_session" if not message.metadata.run.fragment_ids:
                self._drawing, self._polls = Screen(), {}
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "navigation":
                self._page_hash = message.navigation.page_script_hash
                for page in message.navigation.app_pages:
                    if page.page_script_hash == self._page_hash:
                        self._drawing.page = page.url_pathname
            case "auto_rerun":
                fragment, interval = message.auto_rerun.fragment_id, message.auto_rerun.interval
                self._every[fragment], self._polls[fragment] = interval, time.monotonic() + interval
            case "delta":
                self._draw(message)
            case "script_finished" if message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                self.screen, self._drawing = self._drawing, Screen()
                return True
        return False

    def _draw(self, message: ForwardMsg) -> None:
        element, screen = message.delta.new_element, self._drawing
        match element.WhichOneof("type"):
            case "html" if "<style>" in element.html.body or "<script>" in element.html.body:
                pass
            case "html":
                screen.texts.append(unescape(element.html.body))
                screen.failed |= 'class="problem"' in element.html.body
            case "dataframe":
                screen.tables.append(element.dataframe.arrow_data.data)
            case "bidi_component" if element.bidi_component.component_name.startswith("lambda_"):
                screen.parts.append(json.loads(json.loads(element.bidi_component.json)))
                if "labels" in screen.parts[-1]:
                    self._slider = element.bidi_component.id, message.delta.fragment_id
                    self._heard, self.put_off = (screen.parts[-1][k] for k in ("heard", "putOff"))
            case "button":
                screen.buttons[element.button.label] = element.button.id
            case "progress":
                screen.busy |= message.metadata.delta_path[0] == 0  # Not the sidebar's list.
            case "exception":
                screen.failed = True
