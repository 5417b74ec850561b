"""Windows refuses to delete or to replace a file that is open or mapped. So do these tests."""

import errno
import mmap
import os
import threading
import weakref
from pathlib import Path

import numpy as np
import pytest

from embedlab.errors import EmbedlabError
from embedlab.storage import atomic, record, uploads
from embedlab.storage.atomic import atomic_write
from embedlab.storage.store import Store
from embedlab.storage.uploads import Uploads

LARGE = np.ones(2**18)


@pytest.fixture
def hold(monkeypatch):
    """Opens a file as another program would, until what it returns is closed."""
    holders, real_mmap = weakref.WeakKeyDictionary(), mmap.mmap

    def mapped(descriptor, *arguments, **options):
        holders[view := real_mmap(descriptor, *arguments, **options)] = os.fstat(descriptor).st_ino
        return view

    def hold(path):
        holders[file := path.open("rb")] = path.stat().st_ino
        return file

    def refusing(change):
        def changed(*paths, **options):
            if os.access(paths[-1], os.F_OK, **options):
                busy = {inode for holder, inode in holders.items() if not holder.closed}
                if os.stat(paths[-1], **options).st_ino in busy:  # noqa: PTH116
                    error = PermissionError(errno.EACCES, "Sharing violation")
                    error.winerror = 32
                    raise error
            change(*paths, **options)

        return changed

    monkeypatch.setattr(atomic, "SECONDS_TO_RETRY", 0.05)
    if os.name != "nt":
        monkeypatch.setattr(record, "MAPS", False)
        monkeypatch.setattr(mmap, "mmap", mapped)
        monkeypatch.setattr(os, "unlink", refusing(os.unlink))
        monkeypatch.setattr(os, "replace", refusing(os.replace))
    return hold


def test_a_result_that_a_page_holds_can_be_deleted(hold):
    store = Store()
    store.put("key", LARGE)
    on_screen = store.get("key", np.ndarray)
    Store().clear()
    assert store.usage() == (0, 0) and on_screen.sum() == len(LARGE)


def test_a_result_that_is_being_read_may_be_stored_again(hold):
    store = Store()
    store.put("key", LARGE)
    with hold(store.folder / "key.result"):
        store.put("key", LARGE)
    assert {path.name for path in store.folder.iterdir()} == {"key.result", ".total.json"}


def test_eviction_passes_over_an_open_result(hold):
    store = Store(gigabytes=2.5 * LARGE.nbytes / 1e9)
    for age, key in enumerate("ab"):
        store.put(key, LARGE)
        os.utime(store.folder / f"{key}.result", (age, age))
    with hold(store.folder / "a.result"):
        store.put("c", LARGE)
    assert [key in store for key in "abc"] == [True, False, True]


def test_clearing_waits_for_an_open_result_and_then_names_it(hold, monkeypatch):
    store = Store()
    for key in "abc":
        store.put(key, "text")
    with hold(store.folder / "b.result") as file:
        with pytest.raises(EmbedlabError, match=r"b\.result: another program has it open"):
            store.clear()
        assert [key in store for key in "abc"] == [False, True, False]
        monkeypatch.setattr(atomic, "SECONDS_TO_RETRY", 60)
        threading.Timer(0.05, file.close).start()
        store.clear()
    assert store.usage() == (0, 0)


def test_an_upload_that_is_open_stays_listed_until_it_is_gone(hold):
    own = Uploads("ann")
    upload = own.add("corpus", "notes", [("a.txt", b"text")], {})
    with hold(own.paths(upload)[0]), pytest.raises(EmbedlabError, match="notes: another program"):
        own.remove(upload)
    assert own.of_kind("corpus") == [upload]
    own.remove(upload)
    assert not list(own.folder.iterdir())


def test_an_output_that_a_spreadsheet_has_open_is_named_and_kept(hold, tmp_path):
    (path := tmp_path / "out.csv").write_text("old")
    with hold(path), pytest.raises(EmbedlabError, match="Close it"), atomic_write(path) as file:
        file.write(b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ('why? <a:b>|"*.txt', "why_ _a_b____.txt"),
        ("Aux.txt", "_Aux.txt"),
        ("com1", "_com1"),
        ("console.txt", "console.txt"),
        ("a" * 200 + ".txt", "a" * 96 + ".txt"),
    ],
)
def test_an_upload_gets_a_name_that_windows_allows(monkeypatch, given, kept):
    monkeypatch.setattr(uploads, "WINDOWS", True)
    [name] = Uploads("ann").add("corpus", "notes", [(given, b"text")], {}).files
    assert Path(name).name == kept
