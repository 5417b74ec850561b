"""The frame that holds the course, and what passes between the two. See also frame.js."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from embedlab.analysis.lesson.real_text import Data
from embedlab.ui import state
from embedlab.web.course import course_page

_SCRIPT = Path(__file__).with_name("frame.js").read_text(encoding="utf-8")
_LINK, _HEARD = "lesson-link", "_lesson heard"


def show_course() -> None:
    _send("lesson-page", {"page": _page()})


def send_data(data: dict[str, Data]) -> None:
    _send("lesson-data", {"data": data})


def send_choices() -> None:
    """Apart from the page and the data, which Streamlit then need not send again."""
    choices = [[name, text] for name in _own_names() for text in state.all_chosen(name)]
    heard = st.session_state.get(_HEARD, 0)
    _send(_LINK, {"choices": choices, "heard": heard, "secret": state.secret_from_link()})


@cache
def _page() -> str:
    return course_page({})


def _send(key: str, parts: dict[str, Any]) -> None:
    # Registered on each run, since a registry lasts no longer than its Streamlit runtime.
    component = st.components.v2.component("lesson", js=_SCRIPT, isolate_styles=False)
    component(key=key, data=json.dumps(parts), on_message_change=_take_choices)


def _is_own(name: str) -> bool:
    return name in ("step", "lambda") or name.startswith("learn_")


def _own_names() -> list[str]:
    return [name for name in state.held() if _is_own(name)]


def _take_choices() -> None:
    """Each message holds all of the course's choices, so none is lost if Streamlit skips one."""
    message = st.session_state[_LINK].get("message")
    if not message:
        return
    st.session_state[_HEARD] = message["serial"]
    choices: dict[str, list[str]] = {name: [] for name in _own_names()}
    for name in {name for name, _ in message["choices"] if _is_own(name)}:
        choices[name] = [text for own, text in message["choices"] if own == name]
    for name, texts in choices.items():
        state.choose(name, texts)
