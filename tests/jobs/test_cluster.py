"""On a loopback cluster whose two workers are processes, each in an empty folder of its own."""

import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import numpy as np
import pytest

import embedlab
from embedlab.corpus.read import corpus_from_text
from embedlab.errors import EmbedlabError, InputError
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.jobs import cluster
from embedlab.jobs.cluster import cluster_executor
from embedlab.resources import ROOT

distributed = pytest.importorskip("distributed")

RANDOM = np.random.default_rng(0)
CORPUS = corpus_from_text(" ".join(f"w{n}" for n in RANDOM.integers(-5, 6, 2000).cumsum() % 50))
PAIRS = Pairs("made up", *RANDOM.choice(CORPUS.words, (2, 60)).tolist(), RANDOM.random(60))


def scheduler():
    return distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


@contextmanager
def worker(address, folder, prelude=""):
    program = f"{prelude}\nfrom distributed.cli.dask_worker import main\nmain()"
    options = ["--no-nanny", "--no-dashboard", "--nthreads=1", "--memory-limit=0"]
    options += ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "EMBEDLAB_HOME": str(folder)}
    command = [sys.executable, "-c", program, address, *options]
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL) as child:
        try:
            yield child
        finally:
            child.kill()


@pytest.fixture(scope="module")
def two_workers(tmp_path_factory):
    with scheduler() as head, ExitStack() as stack:
        address = head.scheduler_address
        workers = [stack.enter_context(worker(address, tmp_path_factory.mktemp("w"))) for _ in "ab"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield head, workers


def test_a_comparison_equals_a_local_one(two_workers):
    methods = (embedlab.Dirichlet(dim=5), embedlab.Cds(dim=5), embedlab.Pu(dim=5))
    asked = {"sizes": (900, 2000), "pairs": [PAIRS]}
    local = embedlab.compare(CORPUS, methods, **asked)
    with cluster_executor(two_workers[0].scheduler_address) as executor:
        remote = embedlab.compare(CORPUS, methods, executor=executor, **asked)
    assert len(remote.rows) == 6
    assert [row.scores.average for row in remote.rows] == [row.scores.average for row in local.rows]


def test_a_users_mistake_comes_back_as_itself(two_workers):
    with (
        cluster_executor(two_workers[0].scheduler_address) as executor,
        pytest.raises(InputError, match="no method 'nothing'"),
    ):
        executor.submit(embedlab.methods.parse_method, "nothing", {}).result(60)


@dataclass
class Counted:
    """Unpickles as a plain number, and counts how often it was sent."""

    sent: int = 0

    def __reduce__(self):
        self.sent += 1
        return int, (-4,)


def test_an_input_is_sent_once_and_dropped_with_its_last_user(two_workers):
    head, value = two_workers[0], Counted()
    with cluster_executor(head.scheduler_address) as executor:
        assert [executor.submit(abs, value).result(60) for _ in range(5)] == [4] * 5
        assert value.sent == 1 and head.scheduler.tasks
        del value
        deadline = time.monotonic() + 20
        while head.scheduler.tasks and time.monotonic() < deadline:
            time.sleep(0.02)
        assert not head.scheduler.tasks


def test_workers_with_another_version_are_refused(two_workers, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "99")
    with (
        pytest.raises(InputError, match="Install embedlab 99 on every worker"),
        cluster_executor(two_workers[0].scheduler_address),
    ):
        pass


def test_a_sweep_equals_a_local_one_when_the_worker_with_its_counts_is_killed(two_workers):
    head, workers = two_workers
    asked = {"values": (0, 1e-6, 3e-6, 1e-5, 1e-4, 3e-4), "pairs": PAIRS}
    local = embedlab.sweep(CORPUS, embedlab.Dirichlet(dim=5), **asked)
    with (
        cluster_executor(head.scheduler_address) as executor,
        distributed.Client(head.scheduler_address, set_as_default=False) as observer,
    ):
        pids, killed = observer.run(os.getpid), []

        def kill_midway(stage, done):
            if done > 0.3 and not killed:
                held = observer.has_what()
                killed.append(pids[max(held, key=lambda address: len(held[address]))])
                next(child for child in workers if child.pid == killed[0]).kill()

        remote = embedlab.sweep(
            CORPUS, embedlab.Dirichlet(dim=5), executor=executor, progress=kill_midway, **asked
        )
    assert killed
    assert [s.average for s in remote.scores] == [s.average for s in local.scores]


def test_a_worker_without_embedlab_is_named_and_a_lost_scheduler_is_reported(tmp_path, monkeypatch):
    blind = "import sys; sys.modules['embedlab'] = None"
    with scheduler() as head, worker(head.scheduler_address, tmp_path, blind):
        with (
            pytest.raises(InputError, match=r"127\.0\.0\.1:\d+ has no embedlab"),
            cluster_executor(head.scheduler_address, patience=120),
        ):
            pass
        monkeypatch.setattr(cluster, "_check_workers", lambda *_: None)  # As if it joined later.
        with cluster_executor(head.scheduler_address, patience=2) as executor:
            with pytest.raises(EmbedlabError, match="Install embedlab on every worker"):
                executor.submit(len, CORPUS).result(60)
            waiting = executor.submit(time.sleep, 60)
            head.close()
            with pytest.raises(EmbedlabError, match="connection to the scheduler was lost"):
                waiting.result(60)


def test_a_scheduler_without_workers():
    with (
        scheduler() as head,
        pytest.raises(InputError, match="has no workers"),
        cluster_executor(head.scheduler_address, patience=1),
    ):
        pass


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}", "127.0.0.1:x"])
def test_an_unreachable_scheduler(form):
    with socket.socket() as unused:  # Bound but not listening, so connections are refused.
        unused.bind(("127.0.0.1", 0))
        address = form.format(unused.getsockname()[1])
        with pytest.raises(InputError, match="No dask scheduler"), cluster_executor(address, 0.2):
            pass
