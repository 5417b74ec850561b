"""A key in the store must always stand for the same numbers, or users would see stale results.

The use cases below run on a small text, and `stored_results.json` records a few figures of each
result that they store. After a change to any of those results:

1. If a key stayed the same while its numbers or fields changed, raise `ALGORITHMS` in
   `embedlab/tasks/task.py`.
2. Renew the record with `python tests/tasks/test_stored_results.py`. It refuses if step 1 was
   needed and skipped. After a merge conflict in the record, take either side and renew it.

What gensim and UMAP make is left out: it differs between machines, and its keys hold their version.
"""

import json
import sys
from collections import defaultdict
from dataclasses import fields, is_dataclass
from pathlib import Path

import numpy as np
import pytest

import embedlab
from embedlab.analysis.map.plan import MapPlan
from embedlab.analysis.pipeline import Selection
from embedlab.tasks.plan import run_plan

RECORD = Path(__file__).with_name("stored_results.json")
RENEW = "python tests/tasks/test_stored_results.py"

TOLERANCE = 0.002
"""Machines round differently, and that can swap two words in a ranking."""


class MemoryStore(embedlab.Store):
    def __init__(self):
        self.results = {}

    def get(self, key, kind):
        return self.results.get(key)

    def put(self, key, value, uploads):
        self.results[key] = value


def stored_results():
    store = MemoryStore()
    text = embedlab.read_corpus("sample", stop_after=50_000).first(50_000)
    short = text.first(4000)
    paper = embedlab.Dirichlet(dim=10, min_count=2)
    for name in ("Ppmi", "Cds", "Discount", "Subword", "Blend", "Pu", "Glove"):
        embedlab.train(short, getattr(embedlab, name)(dim=10, min_count=2), store=store)
    embedlab.sweep(text, paper, values=[0, 3e-6], pairs="MEN", store=store)
    embedlab.probe(text, paper.with_lambda(0), store=store)
    embedlab.probe(text, paper.with_lambda(0), consecutive=True, store=store)
    embedlab.diagnose(short, paper, store=store)
    embedlab.thesaurus(short, paper, resamples=1, store=store)
    embedlab.contrast("toy:harbour", paper, by="year", store=store)
    run_plan(MapPlan(Selection.of(short), paper, technique="PCA"), store)
    return {key: figures(value) for key, value in sorted(store.results.items())}


def figures(result):
    """One number for each field. Signs are dropped, since those of an SVD are arbitrary."""
    by_field = defaultdict(list)
    for name, numbers in numbers_in(result, "result"):
        by_field[name].append(numbers)
    found = {}
    for name, parts in by_field.items():
        sizes = np.abs(np.nan_to_num(np.concatenate(parts), posinf=0, neginf=0))
        weights = np.linspace(1, 2, len(sizes))  # So that a change of order shows.
        found[name.removeprefix("result.")] = float(f"{sizes @ weights:.5g}")
    return found


def numbers_in(value, name):
    """The name and the numbers of each field, however deep. A text counts as 1, and None as 0."""
    if is_dataclass(value):
        for field in fields(value):
            yield from numbers_in(getattr(value, field.name), f"{name}.{field.name}")
    elif isinstance(value, tuple | list | dict):
        yield name, np.array([len(value)], float)
        for item in value.values() if isinstance(value, dict) else value:
            yield from numbers_in(item, name)
    elif value is None or isinstance(value, str):
        yield name, np.array([value is not None], float)
    else:
        yield name, np.ravel(value).astype(float)


def changed_under_the_same_key(results):
    recorded = json.loads(RECORD.read_bytes())
    return [
        key
        for key in results.keys() & recorded.keys()
        if results[key] != pytest.approx(recorded[key], rel=TOLERANCE, abs=1e-4)
    ]


def test_a_key_stands_for_the_same_numbers_as_before():
    results = stored_results()
    assert not changed_under_the_same_key(results), f"Raise ALGORITHMS, and then run: {RENEW}"
    assert results.keys() == json.loads(RECORD.read_bytes()).keys(), f"Run: {RENEW}"


def test_a_change_of_one_percent_or_a_new_field_is_noticed():
    key = next(key for key in json.loads(RECORD.read_bytes()) if key.startswith("embed-"))
    recorded = json.loads(RECORD.read_bytes())[key]
    assert changed_under_the_same_key({key: recorded}) == []
    for change in ({"matrix": 1.01 * recorded["matrix"]}, {"new_field": 0}):
        assert changed_under_the_same_key({key: recorded | change}) == [key]


def renew():
    results = stored_results()
    changed = changed_under_the_same_key(results)
    if changed:
        sys.exit(f"Raise ALGORITHMS first. These changed under the same key: {', '.join(changed)}")
    lines = [f"{json.dumps(key)}: {json.dumps(found)}" for key, found in results.items()]
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    print(f"Recorded {len(results)} results.")


if __name__ == "__main__":
    renew()
