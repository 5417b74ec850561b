from pathlib import Path

import pytest

from embedlab.errors import EmbedlabError, InputError
from embedlab.storage import uploads as module
from embedlab.storage.uploads import Uploads


def test_uploads_survive_and_belong_to_one_owner():
    added = Uploads("ann").add(
        "corpus", "notes", [("a.txt", b"one"), ("a.txt", b"two")], {"language": "mt"}
    )
    assert Uploads("ann").of_kind("corpus") == [added]
    assert [path.read_bytes() for path in Uploads("ann").paths(added)] == [b"one", b"two"]
    assert Uploads("ann").of_kind("ratings") == Uploads("bob").of_kind("corpus") == []


@pytest.mark.parametrize(
    "name", ["../../x.txt", "/etc/x", "C:\\a\\..\\x", "..", "", "a\0b", "ħ" * 400]
)
def test_a_file_name_stays_inside_its_upload(name):
    own = Uploads("ann")
    upload = own.add("corpus", "notes", [(name, b"text")], {})
    [path] = own.paths(upload)
    assert path.resolve().parent == own.folder / upload.id / "files" / "0"
    assert path.read_bytes() == b"text"


def test_names_stay_distinct_and_removing_leaves_nothing():
    own = Uploads("ann")
    first, second = (own.add("corpus", "notes", [("a.txt", b"x")], {}) for _ in range(2))
    assert second.name == "notes (2)"
    assert own.rename(first, " field  notes ").name == "field notes"
    with pytest.raises(InputError, match="empty"):
        own.rename(second, " ")
    own.remove(first)
    assert [path.name for path in own.folder.iterdir()] == [second.id]


def test_limits_refuse_and_lose_nothing(monkeypatch):
    own = Uploads("ann", quota=10)
    kept = own.add("corpus", "notes", [("a.txt", bytes(8))], {})
    with pytest.raises(InputError, match="Remove an upload first"):
        own.add("corpus", "more", [("b.txt", bytes(8))], {})
    monkeypatch.setattr(module, "MOST_BYTES", 4)
    with pytest.raises(InputError, match="200 MB"):
        own.add("corpus", "more", [("b.txt", bytes(5))], {})
    assert own.of_kind("corpus") == [kept]


def test_a_home_that_cannot_be_written_gets_a_message(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("EMBEDLAB_HOME", str(tmp_path / "file" / "home"))
    with pytest.raises(EmbedlabError, match="Cannot write"):
        Uploads("ann").add("corpus", "notes", [("a.txt", b"x")], {})


def test_an_upload_of_version_1_always_opens(monkeypatch):
    monkeypatch.setenv("EMBEDLAB_HOME", str(Path(__file__).with_name("version-1")))
    [upload] = Uploads("local").of_kind("corpus")
    assert (upload.name, upload.options["documents"]) == ("village", "line")
    assert Uploads("local").paths(upload)[0].read_text()
