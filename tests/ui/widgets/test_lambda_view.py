import json
from unittest.mock import Mock

import pytest

from embedlab.ui.widgets import lambda_view
from embedlab.ui.widgets.lambda_view import encoded


def test_encoded_data_reaches_the_browser_as_if_it_were_not():
    step = {"words": ['a "quoted" λ', "b"]}
    data = {"whole": encoded([step]), "items": [encoded(step), None], "plain": '{"a": 1}'}
    expected = {"whole": [step], "items": [step, None], "plain": '{"a": 1}'}
    assert json.loads(lambda_view._to_json(data)) == expected


@pytest.mark.parametrize(
    ("steps", "long_queue", "redrawn"),
    [
        ([5, 5, 5], False, True),
        ([5, 5, 5], True, False),
        ([5, 5], False, False),
        ([5, 5, 6], False, False),
    ],
)
def test_a_crowded_server_redraws_for_a_visitor_who_stays(monkeypatch, steps, long_queue, redrawn):
    streamlit, clock = Mock(session_state={}), Mock()
    lock = Mock(has_long_queue=lambda: long_queue)
    stand_ins = {"st": streamlit, "time": clock, "page_lock": lock, "is_crowded": lambda: True}
    for name, stand_in in (stand_ins | {"state": Mock(), "draw": Mock()}).items():
        monkeypatch.setattr(lambda_view, name, stand_in)
    for serial, step in enumerate(steps):  # The browser asks again every four seconds.
        clock.monotonic.return_value = 4.0 * serial
        lambda_view._on_release({"step": step, "serial": serial})
        lambda_view._slider.__wrapped__(0)
    assert streamlit.rerun.called == redrawn
