import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.vectors.contexts import Contexts
from embedlab.vectors.data import SOURCES
from embedlab.vectors.formats import to_bytes
from embedlab.vectors.ngrams import Ngrams
from embedlab.vectors.vectors import Vectors, load

ORIGINAL = Vectors(
    ("ılık", "two words", "alone"),
    np.asfortranarray([[1, 2], [3, 4], [0, 0]]),
    frequencies=[7, 2, 1],
    tokenizer=Tokenizer("words", "tr", ("ve",)),
    settings={"method": "dirichlet", "smoothing": 1e-4, "dim": np.int64(2)},
    ngrams=Ngrams(("<ıl", "ar>"), [[1, 0], [0, 1]], 2, 4),
    notices=("Fewer dimensions.",),
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saved.embedlab"


def save_with(path, name, data):
    """Save `ORIGINAL` with one member replaced."""
    source = zipfile.ZipFile(io.BytesIO(to_bytes(ORIGINAL, ".embedlab")))
    with source, zipfile.ZipFile(path, "w") as target:
        for member in source.namelist():
            target.writestr(member, data if member == name else source.read(member))


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def test_everything_is_kept(path):
    ORIGINAL.save(path)
    loaded = load(path)
    for name in ("words", "tokenizer", "settings", "notices"):
        assert getattr(loaded, name) == getattr(ORIGINAL, name)
    assert loaded.matrix.tolist() == ORIGINAL.matrix.tolist()
    assert loaded.frequencies.tolist() == [7, 2, 1]
    assert (loaded.ngrams.shortest, loaded.ngrams.longest) == (2, 4)
    assert loaded["ILIKLAR"].tolist() == [0.5, 0.5]
    assert to_bytes(loaded, ".embedlab") == path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        assert {member.compress_type for member in archive.infolist()} == {zipfile.ZIP_STORED}


def test_a_file_of_version_1_always_opens():
    """Never write this fixture again: it stands for the files that users have."""
    vectors = load(Path(__file__).with_name("version-1.embedlab"))
    assert vectors.words == ("baker", "cook", "river", "village")
    assert vectors.matrix.tolist() == [[1, 0, 0.5], [0.75, 0.25, 0.5], [0, -1, 0.25], [0, 0, 0]]
    assert vectors.frequencies.tolist() == [9, 4, 2, 1]
    assert vectors.tokenizer == Tokenizer("words", "en", ("the",))
    assert vectors.settings == {"method": "subword", "smoothing": 0.0001}
    assert vectors.notices == ("A notice.",)
    assert vectors["Bakes"].tolist() == [0.5, 0.25, 0.25]


def test_a_file_of_version_2_always_opens():
    """Never write this fixture again either."""
    vectors = load(Path(__file__).with_name("version-2.embedlab"))
    assert vectors.matrix.tolist() == [[1, 0.5, 0], [0.75, 0.5, 0.25], [-1, 0, 0.5]]
    assert vectors.contexts.matrix.tolist() == [[1, 0], [0.5, 0.25], [0, 1]]
    assert vectors.contexts.weights.tolist() == [1, 0.5]
    assert vectors.sources("cook") == {"counts": 0.25, "contexts": 0.5, "spelling": 0.25}
    assert vectors["Bakes"].tolist() == [0.5, 0, 0]
    assert vectors.neighbours("ford", 1, sentences=["Ford the river."])[0].word == "river"


def test_a_file_of_version_3_always_opens():
    """Nor this one."""
    vectors = load(Path(__file__).with_name("version-3.embedlab"))
    assert vectors["Went"].tolist() == [1, 0]
    assert vectors["United States"].tolist() == vectors["united_states"].tolist() == [0, 1]


@pytest.mark.parametrize("version", [2, 4])
def test_stored_vectors_of_blend_answer_as_they_did_when_they_were_saved(version):
    """Release 1380270 wrote the file of version 2 and its answers."""
    saved = Path(__file__).with_name("blend") / f"version-{version}.embedlab"
    vectors = load(saved)
    for asked in json.loads(saved.with_suffix(".json").read_text()):
        found = dict(vectors.neighbours(asked["word"], 4, sentences=asked["sentences"]))
        assert list(found) == list(asked["neighbours"])
        assert found == pytest.approx(asked["neighbours"], abs=2e-6)


def test_vectors_without_contexts_stay_open_to_older_releases(path):
    ORIGINAL.save(path)
    with zipfile.ZipFile(path) as archive:
        assert json.loads(archive.read("embedlab.json"))["version"] == 1


def test_a_newer_version_is_told_from_damage(path):
    save_with(path, "embedlab.json", json.dumps({"version": 5}))
    with pytest.raises(InputError, match=r"newer embedlab, in version 5.*Upgrade"):
        load(path)


@pytest.mark.parametrize(
    ("member", "data"),
    [
        ("embedlab.json", "[]"),
        ("embedlab.json", '{"version": 1}'),
        ("words.json", '["a"]'),
        ("words.json", "[1, 2, 3]"),
        ("vectors.npy", npy(np.full((3, 2), np.nan))),
        ("vectors.npy", npy(np.ones((3, 2))).replace(b"(3, 2), }         ", b"(3, 2000000000), }")),
        ("vectors.npy", npy(np.array([[{}, {}]] * 3, dtype=object))),
    ],
    ids=range(7),
)
def test_members_that_make_no_sense_are_damage(path, member, data):
    save_with(path, member, data)
    with pytest.raises(InputError, match=r"saved\.embedlab is damaged"):
        load(path)


WITH_OPTIONAL_ARRAYS = replace(
    ORIGINAL,
    tokenizer=Tokenizer("words", "tr", phrases=("two words",)),
    ngrams=None,
    contexts=Contexts(np.ones((3, 1)), [1, 0.5]),
    source_weights=np.ones((3, len(SOURCES))),
)


@pytest.mark.parametrize("name", [b"contexts.npy", b"source_weights.npy"])
def test_a_renamed_member_is_damage(path, name):
    whole = to_bytes(WITH_OPTIONAL_ARRAYS, ".embedlab")
    path.write_bytes(whole.replace(name, name[:-1] + b"x"))
    with pytest.raises(InputError, match="damaged"):
        load(path)


def test_a_changed_byte_in_the_list_of_members_never_loses_one(path):
    whole = to_bytes(WITH_OPTIONAL_ARRAYS, ".embedlab")
    for at in range(whole.index(b"PK\x01\x02"), len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x40]) + whole[at + 1 :])
        try:
            assert to_bytes(load(path), ".embedlab") == whole
        except InputError as error:
            assert "damaged" in str(error) or "memory" in str(error)


def test_notes_that_someone_added_to_the_archive_do_no_harm(path):
    ORIGINAL.save(path)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("README.txt", "Trained in May.")
    assert load(path).words == ORIGINAL.words


def test_a_cut_or_a_changed_byte_never_gives_other_vectors(path):
    whole = to_bytes(ORIGINAL, ".embedlab")
    for at in range(0, len(whole), 7):
        path.write_bytes(whole[:at])
        with pytest.raises(InputError, match="damaged"):
            load(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        try:
            assert to_bytes(load(path), ".embedlab") == whole
        except InputError as error:
            assert "damaged" in str(error)
