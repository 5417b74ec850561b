"""Neighbours: suggestions to accept or reject, with a Yes and a No button each."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import streamlit as st

from embedlab.analysis.entries.decisions import NO, YES

_SCRIPT = Path(__file__).with_name("ticks.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Tick:
    id: str
    text: str
    detail: str
    answer: str
    """Yes, no or empty."""
    mark: str = ""


@dataclass(frozen=True)
class Group:
    title: str
    rows: Sequence[Tick]
    wide: bool = False


def ticks(key: str, groups: Sequence[Group], save: Callable[[dict[str, str]], None]) -> None:
    """`save` gets the answers that have changed, by their ids."""
    shown = {row.id for group in groups for row in group.rows}

    def receive() -> None:
        sent = st.session_state[key].get("answers")
        if isinstance(sent, dict):
            save(
                {
                    id: answer
                    for id, answer in sent.items()
                    if id in shown and answer in (YES, NO, "")
                }
            )

    # Registered on each run, since a registry lasts no longer than its Streamlit runtime.
    component = st.components.v2.component("ticks", js=_SCRIPT, isolate_styles=False)
    data = json.dumps({"groups": [asdict(group) for group in groups if group.rows]})
    component(key=key, data=data, on_answers_change=receive)
