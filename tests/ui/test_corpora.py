"""Two visitors who upload the same bytes have nothing in common."""

from types import SimpleNamespace

import pytest

from embedlab.analysis.pipeline import corpus_task, vectors_task
from embedlab.analysis.scoring import cosines_task
from embedlab.methods import Dirichlet
from embedlab.storage.store import Store
from embedlab.storage.uploads import Uploads
from embedlab.tasks.runner import result_of
from embedlab.ui import corpora
from embedlab.ui.server import launch
from embedlab.ui.widgets import ratings

FILES = {
    "corpus": b"cats chase mice and dogs chase cats",
    "lemmas": b"cat -> cats",
    "ratings": b"cats dogs 7\ncats mice 3\nmice dogs 1",
    "vectors": b"2 2\ncats 1 0\ndogs 0 1",
}


def task_for(upload):
    toy = corpora.on_offer()["toy"]
    match upload.kind:
        case "corpus":
            return corpus_task(corpora.on_offer()["yours/mine"].source({}))
        case "lemmas":
            return corpus_task(toy.source({"lemmas": upload.id}))
        case "ratings":
            vectors = vectors_task(corpus_task(toy.source({})), Dirichlet(dim=2))
            return cosines_task(vectors, [ratings.uploaded(upload)])
    return corpora.imported_vectors()["yours/mine"]


@pytest.mark.parametrize("kind", FILES)
def test_one_visitors_removal_spares_the_others_results(kind, monkeypatch):
    store, tasks = Store(), []
    monkeypatch.setattr(launch, "job_queue", lambda: SimpleNamespace(forget=store.forget))
    monkeypatch.setattr(corpora, "is_owner", lambda: False)
    for visitor in ("ann", "bob"):
        monkeypatch.setattr(corpora, "visitor", lambda visitor=visitor: visitor)
        upload = Uploads(visitor).add(kind, "mine", [("a.txt", FILES[kind])], {})
        tasks.append(task_for(upload))
        result_of(tasks[-1], store)
    corpora.remove(upload)
    assert [task.key in store for task in tasks] == [True, False]
