import threading

import pytest

from embedlab.threads import in_parallel


@pytest.fixture(autouse=True, params=[1, 3])
def threads(request, monkeypatch):
    monkeypatch.setenv("EMBEDLAB_THREADS", str(request.param))
    return request.param


def test_results_keep_their_order_even_when_calls_are_nested():
    table = in_parallel(lambda row: in_parallel(lambda n: row * n, range(5)), range(20))
    assert table == [[row * n for n in range(5)] for row in range(20)]
    assert in_parallel(str, []) == []


def test_an_error_on_any_thread_reaches_the_caller(threads):
    for failing in range(threads):
        together = threading.Barrier(threads, timeout=60)

        def work(part, failing=failing, together=together):
            together.wait()  # So each thread has one part.
            return 1 / (part != failing)

        with pytest.raises(ZeroDivisionError):
            in_parallel(work, range(threads))
