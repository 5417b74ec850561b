"""What a finished run has drawn must reach the browser, even if a poll overtakes it.

A script's thread leaves its messages for the event loop. On a busy server, the loop may take a poll
from the browser first. Streamlit then starts a new runner, and drops what the old one left as if
that run had been cancelled. A poll redraws only its own fragment, so the answer to a move of λ, or
the end of a page, would never arrive.
"""

from typing import Any
from weakref import WeakKeyDictionary

from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import RerunData, ScriptRunner, ScriptRunnerEvent

_create_runner = AppSession._create_scriptrunner
_handle_event = AppSession._handle_scriptrunner_event_on_event_loop

_overtaken: WeakKeyDictionary[AppSession, list[ScriptRunner]] = WeakKeyDictionary()
"""Each session's finished runners whose messages may still be waiting."""


def deliver_their_messages() -> None:
    """Call it before the first visitor connects."""
    session: Any = AppSession
    session._create_scriptrunner = _note_and_create_runner
    session._handle_scriptrunner_event_on_event_loop = _handle_event_of_any_finished_run


def _note_and_create_runner(session: AppSession, request: RerunData) -> None:
    if session._scriptrunner is not None:  # One that is cancelled has been taken away by now.
        _overtaken.setdefault(session, []).append(session._scriptrunner)
    _create_runner(session, request)


def _handle_event_of_any_finished_run(
    session: AppSession, sender: ScriptRunner | None, event: ScriptRunnerEvent, *details: Any
) -> None:
    current = session._scriptrunner
    if sender is current:  # Events come in order, so the earlier runners have no more.
        _overtaken.pop(session, None)
    # An old runner's shutdown would end the current one.
    if sender not in _overtaken.get(session, ()) or event is ScriptRunnerEvent.SHUTDOWN:
        _handle_event(session, sender, event, *details)
        return
    session._scriptrunner = sender
    try:
        _handle_event(session, sender, event, *details)
    finally:
        session._scriptrunner = current
