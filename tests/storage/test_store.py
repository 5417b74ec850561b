import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from embedlab.errors import EmbedlabError
from embedlab.storage import record
from embedlab.storage.atomic import atomic_write
from embedlab.storage.store import AppStore, Store


@dataclass(frozen=True)
class Part:
    words: tuple[str, ...]
    span: tuple[float, int]


@dataclass(frozen=True)
class Whole:
    array: np.ndarray
    parts: tuple[Part, ...]
    nothing: Part | None
    settings: dict[str, object]


@pytest.mark.parametrize("shape", [(0, 3), (5,), (600, 1000)])
def test_a_result_comes_back_whole(tmp_path, shape):
    value = Whole(
        np.random.default_rng(0).random(shape, np.float32).T,
        (Part(("ħobż", "a\nb"), (0.5, 2)), Part((), (0, 0))),
        None,
        {"λ": 1e-4},
    )
    Store(tmp_path).put("key", value)
    found = Store(tmp_path).get("key", Whole)
    np.testing.assert_array_equal(found.array, value.array, strict=True)
    assert (found.parts, found.nothing, found.settings) == (value.parts, None, value.settings)


@pytest.mark.parametrize(
    "damage", [lambda d: d[:-9], lambda d: b"", lambda d: d[:200] + b"?" + d[201:]]
)
def test_a_damaged_result_counts_as_missing(tmp_path, damage):
    store = Store(tmp_path)
    store.put("key", np.arange(100))
    assert store.get("key", np.ndarray) is not None
    [path] = tmp_path.glob("*.result")
    written = path.stat().st_mtime_ns
    path.write_bytes(damage(path.read_bytes()))
    os.utime(path, ns=(written, written + 10**9))
    assert store.get("key", np.ndarray) is None
    assert "key" not in store


def test_a_result_in_another_version_is_computed_again(tmp_path, monkeypatch):
    Store(tmp_path).put("key", np.arange(3))
    monkeypatch.setattr(record, "VERSION", 2)
    assert Store(tmp_path).get("key", np.ndarray) is None


def test_what_was_used_longest_ago_is_evicted_and_never_an_upload(home):
    upload = home / "uploads" / "text.txt"
    upload.parent.mkdir()
    upload.write_bytes(bytes(10**6))
    store = Store(gigabytes=3.5e-4)
    for age, key in enumerate("abc"):
        store.put(key, np.zeros(100_000, np.uint8))
        os.utime(store.folder / f"{key}.result", (age, age))
    store.get("a", np.ndarray)
    store.put("d", np.zeros(100_000, np.uint8))
    assert [key in store for key in "abcd"] == [True, False, True, True]
    store.clear()
    assert store.usage() == (0, 0)
    assert upload.exists()


def test_forgetting_an_upload_spares_the_rest(tmp_path):
    store = Store(tmp_path)
    store.put("mine", "x", frozenset({"abc123", "def456"}))
    store.put("theirs", "abc123", frozenset({"def456"}))
    store.forget("abc123")
    assert ("mine" in store, "theirs" in store) == (False, True)


def test_forgetting_takes_the_results_that_may_be_from_an_upload_without_saying_so(tmp_path):
    shutil.copy(Path(__file__).with_name("version-1") / "results" / "toy.result", tmp_path)
    Store(tmp_path).put("sample", "text")
    Store(tmp_path).forget("abc123")
    assert [path.stem for path in tmp_path.glob("*.result")] == ["sample"]


def test_writers_and_readers_of_one_key_never_see_a_mixture(tmp_path):
    def work(n):
        Store(tmp_path).put("key", np.full(300_000, n))
        return len(np.unique(Store(tmp_path).get("key", np.ndarray)))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(16))) == {1}


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "out.vec"
    path.write_text("old")
    with pytest.raises(EmbedlabError, match="No space left"), atomic_write(path) as file:
        file.write(b"half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert [p.read_text() for p in tmp_path.iterdir()] == ["old"]


def test_a_record_of_version_1_opens():
    path = Path(__file__).with_name("version-1") / "results" / "toy.result"
    words, frequencies = record.read_record(path, tuple[tuple[str, ...], np.ndarray])
    assert (words[0], frequencies.shape) == ("the", (3,))


@pytest.mark.parametrize("size", [5, 500_000])
def test_one_reader_cannot_change_the_result_of_the_next(tmp_path, size):
    store = Store(tmp_path)
    store.put("key", np.ones(size))
    with pytest.raises(ValueError, match="read-only"):
        store.get("key", np.ndarray)[0] = 7
    assert store.get("key", np.ndarray).sum() == size


def test_a_result_that_cannot_be_read_just_now_is_kept(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))

    Store(tmp_path).put("key", np.arange(3))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        assert Store(tmp_path).get("key", np.ndarray) is None
    assert Store(tmp_path).get("key", np.ndarray).tolist() == [0, 1, 2]


def test_storing_a_result_does_not_look_at_the_others(tmp_path, monkeypatch):
    for n in range(50):
        Store(tmp_path).put(f"old-{n}", "text")
    looked_at, real_stat = set(), Path.stat

    def stat(path, **options):
        looked_at.add(path.name)
        return real_stat(path, **options)

    monkeypatch.setattr(Path, "stat", stat)
    Store(tmp_path).put("new", "text")
    assert {name for name in looked_at if name.endswith(".result")} == {"new.result"}


@pytest.mark.parametrize("total", [None, "", "null", "[0, 0]"])
def test_the_limit_holds_across_processes_whatever_became_of_the_total(tmp_path, total):
    for n in range(30):
        store = Store(tmp_path, gigabytes=1e-5)
        store.put(f"result-{n}", np.zeros(1000, np.uint8))
        assert f"result-{n}" in store and store.usage()[1] <= 10_000
        if total is not None:
            (tmp_path / ".total.json").write_text(total)
    assert store.usage()[0] >= 7


@pytest.mark.skipif(not record.MAPS, reason="Nothing is mapped on Windows.")
def test_the_apps_store_holds_many_large_results_but_not_too_many_files(tmp_path):
    store, keys = AppStore(tmp_path), [f"result-{number}" for number in range(101)]
    for key in keys:
        store.put(key, np.zeros(2**21 + 2**18, np.uint8))
    first, second, *_ = [store.get(key, np.ndarray) for key in keys]
    assert store.get(keys[1], np.ndarray) is second  # Although they make more than 200 MB.
    assert store.get(keys[0], np.ndarray) is not first


def test_results_with_the_same_vocabulary_share_one_copy_of_it(tmp_path):
    store, words = Store(tmp_path), tuple(f"word{number}" for number in range(2000))
    for key in "ab":
        store.put(key, words)
    first, second = (store.get(key, tuple[str, ...]) for key in "ab")
    assert first == words and first is second
