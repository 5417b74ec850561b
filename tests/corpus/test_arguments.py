import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError


@pytest.fixture(autouse=True)
def folder(write, tmp_path, monkeypatch):
    write("a.txt", "one")
    write("my old notes/b.txt", "two")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("kind", [list, iter, pd.Series, dict.fromkeys])
def test_strings_that_all_exist_are_paths(kind):
    corpus = read_corpus(kind(["a.txt", "my old notes", "toy"]))
    assert corpus.tokens(0, 2) == ["one", "two"] and len(corpus.report.files) == 3


@pytest.mark.parametrize(
    "paths",
    [
        ["b.txt"],
        ["smaple"],
        ["my notes"],
        ["notes of last year.txr"],
        ["texts/notes of last year"],
        [r"C:\My Own Texts\of last year"],
        ["my old notes", "my new notes"],
        ["a.txt", "my new notes", "my other notes"],
        ["a.txt\n"],
        ["a.txt", None],
        [Path("my new notes")],
        pd.Series(["b.txt", "c.txt"]),
    ],
)
def test_a_mistyped_path_is_not_taken_for_text(paths):
    with pytest.raises(InputError, match=r"There is no file or folder (?s:.*)DataFrame"):
        read_corpus(paths)


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained."],
        ["It rained.", "We stayed."],
        ["Yes.", "No!", "Why?"],
        ["“Go home.”", "not yet"],
        ["Bonġu.", "toy", "Grazzi ħafna."],
        ["नमस्ते।", "धन्यवाद।"],
        ["你好。", "谢谢。", "再见。"],
        ["今天下了一整天的雨", "我们都待在家里了", "明天天气会很好"],
        ["very good", "bad", "very good"],
        [f"answer {number}" for number in range(10)],
    ],
)
def test_very_short_sentences_are_read_as_a_column_of_them_is(sentences):
    column = read_corpus(pd.DataFrame({"text": sentences}), column="text")
    assert read_corpus(sentences).digest == column.digest


@pytest.mark.parametrize(
    "strings",
    [
        ["good morning", "thank you"],
        ["news", "blogs", "fiction"],
        ["my old notes", *(f"notes {year}" for year in range(2000, 2020))],
    ],
)
def test_short_strings_that_could_be_paths_or_text_are_refused_with_that_reason(strings):
    with pytest.raises(InputError, match=r"could be either paths or text.*DataFrame"):
        read_corpus(strings)


def test_what_could_be_either_comes_with_a_notice():
    assert "not as file names" in read_corpus(["my new notes"]).notices[0]
    assert read_corpus(["It rained all day, and so we all stayed at home."]).notices == ()


@pytest.mark.parametrize(
    ("texts", "tokens"),
    [
        (["It was good", "N/A", "", "Tea and/or coffee, please."], 10),
        (["See all at http://a.b/c.html"], 3),
        (["It was a toy", "toy", "So it was"], 8),
        (["so it goes " * 5000, "~ a null \0 byte"], 15_003),
        (pd.Series(["good", "bad", "toy"]), 3),
    ],
)
def test_text_may_look_a_little_like_paths(texts, tokens):
    assert len(read_corpus(texts)) == tokens


def test_a_frame_is_always_text():
    assert read_corpus(pd.DataFrame({"text": ["a.txt"]})).words == ("a", "txt")


@pytest.mark.parametrize("text", ["It rained all day.", "so it goes " * 5000], ids=len)
def test_a_string_alone_is_never_text(text):
    with pytest.raises(InputError, match=r"read_corpus\(\[text\]\)") as caught:
        read_corpus(text)
    assert len(str(caught.value)) < 250


def test_a_file_is_read_without_pandas():
    code = "import sys, embedlab; embedlab.read_corpus(['a.txt']); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
