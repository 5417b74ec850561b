import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from embedlab.analysis.map.plan import MapPlan
from embedlab.analysis.pipeline import Selection, vectors_task
from embedlab.corpus.read import corpus_from_text
from embedlab.methods import Dirichlet, FastText, Ppmi, Sgns
from embedlab.storage.store import Store
from embedlab.tasks import task as task_module
from embedlab.tasks.runner import run
from embedlab.tasks.task import Task

calls = []


def add(*numbers: int) -> int:
    calls.append(numbers)
    return sum(numbers)


@pytest.mark.parametrize("threads", [0, 3])
def test_a_shared_task_runs_once_and_only_kept_ones_are_stored(threads):
    calls.clear()
    shared = Task(add, 1, 2)
    passing = Task(add, shared, 10, kept=False)
    tasks = [Task(add, passing, 100), Task(add, Task(add, 1, 2), shared)]
    with ThreadPoolExecutor(3) as pool:
        assert run(tasks, Store(), pool if threads else None) == [113, 6]
    assert sorted(calls) == [(1, 2), (3, 3), (3, 10), (13, 100)]
    assert (shared.key in Store(), passing.key in Store()) == (True, False)
    assert run(tasks, Store()) == [113, 6]
    assert len(calls) == 4


def test_a_result_is_freed_as_soon_as_nothing_needs_it():
    arrays = []

    def grow(*earlier) -> np.ndarray:
        array = np.array([sum(older() is not None for older in arrays)])
        arrays.append(weakref.ref(array))
        return array

    gc.disable()
    try:
        alive_at_the_third = run([Task(grow, Task(grow, Task(grow)))])[0].item()
        alive_afterwards = sum(array() is not None for array in arrays)
    finally:
        gc.enable()
    assert (alive_at_the_third, alive_afterwards) == (1, 0)


def test_a_key_follows_content_and_settings():
    def key(text, method):
        return vectors_task(corpus_from_text(text), method).key

    assert key("a b c", Dirichlet(smoothing=1)) == key("A  b, c", Dirichlet(smoothing=1.0))
    others = [key("a b d", Dirichlet()), key("a b c", Dirichlet(dim=2)), key("a b c", Ppmi())]
    assert len({key("a b c", Dirichlet()), *others}) == 4
    with pytest.raises(TypeError):
        _ = Task(add, object()).key


def test_a_cancelled_job_stops_and_leaves_nothing_half_written(wiki):
    stages, task = [], vectors_task(wiki, Dirichlet(dim=20))

    def cancel(stage, done):
        stages.append(stage)
        if stages.count("Factorising") == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run([task], Store(), progress=cancel)
    assert {path.stem for path in Store().folder.iterdir()} == {task.needs[0].key, ".total"}


def test_a_slices_notices_are_part_of_its_results():
    corpus, store = corpus_from_text("a b c a c b"), Store()
    [whole, asked_more] = run(
        [vectors_task(c, Ppmi(dim=2)) for c in (corpus, corpus.first(9))], store
    )
    assert not whole.notices and "only 6" in asked_more.notices[0]


def test_a_key_follows_the_versions_of_gensim_and_umap_where_they_make_the_result(monkeypatch):
    corpus = corpus_from_text("a b c")

    def keys_after_upgrading(upgraded):
        monkeypatch.setattr(task_module, "_installed_version", lambda name: name == upgraded)
        tasks = {
            "dirichlet": vectors_task(corpus, Dirichlet()),
            "sgns": vectors_task(corpus, Sgns()),
            "fasttext": vectors_task(corpus, FastText()),
            "umap": MapPlan(Selection.of(corpus), Dirichlet()).layout,
            "pca": MapPlan(Selection.of(corpus), Dirichlet(), technique="PCA").layout,
        }
        return {(name, task.key) for name, task in tasks.items()}

    before = keys_after_upgrading(None)
    assert {name for name, _ in keys_after_upgrading("gensim") - before} == {"sgns", "fasttext"}
    assert {name for name, _ in keys_after_upgrading("umap-learn") - before} == {"umap"}
