import hashlib
from dataclasses import replace

import pytest

from embedlab.errors import InputError
from embedlab.evaluation.datasets.catalogue import (
    PairSet,
    analogy_sets,
    default_sets,
    find_analogies,
    find_pairs,
    pair_sets,
)
from embedlab.storage.client import Client


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    monkeypatch.setattr(Client, "ask", lambda *_: pytest.fail("tried to download"))


def placed(entry, text):
    """The entry as if `text` were its file, already downloaded."""
    checksum = f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"
    entry = replace(entry, source=replace(entry.source, checksum=checksum))
    entry.source.path.parent.mkdir(exist_ok=True)
    entry.source.path.write_bytes(text.encode())
    return entry


def test_the_papers_sets_are_whole_and_need_no_download():
    entries = default_sets("en-GB")
    sizes = [(pairs.name, len(pairs)) for pairs in (entry.load() for entry in entries)]
    assert sizes == [
        ("RG-65", 65),
        ("WordSim-353", 353),
        ("SimLex-999", 999),
        ("MEN", 3000),
        ("RW", 2034),
    ]
    assert not any(entry.needs_download or entry.translated for entry in entries)
    assert "cord" in find_pairs("RG-65").firsts


def test_each_language_has_its_own_defaults():
    names = [entry.name for entry in default_sets("MT")]
    assert names == ["RG-65-mt", "WordSim-353-mt", "SimLex-999-mt", "MEN-mt"]
    assert [entry.name for entry in default_sets("cs")] == [
        "WordSim-353-cs",
        "MEN-cs",
        "MTurk-287-cs",
    ]
    assert [len(default_sets(code)) for code in ("lb", "da", "nl", "tr")] == [4, 3, 3, 0]
    assert all(e.needs_download and "machine-translated" in e.credit for e in default_sets("lb"))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("rg65", "RG-65"),
        ("WS-353", "WordSim-353"),
        ("wordsim 353", "WordSim-353"),
        ("simlex", "SimLex-999"),
        ("men-en", "MEN"),
        ("Rare_Words", "RW"),
        ("men:MT", "MEN-mt"),
        ("ws353-rel-nl", "WordSim-353-relatedness-nl"),
        ("Google_CS", "google-cs"),
    ],
)
def test_usual_spellings_name_one_set(typed, name):
    assert [e.name for e in pair_sets() + analogy_sets() if e.is_called(typed)] == [name]


def test_names_and_files_are_all_distinct():
    entries = pair_sets() + analogy_sets()
    for entry in entries:
        assert [other for other in entries if other.is_called(entry.name)] == [entry]
    assert len({entry.source.name for entry in entries}) == len(entries)


def test_a_file_wins_over_the_catalogue_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "MEN").write_text("cat dog 5\n")
    (tmp_path / "RW").mkdir()
    assert [len(find_pairs(name)) for name in ("MEN", "RW")] == [1, 2034]


@pytest.mark.parametrize("name", ["RW-mt", "missing.csv", "x" * 5000, ""], ids=range(4))
def test_an_unknown_name_lists_the_known_ones(name):
    with pytest.raises(InputError, match=r"neither a file nor a known test set.*SimLex-999"):
        find_pairs(name)


def test_translations_are_labelled_and_unescaped():
    entry = placed(default_sets("nl")[1], "foto&#39;s\tbeeld\t46.0\n")
    pairs = entry.load()
    assert (pairs.name, pairs.firsts, pairs.translated) == ("MEN-nl", ("foto's",), True)
    assert "machine translation" in pairs.notices[0]
    assert not entry.needs_download
    analogies = placed(analogy_sets()[-1], "kat\tkatten\tauto\tauto&#39;s\n").load()
    assert (analogies.name, analogies.translated) == ("google-nl", True)
    assert analogies.questions == (("kat", "katten", "auto", "auto's"),)


def test_the_google_analogies_come_with_gensim():
    analogies = find_analogies("Google")
    assert (len(analogies), len(set(analogies.sections))) == (19_544, 14)
    assert analogies.sections.count("family") == 506


@pytest.mark.parametrize("language", ["mlt", "Maltese", "MT", "mt-MT"])
def test_a_language_may_be_given_in_any_way(language, monkeypatch):
    monkeypatch.setattr(PairSet, "load", lambda entry, progress: entry.name)
    assert default_sets(language) == default_sets("mt") != ()
    assert find_pairs(f"RG-65-{language}") == "RG-65-mt"
