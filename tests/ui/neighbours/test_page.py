"""The logic of Neighbours. What only a browser shows is in tests/browser/test_neighbours.py."""

import re
from urllib.parse import urlencode

import pytest

import embedlab

TOY = "corpus=toy&dim=8&method=cds"


def test_it_opens_on_the_librarys_entry_and_its_lines(open_tab):
    tab = open_tab("neighbours", f"{TOY}&word=Bread")
    [entry] = embedlab.entries("toy", words="bread")
    assert entry.sentence in tab.text
    assert tab.text.count("<summary") == entry.count
    assert tab.set("Only lines with", "oven").text.count("<summary") == 1
    assert "near" not in tab.set("Word", "tea").link


def test_the_settings_stand_apart_from_the_sentence_about_the_vector(open_tab):
    captions = re.findall('class="small"[^>]*>(.*?)<', open_tab("neighbours", TOY).text)
    [about] = (caption for caption in captions if caption.startswith("Its vector comes"))
    assert about.endswith(".") and " · " not in about
    assert captions[captions.index(about) + 1].startswith("Blend · window")


def test_a_word_that_the_text_lacks_is_said_to_be_missing_once(open_tab):
    text = open_tab("neighbours", f"{TOY}&word=qqq").text
    assert text.count("is not in the text") == 1 and "Check the spelling" in text


def test_the_lines_of_a_common_word_come_in_pages(open_tab):
    tab = open_tab("neighbours", f"{TOY}&word=the&sort=right&lines_page=2")
    found = embedlab.concordance("toy", "the", sort="right", width=12)
    assert f"Lines 16 to 30 of {found.count}" in tab.text
    assert found.lines(15, 16)[0].after in tab.text


def test_two_words_get_their_lines_and_lead_to_a_set(open_tab):
    tab = open_tab("neighbours", f"{TOY}&word=warm bread")
    assert "join it as a phrase (“Phrases”" in tab.text
    assert "<mark>warm bread</mark>" in tab.text
    assert "spelling" not in tab.text
    tab.control("Grow a set from these words").click()
    assert "The set has 2 words" in tab.run().text


@pytest.mark.parametrize(
    ("view", "said"),
    [
        ("view=Evidence", "have a cosine"),
        ("other=baker", "“bread” and “baker” have a cosine"),
        ("view=Stability", "a resample"),
        ("view=Contrast", "two groups of documents"),
        ("view=Analogy&a=the&b=and&c=a", "“the” is to “and”"),
        ("view=Word list&list=bread tea", "for 2 words"),
        ("view=Thesaurus", "headwords"),
        ("view=Across λ", "These are the nearest to “bread”"),
        ("view=Most changed", "of the 10 nearest are the same"),
    ],
)
def test_a_link_to_a_view_arrives_at_its_content(open_tab, view, said):
    tab = open_tab("neighbours", f"corpus=toy&slice=first&tokens=500&dim=8&word=bread&{view}")
    assert said in tab.text
    assert "The link asks" not in tab.text
    assert "view" not in tab.link


def test_a_list_has_the_decisions_of_its_link_and_the_sentences_of_its_page(open_tab):
    choices = {
        "list": "bread，wug",
        "sentences": "The wug is in the oven.",
        "decisions": ["tea\trelated\tyes\tchai", "bread\tcollocate\tno\tthe", "damaged"],
        "entry": "wug",
    }
    tab = open_tab("neighbours", f"{TOY}&task=list&headwords_from=own&{urlencode(choices, True)}")
    assert "for 3 words. The text lacks “wug”. You have accepted 1 and rejected 1." in tab.text
    assert "Its related words come from your sentences" in tab.text


def test_a_round_moves_its_answers_into_the_set(open_tab):
    tab = open_tab("neighbours", f"{TOY}&task=set&set=tea&ticked=coffee&crossed=the")
    tab.control("Next round").click()
    assert "The set has 2 words" in tab.run().text
    assert (tab.control("The set").value, tab.control("Rejected").value) == ("tea, coffee", "the")
    tab.control("Reject the rest and go on").click()
    assert len(tab.run().control("Rejected").value.split(", ")) > 10


def test_the_evidence_leads_to_all_the_lines_behind_a_context(open_tab):
    tab = open_tab("neighbours", f"{TOY}&word=the&open=evidence&context=in")
    found = embedlab.concordance("toy", "the", near="in")
    assert found.sentence in tab.text
    tab.control(f"All {len(found)} lines").click()
    assert f"Lines 1 to 15 of {len(found)}" in tab.run().text
