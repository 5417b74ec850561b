"""The pages with their sidebar, opened by links."""

import gc

import pytest

from embedlab.corpus.corpus import Corpus
from embedlab.storage.uploads import Uploads
from embedlab.ui import navigation
from embedlab.vectors.vectors import Vectors

TOY = "corpus=toy&dim=8&sets=RG-65"


@pytest.mark.parametrize("page", navigation.TITLES)
def test_every_page_opens_and_keeps_the_link(open_tab, page):
    tab = open_tab(page, f"{TOY}&methods=ppmi")
    assert tab.app.title[0].value == navigation.TITLES[page]
    assert 'class="problem"' not in tab.text and "The link asks" not in tab.text
    asked = {"corpus": "toy", "dim": "8", "sets": "RG-65", "methods": "ppmi"}
    assert tab.link.items() >= asked.items()


def test_the_sidebar_changes_the_result_and_the_link(open_tab):
    tab = open_tab("neighbours", "corpus=toy&dim=8&slice=first&tokens=300")
    tab.unfold("Method settings").set("Window", "2").set("Method", "cds")
    assert "first 300 tokens · 300 tokens · Context-smoothed PPMI · window = 2" in tab.text
    assert (tab.link["window"], tab.link["method"]) == ("2", "cds")
    tab.set("Window", "wide")
    assert "The default, 5, is used" in tab.text and "window = 5" in tab.text


def test_a_closed_box_draws_no_control_and_its_choices_still_count(open_tab):
    tab = open_tab("compare", f"{TOY}&methods=ppmi&window=2&stop_words=the&tokenizer=nonsense")
    assert not tab.app.sidebar.text_input and "tokenizer = “nonsense”" in tab.text
    closed = tab.app.session_state["_choices"]
    assert (closed.method.window, closed.source.stop_words) == (2, ("the",))
    tab.unfold("Method settings").unfold("Human ratings").unfold("Reading the text")
    assert tab.control("Stop words").value == "the" and tab.control("Test sets").value == ["RG-65"]
    assert tab.app.session_state["_choices"] == closed


def test_corpus_shows_no_method_and_keeps_it_for_the_other_pages(open_tab):
    tab = open_tab("corpus", f"{TOY}&method=blend&lambda=0.01")
    sidebar = tab.app.sidebar
    assert [menu.label for menu in sidebar.selectbox] == ["Corpus"] and not sidebar.select_slider
    assert [box.label for box in sidebar.expander] == ["Human ratings", "Reading the text"]
    assert "λ" not in tab.text
    assert (tab.link["method"], tab.link["lambda"], tab.link["dim"]) == ("blend", "0.01", "8")


@pytest.mark.parametrize("in_link", ["0.00193", "0.002", "0.0019306977"])
def test_a_step_of_lambda_has_one_figure_on_the_page_and_is_exact_behind_it(open_tab, in_link):
    tab = open_tab("tune", f"{TOY}&lambda={in_link}")
    sent = "".join(str(part.proto) for part in tab.app.get("bidi_component"))
    assert "λ ≈ 0.002" in tab.text and "0.002" in sent
    assert "0.00193" not in tab.text + sent
    assert tab.app.session_state["_choices"].method.smoothing == 10 ** (-19 / 7)


def test_select_documents_stays_while_the_corpus_is_read_again(open_tab):
    tab = open_tab("corpus", "corpus=toy:harbour").unfold("Reading the text")
    tab.control("Stop words").set_value("the harbour gull")
    tab.run(wait=False)
    assert "different words" not in tab.text
    assert "year" in [slider.label for slider in tab.app.sidebar.select_slider]


@pytest.mark.parametrize(("code", "name"), [("mt", "Maltese"), ("qaa", "“qaa”")])
def test_corpus_names_the_language(open_tab, code, name):
    assert f"read as {name}." in open_tab("corpus", f"corpus=toy&language={code}").text


def test_another_corpus_drops_the_reading_options_but_not_the_method(open_tab):
    tab = open_tab("corpus", f"{TOY}&stop_words=the&language=en&tab=Uploads")
    tab.set("Corpus", "toy:harbour")
    assert tab.link == {"corpus": "toy:harbour", "dim": "8", "tab": "Uploads"}


def test_a_page_without_ratings_hides_their_controls_and_still_checks_them(open_tab):
    tab = open_tab("neighbours", "corpus=toy&dim=8&sets=men&sets=x&missing=skip")
    assert "Human ratings" not in [box.label for box in tab.app.sidebar.expander]
    assert "sets = “x”" in tab.text
    assert (tab.link["sets"], tab.link["missing"]) == ("MEN", "skip")


def test_nothing_of_a_removed_upload_stays_in_memory(open_tab):
    def holding_it():
        gc.collect()
        kinds = Corpus, Vectors
        return [each for each in gc.get_objects() if type(each) in kinds and "zqx" in each.words]

    text = b"the zqx sat on the mat and the cat sat on the zqx\n" * 20
    Uploads("ann").add("corpus", "diary", [("diary.txt", text)], {})
    query = "corpus=yours/diary&slice=first&tokens=200&dim=2&word=zqx&sets=RG-65"
    for page in ("tune", "rare_words", "neighbours", "map"):
        assert open_tab(page, query).link["corpus"] == "yours/diary"
    assert holding_it()  # The tabs are closed, so the caches do.

    tab = open_tab("corpus", "corpus=toy&tab=Uploads")
    tab.control("Remove for good").click()
    tab.run()
    assert not Uploads("ann").all() and not holding_it()
