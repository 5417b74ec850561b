import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from embedlab.ui.server import page_lock


@pytest.fixture
def lock(monkeypatch):
    monkeypatch.setattr(page_lock, "LONGEST_HOLD", 600)
    return page_lock.PageLock()


def draw(lock, drawn):
    with lock.held():
        drawn.set()


def test_a_page_waits_until_the_one_before_lets_go_and_the_server_is_crowded_meanwhile(lock):
    drawn = threading.Event()
    with ThreadPoolExecutor() as pool, lock.held():
        assert not lock.is_crowded()
        pool.submit(draw, lock, drawn)
        while not (lock.is_crowded() or drawn.is_set()):
            time.sleep(0.001)
        assert not drawn.is_set()
        lock.release()
        assert drawn.wait(60)
    assert not lock.is_crowded()


def test_a_stuck_page_holds_nobody_up(lock, monkeypatch):
    monkeypatch.setattr(page_lock, "LONGEST_HOLD", 0.01)
    drawn = threading.Event()
    with ThreadPoolExecutor() as pool, lock.held():
        pool.submit(draw, lock, drawn)
        assert drawn.wait(60)


def test_a_failed_page_lets_go(lock):
    with pytest.raises(ZeroDivisionError), lock.held():
        raise ZeroDivisionError
    with lock.held():
        assert not lock.is_crowded()
