"""The command and the Python that a page offers read the corpus as the page did."""

import json

import pytest
from click.testing import CliRunner

import embedlab
from embedlab.cli import main
from embedlab.ui.widgets.reproduce import PHRASES, STOP_WORDS, corpus_of


@pytest.mark.parametrize(
    "query",
    [
        "slice=last&tokens=300&tokenizer=whitespace&duplicates=drop&clean=off",
        "slice=range&from=10&tokens=200&where=topic=weather&stop_words=the a&language=mt",
        "phrases=listed&listed_phrases=hot tea",
        "phrases=auto&slice=first&tokens=500",
    ],
)
def test_both_give_the_pages_corpus(open_tab, query, tmp_path, monkeypatch):
    tab = open_tab("corpus", f"corpus=toy:harbour&tab=Uploads&{query}")
    chosen = tab.app.session_state["_choices"]
    expected = chosen.part.apply(chosen.source.read())
    assert expected.digest != embedlab.read_corpus("toy:harbour").digest

    words, python = corpus_of(chosen)
    assert eval(python).digest == expected.digest
    monkeypatch.chdir(tmp_path)
    (tmp_path / STOP_WORDS).write_text("the\na\n")
    (tmp_path / PHRASES).write_text("hot tea\n")
    printed = json.loads(CliRunner().invoke(main, ["stats", *words, "--json"]).stdout)
    assert (printed["tokens"], printed["types"]) == (len(expected), len(expected.words))
