"""The λ view in a page: its parts follow the slider, and the server hears when that is released."""

import json
import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from embedlab.methods.dirichlet import LAMBDAS
from embedlab.ui import state
from embedlab.ui.server.page_lock import is_crowded, page_lock
from embedlab.web.live import FILES, Part, script, tables

LONGEST_DELAY = 6.0
"""Seconds at one λ after which a visitor gets the rest of the page, even from a crowded server."""

_ENTRY = """
export default function ({ data: text, parentElement, setTriggerValue }) {
  const data = JSON.parse(text);
  const root = parentElement.querySelector(".live") ?? add(parentElement, "div");
  Object.assign(root, { className: "live", data });
  %s(root, data, (message) => setTriggerValue("message", message));
}
"""


class Encoded(str):
    """Large data as JSON already, for a page to cache. Encoding can take a third of its time."""


def encoded(value: Any) -> Encoded:
    """It may stand as a value of a part's data, or as an item of a list there."""
    return Encoded(json.dumps(value, separators=(",", ":")))


def _to_json(data: dict[str, Any]) -> str:
    def text_of(value: Any) -> str:
        if isinstance(value, list) and any(isinstance(item, Encoded) for item in value):
            return f"[{','.join(map(text_of, value))}]"
        return value if isinstance(value, Encoded) else encoded(value)

    return "{" + ",".join(f'"{name}":{text_of(value)}' for name, value in data.items()) + "}"


def draw(part: Part, key: str, on_message: Callable[[Any], None] | None = None) -> None:
    """Draw a part in the browser. `on_message` is called with whatever the part sends back."""

    def receive() -> None:
        message = st.session_state[key].get("message")
        if on_message and message is not None:
            on_message(message)

    # Registered on each run, since a registry lasts no longer than its Streamlit runtime.
    component = st.components.v2.component(
        f"lambda_{part.function}",
        js=script(*FILES[part.function]) + _ENTRY % part.function,
        isolate_styles=False,
    )
    # As a string, since Streamlit would encode, decode and encode anything else.
    component(key=key, data=_to_json(part.data), on_message_change=receive)


def slider(smoothing: float) -> None:
    """It stays in view, so it must stand directly in the page and not in a container."""
    st.session_state["_lambda drawn"] = LAMBDAS.index(smoothing)
    st.session_state.pop("_lambda moved", None)
    _slider(LAMBDAS.index(smoothing))


@st.fragment
def _slider(step: int) -> None:
    """On a crowded server only the link follows at once. The browser asks again for the rest."""
    moved = st.session_state.get("_lambda moved")
    if moved is not None:
        is_overdue = time.monotonic() > st.session_state["_lambda moved at"] + LONGEST_DELAY
        if not (page_lock.has_long_queue() if is_overdue else is_crowded()):
            st.rerun()
        state.write_link()
    heard = st.session_state.get("_lambda heard", 0)
    part = tables.slider(LAMBDAS[step if moved is None else moved], heard, moved is not None)
    draw(part, "lambda-slider", _on_release)


def _on_release(message: dict[str, int]) -> None:
    st.session_state["_lambda heard"] = message["serial"]
    if st.session_state.get("_lambda moved") != message["step"]:  # Or the browser is asking again.
        st.session_state["_lambda moved at"] = time.monotonic()
    st.session_state["_lambda moved"] = message["step"]
    state.choose("lambda", tables.IN_LINKS[message["step"]])


def at_rest(name: str, *, note: bool = True, **look: Any) -> Any:
    """A container for what only the server can draw. It is hidden while it shows another λ.

    With `note`, a sentence stands in its place meanwhile.
    """
    key = f"at-rest-noted-{name}" if note else f"at-rest-{name}"
    return st.container(key=key, **look)


def end_run() -> None:
    """Tell the browser for which λ the page was drawn, so that it shows those containers again."""
    draw(Part("resting", {"step": st.session_state.pop("_lambda drawn", None)}), "lambda-resting")
