import json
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
    with pytest.raises(EmbedlabError, match="Cannot write notes: "):
        Uploads("ann").add("corpus", "notes", [("a.txt", b"x")], {})


def test_an_upload_of_version_1_always_opens(monkeypatch):
    monkeypatch.setenv("EMBEDLAB_HOME", str(Path(__file__).with_name("version-1")))
    [upload] = Uploads("local").of_kind("corpus")
    assert (upload.name, upload.options["documents"]) == ("village", "line")
    assert Uploads("local").paths(upload)[0].read_text()


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: None,
        lambda record: [],
        lambda record: "text",
        lambda record: record | {"version": None},
        lambda record: record | {"id": "another"},
        lambda record: record | {"kind": "ratings"},  # Ratings need a language.
        lambda record: record | {"name": None},
        lambda record: record | {"files": []},
        lambda record: record | {"files": [None]},
        lambda record: record | {"options": None},
    ],
)
def test_a_damaged_record_spoils_no_other_upload_and_can_be_removed(damage):
    own = Uploads("ann")
    spoiled, whole = (own.add("corpus", "notes", [("a.txt", b"x")], {}) for _ in range(2))
    path = own.folder / spoiled.id / "upload.json"
    path.write_text(json.dumps(damage(json.loads(path.read_text()))))
    assert own.all() == [whole]
    [damaged] = own.damaged()
    assert damaged.name == "a.txt"
    own.remove(damaged)
    assert [path.name for path in own.folder.iterdir()] == [whole.id]


def test_an_upload_that_lost_a_file_is_not_offered_and_shows_no_path():
    own = Uploads("ann")
    upload = own.add("corpus", "notes", [("a.txt", b"x"), ("b.txt", b"y")], {})
    own.paths(upload)[1].unlink()
    [damaged] = own.damaged()
    assert own.all() == []
    assert (damaged.name, damaged.problem) == ("notes", "its file b.txt is no longer on the server")


def test_an_upload_of_a_newer_version_is_left_alone():
    own = Uploads("ann")
    upload = own.add("corpus", "notes", [("a.txt", b"x")], {})
    (own.folder / upload.id / "upload.json").write_text('{"version": 2}')
    assert own.all() == own.damaged() == []
