import time
from contextlib import closing
from importlib import import_module
from pathlib import Path

import psutil
import pytest

from embedlab.analysis.scoring import RatedText
from embedlab.analysis.tuning.plan import first_pass
from embedlab.corpus.source import Source
from embedlab.evaluation.datasets.catalogue import find_pairs
from embedlab.jobs import queue, request
from embedlab.jobs.queue import JobQueue
from embedlab.jobs.request import Priority, job_name
from embedlab.methods import Dirichlet
from embedlab.storage.store import Store
from embedlab.tasks.runner import run
from embedlab.tasks.task import Task


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module")
def chores():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parent)
        patch.setenv("PYTHONPATH", str(Path(__file__).parent))
        yield import_module("chores")


@pytest.fixture(scope="module")
def job_queue(chores, tmp_path_factory):
    job_queue = JobQueue(Store(tmp_path_factory.mktemp("store")))
    yield job_queue
    processes = [worker.process.pid for worker in job_queue.workers]
    job_queue.close()
    assert not any(map(psutil.pid_exists, processes))


@pytest.fixture
def gates(chores, job_queue, tmp_path):
    class Gates:
        def task(self, name, *inputs):
            return Task(chores.gated, str(tmp_path), name, *inputs)

        def open(self, *names):
            for name in names:
                (tmp_path / name).touch()

        def started(self):
            return (tmp_path / "started").read_text().split()

    (tmp_path / "started").touch()
    yield Gates()
    until(lambda: not any(worker.task for worker in job_queue.workers))


def finish(job_queue, slot):
    return job_queue.status(slot, patience=120)


def test_identical_requests_share_one_job(job_queue, gates):
    for visitor in ("ann", "bob"):
        job_queue.ask(visitor, visitor, [gates.task("x")])
    until(gates.started)
    job_queue.withdraw("ann")
    gates.open("x")
    assert finish(job_queue, "bob").remaining == 0
    assert gates.started() == ["x"]


def test_asking_for_something_else_cancels_the_old_work(job_queue, gates):
    old, new = gates.task("old"), gates.task("new")
    job_queue.ask("ann", "slot", [old])
    until(gates.started)
    gates.open("new")
    job_queue.ask("ann", "slot", [new])
    assert finish(job_queue, "slot").remaining == 0
    assert (old.key in job_queue.store, new.key in job_queue.store) == (False, True)
    assert not list(job_queue.store.folder.glob(".*.part"))


def test_a_sweep_outlasts_its_tab_and_a_preview_does_not(job_queue, gates, monkeypatch):
    sweep = [gates.task("sweep")]
    job_queue.ask("ann", "sweep", sweep, Priority.BACKGROUND)
    job_queue.ask("ann", "preview", [gates.task("preview")])
    until(lambda: len(gates.started()) == 2)  # So a preview does not queue behind the sweep.
    monkeypatch.setattr(request, "TIMEOUT", 0)
    until(lambda: sum(bool(worker.task) for worker in job_queue.workers) == 1)
    assert [status.job for status in job_queue.in_background("ann")] == [job_name(sweep)]
    job_queue.stop("bob", job_name(sweep))
    assert job_queue.in_background("ann")
    job_queue.stop("ann", job_name(sweep))
    assert not job_queue.in_background("ann")


def test_visitors_take_turns_and_see_their_place(job_queue, gates, monkeypatch):
    monkeypatch.setattr(job_queue, "workers", job_queue.workers[:1])
    monkeypatch.setitem(queue.WORKERS, "long", 1)
    job_queue.ask(
        "ann", "ann", [gates.task(name) for name in ("a1", "a2", "a3")], Priority.BACKGROUND
    )
    until(gates.started)
    for visitor in ("bob", "cat"):
        job_queue.ask(visitor, visitor, [gates.task(visitor)])
    assert [job_queue.status(visitor).ahead for visitor in ("ann", "bob", "cat")] == [0, 0, 1]
    gates.open("a1", "a2", "a3", "bob", "cat")
    finish(job_queue, "ann")
    assert gates.started() == ["a1", "bob", "cat", "a2", "a3"]


def test_a_lone_visitor_gets_a_second_worker_for_other_inputs(job_queue, gates, monkeypatch):
    monkeypatch.setenv("EMBEDLAB_THREADS", "2")
    shared = gates.task("input")
    tasks = [gates.task("a1", shared), gates.task("a2", shared), gates.task("b"), gates.task("c")]
    gates.open("input", "b")
    job_queue.ask("ann", "ann", [shared], Priority.BACKGROUND)
    finish(job_queue, "ann")
    job_queue.ask("ann", "ann", tasks, Priority.BACKGROUND, at_once=2)
    until(lambda: {"a1", "b", "c"} <= set(gates.started()))
    assert "a2" not in gates.started()
    gates.open("a1", "a2", "c")
    assert finish(job_queue, "ann").remaining == 0


