import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from embedlab.ui import turns


def draw(drawn):
    with turns.turn():
        drawn.set()


def test_a_page_waits_until_the_one_before_gives_way(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT", 600)
    drawn = threading.Event()
    with ThreadPoolExecutor() as pool, turns.turn():
        pool.submit(draw, drawn)
        assert not drawn.wait(0.1)
        turns.give_way()
        assert drawn.wait(30)


def test_a_stuck_page_holds_nobody_up_and_a_failed_one_ends_its_turn(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT", 0.01)
    drawn = threading.Event()
    with pytest.raises(ZeroDivisionError), ThreadPoolExecutor() as pool, turns.turn():
        pool.submit(draw, drawn)
        assert drawn.wait(30)
        assert turns._pen.locked()
        raise ZeroDivisionError
    assert not turns._pen.locked()
