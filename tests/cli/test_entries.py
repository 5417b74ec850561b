"""The commands for reading a word's lines, for lists of entries and for growing a set."""

import json

import pandas as pd
from click.testing import CliRunner

import embedlab
from embedlab.cli import main


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def test_the_concordance_is_aligned_and_agrees_with_its_json_and_its_file(tmp_path):
    asked = ("concordance", "toy", "--word", "Bread", "--near", "the", "--width", 3)
    printed = run(*asked).stdout.splitlines()
    found = json.loads(run(*asked, "--json", "-o", tmp_path / "lines.csv").stdout)
    assert found == embedlab.concordance("toy", "bread", near="the", width=3).to_json()
    assert len(printed) - 1 == len(found["lines"]) == len(pd.read_csv(tmp_path / "lines.csv"))
    assert all(line[23:].lower().startswith("bread") for line in printed[1:])


def test_a_reach_without_a_second_word_is_a_mistake():
    assert "Add --near" in run("concordance", "toy", "--word", "bread", "--reach", 2).stderr


def test_decisions_survive_a_rerun_into_the_same_file(tmp_path):
    words, sheet = tmp_path / "words.txt", tmp_path / "entries.csv"
    words.write_text("bread\ntea\nwug\n")
    asked = ("entries", "toy", "--words", words, "--dim", 12, "-o", sheet)
    assert "The text lacks “wug”" in run(*asked).stdout
    frame = pd.read_csv(sheet, dtype=str)
    frame.loc[0, "decision"] = "yes"
    frame.to_csv(sheet, index=False)
    assert "1 decision that would be lost" in run(*asked).stderr
    [bread, *_] = json.loads(run(*asked, "--decisions", sheet, "--json").stdout)["entries"]
    assert bread["decisions"][0]["suggestion"] == bread["related"][0]["word"]
    assert pd.read_csv(sheet).loc[0, "decision"] == "yes"


def test_entries_are_made_with_blend_and_are_the_same_from_the_store():
    asked = ("entries", "toy", "--word", "bread", "--word", "warm bread", "--json")
    expected = embedlab.entries("toy", "blend", words=["bread", "warm bread"]).to_json()
    assert json.loads(run(*asked).stdout) == json.loads(run(*asked).stdout) == expected
    assert "Collocates: " in run(*asked[:-1]).stdout
    assert "--word, --words or --seen" in run("entries", "toy").stderr


def test_several_words_are_a_set_whether_or_not_they_are_quoted_together(tmp_path):
    vectors = embedlab.train("toy", embedlab.Blend(dim=20))
    vectors.save(path := tmp_path / "toy.embedlab")
    expected = embedlab.grow(vectors, ["tea", "milk"], rejected=["some"]).to_json()
    for words in (["tea", "milk"], ["tea milk"]):
        assert (
            json.loads(run("neighbours", path, *words, "--not", "some", "--json").stdout)
            == expected
        )
    assert "bakes" in run("neighbours", path, "baker").stdout
    assert "bakes" not in run("neighbours", path, "baker", "--hide-alike").stdout
    assert "Near spellings: bread" in run("neighbours", path, "braed").stderr
