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
