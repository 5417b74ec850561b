from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect

import embedlab
from benchmarks.browser import at_rest, choose, until_all_steps, upload
from embedlab.resources import SAMPLE_DATA

HARBOUR = "corpus=toy:harbour&dim=8"


def test_documents_lemmas_and_phrases_are_chosen_and_reproduced(shared, page):
    page.goto(f"{shared.url}/corpus?{HARBOUR}&tab=Add&phrases=listed&listed_phrases=hot+tea")
    upload(page, "lemmas", "lemmas.txt", "boat -> boats")
    page.get_by_role("button", name="Add and use the list").click()
    expect(page.get_by_text("lemmas.txt covers")).to_be_visible()
    page.get_by_text("Select documents", exact=True).click()
    choose(page, "topic", "weather (")
    corpus = embedlab.read_corpus("toy:harbour", lemmas={"boats": "boat"}, phrases=["hot tea"])
    weather = corpus.where(topic="weather")
    expect(page.locator(".finding")).to_contain_text(
        f"{len(weather)} tokens (running words) and {len(weather.words)}"
    )
    assert parse_qs(urlsplit(page.url).query)["where"] == ["topic=weather"]

    page.goto(f"{page.url}&where=year%3D1953")
    expect(page.get_by_role("alert")).to_contain_text("the selection is empty")
    page.get_by_role("button", name="Use all documents").click()
    expect(page.locator(".finding")).to_contain_text(f"{len(corpus):,} tokens")
    page.get_by_text("Reproduce and cite this").click()
    expect(page.locator("code").first).to_contain_text("--lemmas lemmas.txt --phrases phrases.txt")


def test_the_contrast_is_the_librarys(shared, page):
    page.goto(f"{shared.url}/neighbours?corpus=toy&dim=8&view=Contrast")
    page.get_by_role("button", name="Try it on a toy logbook").click()
    method = embedlab.Dirichlet(dim=8)
    for words in (["net"], []):
        found = embedlab.contrast("toy:harbour", method, by="year", words=words)
        expect(page.get_by_text(found.sentence)).to_be_visible()
    until_all_steps(page)  # They may add a line above, and the page's scrolling closes a menu.
    choose(page, "Shuffle", "topic")
    expect(page.get_by_text("too few values of “topic”")).to_be_visible()


def pick(page, kind, files):
    payloads = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in files.items()
    ]
    page.locator(f"[class*=st-key-upload-{kind}] input[type=file]").set_input_files(payloads)


@pytest.mark.slow
def test_a_folder_with_its_table_goes_from_upload_to_a_contrast(shared, page):
    logbook = pd.read_csv(SAMPLE_DATA / "harbour.csv")
    logbook["file"] = [f"{number}-{topic}.txt" for number, topic in enumerate(logbook["topic"])]
    texts = dict(zip(logbook["file"], logbook["text"], strict=True))
    page.goto(f"{shared.url}/corpus?corpus=toy&dim=8&tab=Add")
    page.locator("summary", has_text="A table of fields").click()
    pick(page, "fields", {"about.csv": logbook[["file", "year"]].to_csv(index=False, sep=";")})
    page.get_by_role("button", name="Add and use the table").click()
    expect(page.get_by_role("alert")).to_contain_text("no column that names the corpus's files")

    pick(page, "corpus", texts | {"again-work.txt": logbook["text"][0]})
    page.get_by_role("textbox", name="Language of the text").fill("en")
    at_rest(page)
    page.get_by_role("button", name="Add the text").click()
    expect(page.get_by_text("which is now the corpus")).to_be_visible()
    at_rest(page)
    page.get_by_role("button", name="Add and use the table").click()  # Its file is still there.
    expect(page.get_by_text("It gives the fields of 28 files")).to_be_visible()
    page.get_by_role("button", name="Drop 1 repeated document").click()
    expect(page.locator(".finding")).to_contain_text("in 28 documents")
    at_rest(page)
    pattern = page.get_by_test_id("stMain").get_by_role("textbox", name="Fields in file names")
    pattern.fill("{}-{topic}")
    pattern.press("Enter")
    page.get_by_text("Select documents", exact=True).click()
    expect(page.get_by_role("combobox", name="topic")).to_be_visible()

    page.goto(f"{page.url}&where=topic%21%3Dtrade")
    expect(page.get_by_text("833 tokens in 22 documents")).to_be_visible()  # Under the years.
    page.get_by_role("button", name="Use all documents").click()
    expect(page.locator(".finding")).to_contain_text("in 28 documents")
    page.goto(page.url.replace("/corpus?", "/neighbours?view=Contrast&word=net&"))
    found = embedlab.contrast("toy:harbour", embedlab.Dirichlet(dim=8), by="year", words="net")
    expect(page.get_by_text(found.sentence)).to_be_visible()
    page.get_by_role("button", name="Every line on this side").last.click()
    expect(page.get_by_text("year = 2001:2013, “net” is seen 14×")).to_be_visible()


@pytest.mark.slow
def test_another_tab_follows_a_rename_and_says_when_its_text_is_gone(shared, page):
    page.goto(f"{shared.url}/corpus?corpus=toy&dim=8&tab=Add")
    upload(page, "corpus", "diary.txt", "It rained all day and we stayed at home.")
    page.get_by_role("textbox", name="Language of the text").fill("en")
    page.get_by_role("button", name="Add the text").click()
    expect(page.locator(".finding")).to_contain_text("yours/diary")

    other = page.context.new_page()
    other.goto(f"{shared.url}/corpus?corpus=toy&dim=8&tab=Uploads")
    other.get_by_role("textbox", name="Name", exact=True).fill("journal")
    other.keyboard.press("Enter")
    at_rest(other)
    page.get_by_role("radio", name="First").click()
    expect(page.locator(".finding")).to_contain_text("yours/journal")

    other.get_by_role("button", name="Remove").first.click()
    other.get_by_role("button", name="Remove for good").click()
    expect(other.get_by_text("You have not added anything yet.")).to_be_visible()
    page.get_by_role("radio", name="All").click()
    expect(page.get_by_text("“yours/journal” has been removed")).to_be_visible()
