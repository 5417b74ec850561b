import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from embedlab.ui.server import page_lock as turns


def draw(drawn):
    with turns.turn():
        drawn.set()


def test_a_page_waits_until_the_one_before_gives_way(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 600)
    drawn = threading.Event()
    with ThreadPoolExecutor() as pool, turns.turn():
        pool.submit(draw, drawn)
        assert not drawn.wait(0.1)
        turns.give_way()
        assert drawn.wait(30)


def test_a_stuck_page_holds_nobody_up_and_a_failed_one_ends_its_turn(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 0.01)
    drawn = threading.Event()
    with ThreadPoolExecutor() as pool, turns.turn():
        pool.submit(draw, drawn)
        assert drawn.wait(30)
    with pytest.raises(ZeroDivisionError), turns.turn():
        raise ZeroDivisionError
    assert not turns._queue


def test_the_server_is_crowded_while_a_page_waits_for_another(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 600)
    drawn = threading.Event()
    with ThreadPoolExecutor() as pool, turns.turn():
        assert not turns.is_crowded()
        pool.submit(draw, drawn)
        assert not drawn.wait(0.1) and turns.is_crowded()
