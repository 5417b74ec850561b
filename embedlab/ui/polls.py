"""Streamlit cannot be told of news from outside, so a page that waits for some asks for it.

Each poll makes the browser go through the whole page, which takes it about a tenth of a second. So
any poll looks for all the news that the page waits for, and a page has as few as it can.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st


@dataclass
class _Run:
    """What one run of a page waits for."""

    conditions: list[Callable[[], bool]] = field(default_factory=list)
    shortest_interval: float = math.inf


def begin_run() -> None:
    st.session_state.pop("_polls", None)


def rerun_when(has_news: Callable[[], bool]) -> None:
    """Run the page again at the first poll at which this is true."""
    _this_run().conditions.append(has_news)


def repeat(draw: Callable[[], None], seconds: float) -> None:
    """Call `draw` now, and then poll and call it every so many seconds."""
    run = _this_run()
    run.shortest_interval = min(run.shortest_interval, seconds)
    is_first_call = True  # That one is part of the page's own run, and must let it finish.

    @st.fragment(run_every=seconds)
    def poll() -> None:
        if not is_first_call and any(has_news() for has_news in run.conditions):
            st.rerun()
        draw()

    poll()
    is_first_call = False


def end_run(seconds: float) -> None:
    """If the page waits for anything, see that it polls at least every so many seconds."""
    run = _this_run()
    if run.conditions and run.shortest_interval > seconds:
        repeat(lambda: None, seconds)


def _this_run() -> _Run:
    return st.session_state.setdefault("_polls", _Run())
