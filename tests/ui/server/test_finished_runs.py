"""Streamlit's own session, with runners that are driven by hand in the order that lost a move."""

import asyncio
from unittest.mock import Mock

import pytest
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import app_session
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.script_data import ScriptData
from streamlit.runtime.scriptrunner import ScriptRunnerEvent

from embedlab.ui.server import finished_runs, launch

POLL, WHOLE_PAGE = ClientState(fragment_id="progress", is_auto_rerun=True), ClientState()


@pytest.fixture(autouse=True)
def by_hand(monkeypatch):
    """Each runner has ended by the time of the next request, and so refuses it."""
    monkeypatch.setattr(
        app_session, "ScriptRunner", lambda **_: Mock(request_rerun=lambda _: False)
    )
    monkeypatch.setattr(AppSession, "has_fragment", lambda *_: True)
    for name in ("_create_scriptrunner", "_handle_scriptrunner_event_on_event_loop"):
        monkeypatch.setattr(AppSession, name, getattr(AppSession, name))  # To restore it.


def delivered(*overtaking):
    """What the browser gets of a run, if these requests are taken before its messages."""

    async def visit():
        session = AppSession(ScriptData(str(launch.SHELL), False), Mock(), Mock(), None, {})
        session.request_rerun(None)
        first, answer = session._scriptrunner, ForwardMsg()
        answer.delta.new_element.html.body = "answer"
        session._on_scriptrunner_event(first, ScriptRunnerEvent.ENQUEUE_FORWARD_MSG, answer)
        session._on_scriptrunner_event(first, ScriptRunnerEvent.SHUTDOWN)
        for request in overtaking:
            session.request_rerun(request)
        latest = session._scriptrunner
        await asyncio.sleep(0)
        session._script_event_loop.close()
        assert session._scriptrunner is latest is not first
        return [message.delta.new_element.html.body for message in session.flush_browser_queue()]

    return asyncio.run(visit())


def test_streamlit_alone_loses_the_answer():
    """When this fails, Streamlit has mended the fault, and the module can go."""
    assert delivered(POLL) == []


def test_a_run_that_polls_overtake_is_delivered_and_a_cancelled_one_is_not():
    finished_runs.deliver_their_messages()
    assert delivered(POLL) == delivered(POLL, POLL) == ["answer"]
    assert delivered(WHOLE_PAGE) == []
