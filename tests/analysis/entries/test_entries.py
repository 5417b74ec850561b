import io
import shlex

import pandas as pd
import pytest
from click.testing import CliRunner

import embedlab
from embedlab.analysis.entries.entry import EntryOptions, Headwords
from embedlab.analysis.entries.plan import EntriesPlan
from embedlab.analysis.entries.table_files import read_words
from embedlab.analysis.neighbours.lists import Filter
from embedlab.analysis.pipeline import Selection
from embedlab.cli import main
from embedlab.errors import InputError
from embedlab.tabular.writers import write_workbook
from embedlab.vectors.stems import looks_alike

METHOD = embedlab.Blend(dim=20)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return embedlab.Store(tmp_path_factory.mktemp("store"))


@pytest.mark.parametrize("word", ["anarchist", "mutualism", "the"])
def test_related_words_are_the_neighbours_with_the_alike_set_apart(wiki, store, word):
    [entry] = embedlab.entries(wiki, METHOD, words=word, store=store)
    nearest = embedlab.train(wiki, METHOD, store=store).neighbours(word, 2000)
    related = [n for n in nearest if n.count >= 5 and not looks_alike(word, n.word)][:10]
    alike = [n for n in nearest if looks_alike(word, n.word) and n.cosine >= related[-1].cosine]
    assert [(r.word, r.count) for r in entry.related] == [(n.word, n.count) for n in related]
    assert [r.cosine for r in entry.related] == pytest.approx([n.cosine for n in related], abs=1e-5)
    assert [r.word for r in entry.spelled_alike] == [n.word for n in alike[:10]]
    assert entry.count == wiki.count_of(word) >= entry.passages >= len(entry.lines) > 0


def test_a_word_that_the_text_lacks_gets_a_row_that_says_so(wiki, store):
    found = embedlab.entries(wiki, METHOD, words=["State", "anarchsim", "state"], store=store)
    assert [entry.word for entry in found] == ["state", "anarchsim"]
    [row] = found.to_frame().query("word == 'anarchsim'").to_dict("records")
    assert (row["count"], row["kind"]) == (0, "note")
    assert row["suggestion"].startswith("“anarchsim” is not in the text. Near spellings: anarchism")
    assert "The text lacks “anarchsim”" in found.sentence


def test_sentences_give_related_words_to_the_word_that_they_contain(wiki, store):
    said = ["The wug opposes the authority of the state."]
    wug, dax = embedlab.entries(wiki, METHOD, words=["wug", "dax"], sentences=said, store=store)
    assert len(wug.related) == 10
    assert "your sentences" in wug.note
    assert not dax.related


def test_a_word_below_the_minimum_count_keeps_its_lines():
    [entry] = embedlab.entries("toy", embedlab.Blend(dim=8, min_count=4), words="tea")
    assert entry.lines
    assert not entry.related
    assert "below the minimum count of 4" in entry.note


def test_a_band_gives_all_its_words_or_a_sample_of_them(wiki, store):
    band = {w for w, n in zip(wiki.words, wiki.frequencies, strict=True) if 12 <= n <= 15}
    assert {e.word for e in embedlab.entries(wiki, METHOD, seen="12:15", store=store)} == band
    sample = {e.word for e in embedlab.entries(wiki, METHOD, seen=(12, 15), sample=7, store=store)}
    assert len(sample) == 7
    assert sample < band


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"seen": "15:3"},
        {"seen": "few"},
        {"seen": (900, 999)},
        {"words": "tea", "seen": 3},
        {"words": "tea", "sample": 3},
        {"words": [3]},
        {"decisions": "missing.csv"},
    ],
)
def test_impossible_requests_are_refused(asked):
    with pytest.raises(InputError):
        embedlab.entries("toy", **asked)


def test_the_calls_that_a_page_shows_give_its_result(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    corpus = embedlab.read_corpus("toy")
    options = EntryOptions(4, 1, Filter(2, 9), ("A wug eats bread.",))
    plan = EntriesPlan(Selection.of(corpus), METHOD, Headwords(("tea", "wug")), options)
    [call] = plan.calls
    found = eval(call.python(), {"embedlab": embedlab, "corpus": corpus})
    assert [len(entry.related) for entry in found] == [4, 4]
    result = CliRunner().invoke(main, call.command(["toy"])[1:])
    assert found.sentence in result.stdout, shlex.join(call.command(["toy"]))
    assert "rychly2008" in found.cite().bibtex


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffħobż\r\nacetic acid\r\n1,3-butadiene\r\n",
        "# Mine\nħobż, acetic acid, 1,3-butadiene",
        "ħobż\t12\nacetic acid\t3\n1,3-butadiene\t1\n",
        "Word\nħobż\nacetic acid\n1,3-butadiene\n",
        "id;Headword;gloss\n1;ħobż;bread\n2;acetic acid;\n3;1,3-butadiene;a gas\n",
    ],
)
def test_a_file_of_words_is_read_however_it_was_saved(text):
    assert read_words(text.encode(), "words.txt") == ["ħobż", "acetic acid", "1,3-butadiene"]


@pytest.mark.parametrize("header", [["n", "Term"], [1, "ilma"]])
def test_a_workbook_of_words_is_read_with_or_without_a_header(header):
    file = io.BytesIO()
    write_workbook(file, "Words", pd.DataFrame([[2, "ħobż"]], columns=header), [])
    assert read_words(file.getvalue(), "words.xlsx") == [*{header[1]} - {"Term"}, "ħobż"]
