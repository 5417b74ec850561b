import json
import tracemalloc

import numpy as np
import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner

import embedlab
from embedlab import InputError
from embedlab.analysis.neighbours.stability import resample
from embedlab.analysis.neighbours.thesaurus import entries
from embedlab.cli import main
from embedlab.vectors.stems import looks_alike

SMALL = embedlab.Dirichlet(dim=8)


def plain_lists(vectors, headwords, top):
    known = [w for w in headwords if vectors.row(w) is not None and w in vectors]
    unit = np.array([vectors[w] / np.linalg.norm(vectors[w]) for w in known], float)
    cosines = unit @ unit.T - 9 * np.eye(len(known))
    return {w: [known[n] for n in np.argsort(-cosines[i])[:top]] for i, w in enumerate(known)}


@pytest.mark.parametrize(
    ("method", "judge"),
    [(SMALL, SMALL), (embedlab.Subword(dim=8), embedlab.Subword(dim=8, spelling_weight=0))],
)
def test_pairs_and_support_are_those_of_a_plain_version(wiki, method, judge):
    corpus = wiki.first(6000)
    frame = embedlab.thesaurus(corpus, method, headword_count=3, top=4, resamples=3).to_frame()
    heads = [word for word in corpus.words if corpus.count_of(word) >= 3]
    vectors = embedlab.train(corpus, method)
    again = [plain_lists(embedlab.train(resample(corpus, s), judge), heads, 10) for s in range(3)]
    assert any(len(lists) < len(heads) for lists in again)  # Some resample lacks a headword.
    plain = pd.DataFrame(
        {
            "word": word,
            "count": corpus.count_of(word),
            "rank": rank,
            "neighbour": other,
            "neighbour_count": corpus.count_of(other),
            "cosine": vectors.cosine(word, other),
            "support": np.mean([other in lists.get(word, ()) for lists in again]),
            "spelled_alike": looks_alike(word, other),
        }
        for word, others in plain_lists(vectors, heads, 4).items()
        for rank, other in enumerate(others, 1)
    )
    pd.testing.assert_frame_equal(frame, plain, check_dtype=False, atol=1e-4)


def test_pairs_that_are_real_have_more_support_than_those_of_chance():
    random = np.random.default_rng(0)
    topics = [[f"t{t}w{w}" for w in random.integers(6, size=20)] for t in list(range(10)) * 20]
    noise = [[f"n{w}" for w in random.integers(80, size=20)] for _ in range(100)]
    pairs = embedlab.thesaurus(embedlab.read_corpus(topics + noise), embedlab.Ppmi(dim=30), top=5)
    support = pairs.to_frame().groupby(pairs.to_frame()["word"].str[0])["support"].mean()
    assert support["t"] > 0.9 and support["n"] < 0.7
    assert pairs.by_support()["support"].is_monotonic_decreasing


@pytest.mark.parametrize(
    "method",
    [
        embedlab.Subword(dim=30),
        embedlab.Blend(dim=50, context_weight=0.1),
        embedlab.FastText(dim=30, threads="one"),
    ],
)
def test_words_that_only_look_alike_are_marked_and_not_solid(method):
    random = np.random.default_rng(0)
    stems = ["".join(random.choice(list("abcdefghijklmnopqrstuvwxyz"), 9)) for _ in range(150)]
    words = random.permutation([stem + ending for stem in stems for ending in "as"] * 10)
    corpus = embedlab.read_corpus(words.reshape(100, -1).tolist())
    found = embedlab.thesaurus(corpus, method, top=1, resamples=5)
    pairs = found.to_frame()
    alike = pairs[pairs["word"].str[:9] == pairs["neighbour"].str[:9]]
    assert len(alike) > 100 and alike["spelled_alike"].all()
    assert (alike["support"] >= 0.8).mean() < 0.1
    assert "with spelling left out" in found.sentence
    assert "without spelling" in found.cite().paragraph


def test_memory_does_not_grow_with_the_square_of_the_vocabulary():
    words = tuple(map(str, range(8000)))
    vectors = embedlab.Vectors(words, np.random.default_rng(0).normal(size=(8000, 4)), [5] * 8000)
    tracemalloc.start()
    entries(vectors, 5, 10)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * 8000**2 / 10


def test_the_workbook_keeps_words_as_text_and_says_how_it_was_made(tmp_path):
    words = ["=1+1", "007", "#n/a", "ħobż", *"abcdefghijkl"]
    corpus = embedlab.read_corpus([list(np.random.default_rng(0).choice(words, 600))])
    found = embedlab.thesaurus(corpus, SMALL, resamples=2)
    found.save(tmp_path / "t.XLSX")
    with (tmp_path / "t.XLSX").open("rb") as file:
        table, about = openpyxl.load_workbook(file).worksheets
    assert {(c.value, c.data_type) for c in table["A"][1:]} == {(word, "s") for word in words}
    assert {cell.data_type for cell in table["G"][1:]} == {"n"}
    assert (table.freeze_panes, table.auto_filter.ref) == ("A2", "A1:H161")
    assert corpus.digest in about["B2"].value and "share of 2 resamples" in about["B2"].value
    assert b"\n'=1+1," in found.to_bytes(".csv")


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"headword_count": 10**6}, "needs 12 headwords, and this text has 0"),
        ({"resamples": 0}, "resamples must be a whole number from 1"),
        ({"top": 2.5}, "neighbours must be a whole number"),
    ],
)
def test_what_cannot_give_a_thesaurus_gets_a_message(asked, said):
    with pytest.raises(InputError, match=said):
        embedlab.thesaurus("toy", SMALL, **asked)


def test_the_command_writes_the_table_and_never_its_own_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line):
        return CliRunner().invoke(main, f"thesaurus --dim 8 --resamples 2 {line}".split())

    printed = json.loads(run("toy -o t.csv --top 3 --json").stdout)
    assert len(pd.read_csv("t.csv")) == printed["pairs"] == 3 * printed["headwords"]
    assert "also an input" in run("t.csv -o t.csv").stderr
    assert "in .csv or .xlsx" in run("toy -o t.txt").stderr
