"""Every page with every kind of choice, over the real protocol but without the cost of drawing."""

import re
from urllib.parse import parse_qs, urlencode

import pyarrow
import pytest

import embedlab
from benchmarks.browser import serving
from benchmarks.visitor import visiting
from embedlab.methods import METHODS

TOY = "corpus=toy&dim=8&word=bread"


def texts(server, page, query):
    with visiting(server.url) as visitor:
        visitor.open(page, query, converged=not page)
        assert not visitor.screen.failed, visitor.screen.texts
        return visitor.screen.text


@pytest.mark.parametrize("method", ["cds", "pu", "fasttext", "blend"])
def test_every_kind_of_method_on_the_pages_of_one_word(server, method):
    query, title = f"{TOY}&method={method}", METHODS[method].title
    assert "its nearest is" in texts(server, "neighbours", query)
    assert title in texts(server, "map", query)
    assert "strongest contexts" in texts(server, "rare_words", query)


@pytest.mark.parametrize(
    ("page", "query", "said"),
    [
        ("", f"{TOY}&method=pu&sets=MEN", "weight of zeros = 0.0625"),
        (
            "",
            "slice=first&tokens=60k&overlay=50k&min_count=30&dim=8&sets=MEN&sweep=power",
            "Rare words:",
        ),
        ("compare", f"{TOY}&analogies=true", "has the highest mean"),
        ("compare", "slice=first&tokens=30k&dim=8&language=fo", "finds planted words best"),
        ("", "slice=first&tokens=30k&min_count=9&dim=8&language=fo&sweep=window", "Rare words:"),
        ("rare_words", f"{TOY}&shift=1", "mean PMI − 1 of"),
        ("rare_words", TOY, "Use about 30,000 tokens or more"),
        ("neighbours", "corpus=toy&dim=8&method=subword&word=breads", "from its spelling alone"),
        ("neighbours", "corpus=toy&slice=first&tokens=5", "fewer than 100 dimensions"),
        ("map", "corpus=toy&slice=first&tokens=3", "this map of 3 words"),
        ("compare", f"{TOY}&methods=", "Choose one or more methods"),
        ("neighbours", f"{TOY}&lambda=1e-3", "dimensions = 8 · λ = 0.001"),
        ("neighbours", f"{TOY}&view=Most changed", "of the 10 nearest are the same"),
        ("neighbours", f"{TOY}&view=Analogy&a=the&b=and&c=a", "“the” is to “and” as “a” is to"),
        ("corpus", "corpus=toy&slice=first&tokens=1M", "the whole corpus is used"),
    ],
)
def test_a_page_says_what_it_should(server, page, query, said):
    assert said in texts(server, page, query)


@pytest.mark.parametrize(
    ("query", "message"),
    [("slice=range&from=1M", "past the end"), ("min_count=999", "Lower the minimum count")],
)
def test_a_choice_that_cannot_work_gets_its_message(server, query, message):
    with visiting(server.url) as visitor:
        visitor.open("neighbours", f"corpus=toy&{query}")
        assert visitor.screen.failed and message in visitor.screen.text


@pytest.mark.parametrize("page", ["neighbours", "map", "corpus"])
def test_one_of_anything_is_singular(server, page):
    with visiting(server.url) as visitor:
        visitor.open(page, "corpus=toy&slice=first&tokens=40&min_count=4&language=fo")
    assert "1 word" in visitor.screen.text
    assert not re.findall(r"(?<![\d.,])1 [a-z]+s\b", visitor.screen.text)


def test_nonsense_in_a_link_falls_back_with_a_notice(server):
    nonsense = (
        "corpus=../../etc/passwd&lambda=-3&window=99&method=<b>x</b>&sets=men&sets=x&list.z=eN"
    )
    said = texts(server, "neighbours", f"slice=first&tokens=4k&dim=20&{nonsense}")
    for expected in (
        "corpus = “../../etc/passwd”",
        "lambda = “-3”",
        "method = “<b>x</b>”",
        "Window must be",
        "sets = “x”, which is not available here, so it is left out",
        "its “list” is lost",
        "Wikipedia sample (English) · first 4k tokens",
        "window = 5 · dimensions = 20 · λ = 0.0001",
    ):
        assert expected in said


@pytest.mark.parametrize("view", ["Evidence", "Analogy"])
def test_a_neighbour_that_is_gone_leaves_the_link_in_silence(server, view):
    with visiting(server.url) as visitor:
        visitor.open("neighbours", f"{TOY}&view={view}&other=gone&context=gone")
    assert "The link" not in visitor.screen.text and "gone" not in visitor.query


def test_a_link_is_blamed_only_for_the_page_that_it_opens(server):
    stale = f"{TOY}&sets=MEN&overlay=100k"
    assert "overlay = “100k”" in texts(server, "", stale)
    with visiting(server.url) as visitor:
        visitor.open("neighbours", stale)
        visitor.open("", visitor.query)
    assert "The link" not in visitor.screen.text and "overlay" not in visitor.query


def test_retraining_gives_support_and_is_in_the_link(server):
    with visiting(server.url) as visitor:
        visitor.open("neighbours", f"{TOY}&view=Stability")
        visitor.press("Retrain")
    [table] = visitor.screen.tables
    assert "Support in 10 resamples" in pyarrow.ipc.open_stream(table).schema.names
    assert "retrain" in parse_qs(visitor.query)


def test_a_word_that_the_text_lacks_gets_neighbours_from_pasted_sentences(server):
    sentence = "The wug of the baker is in the oven."
    vectors = embedlab.train(embedlab.read_corpus("toy"), embedlab.Dirichlet(dim=8))
    [nearest] = vectors.neighbours("wug", 1, min_count=5, sentences=[sentence])
    query = f"corpus=toy&dim=8&word=wug&{urlencode({'sentences': sentence})}"
    assert f"its nearest is “{nearest.word}”" in texts(server, "neighbours", query)


def test_a_word_below_the_minimum_count_is_told_so(server):
    corpus = embedlab.read_corpus("toy")
    twice = corpus.words[corpus.frequencies.tolist().index(2)]
    said = texts(server, "neighbours", f"corpus=toy&dim=8&min_count=3&word={twice}")
    assert "is seen 2×, which is below the minimum count of 3" in said


def test_a_home_that_cannot_be_written_still_gives_results(tmp_path):
    (tmp_path / "home").touch()  # A file, since permissions do not stop root.
    with serving(tmp_path / "home") as server:
        said = texts(server, "neighbours", TOY)
    assert "its nearest is" in said and "cannot write to its home folder" in said