def test_nobody_gets_a_second_worker_while_another_visitor_waits(job_queue, gates, monkeypatch):
    monkeypatch.setenv("EMBEDLAB_THREADS", "2")
    job_queue.ask("bob", "bob", [gates.task("bob")])
    job_queue.ask("ann", "ann", [gates.task("a"), gates.task("b")], Priority.BACKGROUND, at_once=2)
    assert sum(bool(worker.task) for worker in job_queue.workers) == 2
    gates.open("bob")
    until(lambda: "b" in gates.started())
    gates.open("a", "b")
    assert finish(job_queue, "ann").remaining == 0


def test_a_request_may_be_withdrawn_while_a_page_waits_for_it(job_queue, gates, monkeypatch):
    job_queue.ask("ann", "running", [gates.task("first")])
    job_queue.ask("ann", "queued", [gates.task("second")])
    # Waiting lets go of the lock, so that another thread can do this.
    monkeypatch.setattr(job_queue._changed, "wait_for", lambda *_: job_queue.withdraw("queued"))
    assert job_queue.status("queued", patience=1).remaining == 1
    job_queue.withdraw("running")


def test_tasks_do_not_travel_over_the_standard_streams(job_queue, chores):
    task = Task(chores.use_standard_streams)
    job_queue.ask("ann", "slot", [task])
    assert finish(job_queue, "slot").remaining == 0
    assert job_queue.store.get(task.key, str) == ""


def test_a_worker_that_dies_before_it_connects_is_missed(chores, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import os; os._exit(1)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(JobQueue(Store(tmp_path))) as job_queue:
        job_queue.ask("ann", "slot", [Task(chores.failing, "input")])
        assert "died twice" in str(finish(job_queue, "slot").error)


def test_a_worker_starts_with_no_place_for_a_socket(chores, tmp_path, monkeypatch):
    monkeypatch.setattr("multiprocessing.util.get_temp_dir", lambda: str(tmp_path / ("x" * 200)))
    with closing(JobQueue(Store(tmp_path))) as job_queue:
        job_queue.ask("ann", "slot", [Task(chores.failing, "input")])
        assert "Bad input" in str(finish(job_queue, "slot").error)


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("input", "Bad input"),
        ("memory", "memory ran out"),
        ("bug", "fault in embedlab"),
        ("die", "died twice"),
    ],
)
def test_a_failure_becomes_a_message(job_queue, chores, how, message):
    job_queue.ask("ann", "slot", [Task(chores.failing, how)])
    assert message in str(finish(job_queue, "slot").error)


def test_a_worker_killed_in_mid_sweep_changes_no_score(job_queue, wiki):
    values = [0, 1e-6, 3e-6, 1e-5, 3e-5, 1e-4]
    tasks = list(
        first_pass(
            Dirichlet(dim=16), "smoothing", values, RatedText(wiki, (find_pairs("MEN"),))
        ).values()
    )
    job_queue.ask("ann", "sweep", tasks, Priority.BACKGROUND)
    until(lambda: tasks[0].needs[0].key in job_queue.store)
    assert job_queue.status("sweep").remaining
    with job_queue._changed:  # All at once, or the step's second try might be killed too.
        for worker in job_queue.workers:
            worker.process.kill()
            worker.process.wait()
    assert finish(job_queue, "sweep").error is None
    stored = [job_queue.store.get(task.key, task.kind).average for task in tasks]
    assert stored == [scores.average for scores in run(tasks)]


def test_removing_an_upload_ends_its_work_and_spares_its_twins(job_queue, chores, gates, tmp_path):
    def read(name):
        return Task(chores.gated, str(tmp_path), name, Source(("toy",), uploads=(name[:3],)))

    gates.open("ann", "bob")
    for name in ("ann", "bob"):
        job_queue.ask(name, name, [read(name)])
        finish(job_queue, name)
    job_queue.ask("ann", "sweep", [read("ann-sweep")], Priority.BACKGROUND)
    until(lambda: len(gates.started()) == 3)
    job_queue.forget("ann")
    assert not job_queue.in_background("ann") and not any(
        worker.task for worker in job_queue.workers
    )
    assert (read("ann").key in job_queue.store, read("bob").key in job_queue.store) == (False, True)
