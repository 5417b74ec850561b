"""Uploads, on a server that a class shares."""

import json
import re
import time
from contextlib import suppress

import psutil
import pytest
from gensim.models import KeyedVectors
from playwright.sync_api import expect

import embedlab
from benchmarks.browser import at_rest, choose, go_to, serving, upload
from embedlab.analysis.tuning.verdict import Verdict
from embedlab.corpus.read import corpus_from_text
from embedlab.resources import SAMPLE_DATA

ODD = ["![x](y)", "$a$", "<b>", "=1+1"]
TOY = (SAMPLE_DATA / "toy.txt").read_text(encoding="utf-8")
TEXT = TOY.replace("bread", "ħobż") + "".join(f"\nthe {word} and the ħobż" for word in ODD)


def add_text(page, server, name, text, language, choices=""):
    page.goto(f"{server.url}/corpus?tab=Add{choices}")
    upload(page, "corpus", name, text)
    page.get_by_role("textbox", name="Language of the text").fill(language)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Add the text").click()


def test_from_own_text_and_ratings_to_vectors_and_back_to_nothing(shared, page, other_page):
    add_text(page, shared, "<b>raħal.txt", TEXT, "mt")
    expect(page.locator(".finding")).to_contain_text("yours/<b>raħal has")
    go_to(page, "Tune λ")
    expect(page.get_by_text("no ratings for Maltese")).to_be_visible()
    expect(page.get_by_text("only its operator can download")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a template").click()
    expect(page.get_by_text("WordSim")).to_have_count(0)
    head, *rows = download.value.path().read_text(encoding="utf-8").splitlines()
    filled = "\n".join([head, *(f"{row}{n % 7}" for n, row in enumerate(rows))])

    page.get_by_role("link", name="Upload ratings").click()
    upload(page, "ratings", "mine.csv", filled)
    page.get_by_role("button", name="Add the ratings").click()
    expect(
        page.get_by_text(f"Added yours/mine, for texts in “mt”: {len(rows)} pairs")
    ).to_be_visible()
    go_to(page, "Tune λ")
    expect(page.locator(".finding")).to_contain_text("Smoothing")

    go_to(page, "Neighbours")
    page.get_by_role("textbox", name="Word", exact=True).fill("ĦOBŻ")
    page.keyboard.press("Enter")
    expect(page.locator(".finding")).to_contain_text("“ħobż” is seen")
    at_rest(page)
    nearest = re.search("nearest is “(.*?)”", page.locator(".st-key-comparison").inner_text())[1]
    page.get_by_text("Download vectors").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="word2vec text").click()
    exported = download.value.path()
    listed = page.locator(".st-key-neighbours td button").all_inner_texts()
    near = [
        word
        for word, _ in KeyedVectors.load_word2vec_format(exported).most_similar("ħobż", topn=999)
    ]
    assert [word for word in near if word in listed] == listed and listed[0] == nearest

    other_page.goto(page.url)  # Another visitor, who has got hold of the link.
    expect(other_page.locator(".note", has_text="corpus = “yours/<b>raħal”")).to_be_visible()
    other_page.get_by_role("combobox", name="Corpus").click()
    expect(other_page.get_by_role("option", name="data/")).to_have_text(["data/few.csv"])
    expect(other_page.get_by_role("option", name="yours/")).to_have_count(0)

    page.goto(page.url.replace("/neighbours?", "/corpus?tab=Add&"))  # A new session, same cookie.
    upload(page, "vectors", "theirs.vec", exported.read_text(encoding="utf-8"))
    page.get_by_role("button", name="Add the vectors").click()
    expect(page.get_by_text("100 dimensions. Choose them")).to_be_visible()
    go_to(page, "Neighbours")
    choose(page, "Compare with", "yours/theirs")
    expect(page.locator(".st-key-neighbours-before caption")).to_contain_text("yours/theirs")
    at_rest(page)
    expect(page.locator(".st-key-comparison")).to_contain_text("share 10 of 10")

    go_to(page, "Corpus")
    page.get_by_role("tab", name="Uploads").click()
    for left in (3, 2, 1):
        expect(page.get_by_role("textbox", name="Name")).to_have_count(left)
        page.get_by_role("button", name=re.compile("^Remove(?! for)")).first.click()
        page.get_by_role("button", name="Remove for good").click()
    expect(page.get_by_text("You have not added anything yet")).to_be_visible()
    for path in (path for path in shared.home.rglob("*") if path.is_file()):
        assert not re.search("ħobż|u0127ob".encode(), path.read_bytes()), path


def test_odd_words_stay_text(shared, page):
    add_text(page, shared, "![x](y).txt", TEXT, "en", "&dim=10")
    expect(page.locator(".finding")).to_contain_text("yours/![x](y)")
    before = page.locator(".finding").inner_text()
    page.get_by_text("Reading the text", exact=True).click()
    choose(page, "Tokenizer", "Split at spaces only")
    expect(page.locator(".finding")).not_to_have_text(before)
    page.goto(page.url.replace("/corpus?", "/neighbours?top=50&seen=1&seen=any&word=%3Cb%3E&"))
    expect(page.locator(".finding")).to_contain_text("“<b>” is seen 1×")
    expect(page.locator(".lines mark").first).to_have_text("<b>")
    with page.expect_download() as download:
        page.locator(".st-key-download-neighbours button:visible").click()
    assert ",'=1+1," in download.value.path().read_text(encoding="utf-8")
    go_to(page, "Map")
    for word in ODD:
        page.get_by_role("textbox", name="Word", exact=True).fill(word)
        page.keyboard.press("Enter")
        expect(page.locator(".st-key-map-1 .small")).to_contain_text(f"“{word}” is marked")
    expect(page.get_by_test_id("stMain").locator("img, .katex")).to_have_count(0)


def test_a_bad_file_is_named_and_two_likely_columns_are_asked_about(shared, page):
    lines = [line.replace('"', "") for line in TOY.split(". ") if "\n" not in line]
    table = "id,before,after\n" + "".join(
        f'{n},"{a}","{b}"\n' for n, (a, b) in enumerate(zip(lines, lines[::-1], strict=True))
    )
    add_text(page, shared, "survey.csv", table, "en")
    expect(page.get_by_role("heading", name="One question first")).to_be_visible()
    expect(page.locator(".problem")).to_have_count(0)
    choose(page, "Which column holds the text?", "after")
    expect(page.locator(".opening tr").nth(1)).to_have_text("id │ before │ afterheader")
    expect(page.locator(".finding")).to_contain_text(f"in {len(lines)} documents")
    add_text(page, shared, "blank.txt", " \n", "en")
    expect(page.locator(".problem")).to_contain_text("blank.txt")
    expect(page.locator(".problem")).not_to_contain_text(str(shared.home))
    choose(page, "Corpus", "yours/survey")
    expect(page.locator(".finding")).to_contain_text(f"in {len(lines)} documents")


def test_an_upload_keeps_the_name_and_the_language_that_its_owner_gives_it(shared, page):
    lines = [f"{line.strip()}." for line in TOY.replace("\n", " ").split(".") if line.strip()]
    add_text(page, shared, "St. Paul 1.2.txt", "\n".join(sorted(lines * 2, key=len)), "en")
    expect(page.locator(".finding")).to_contain_text("yours/St. Paul 1.2 has")
    expect(page.locator(".note", has_text="separate sentences")).to_contain_text(
        "“Document border”"
    )
    page.get_by_role("button", name="Make each line a document").click()
    expect(page.locator(".finding")).to_contain_text(f"in {2 * len(lines)} documents")

    page.goto(f"{shared.url}/corpus?tab=Add")
    upload(page, "vectors", "w2v.model", "cgensim.models\nWord2Vec\n")
    page.get_by_role("button", name="Add the vectors").click()
    expect(page.locator(".problem")).to_contain_text("w2v.model is a Python pickle")
    assert not list(shared.home.rglob("w2v.model"))
    upload(page, "ratings", "kliem.csv", "ħobż,ilma,3\nkelb,qattus,5\ndar,triq,2\n")
    page.get_by_role("button", name="Add the ratings").click()
    expect(page.locator(".problem")).to_contain_text("Say which language the ratings are in")
    page.get_by_role("textbox", name="Language of the ratings").fill("en")
    page.get_by_role("button", name="Add the ratings").click()
    expect(page.get_by_text("Added yours/kliem, for texts in “en”")).to_be_visible()

    page.goto(f"{shared.url}/corpus?tab=Uploads&sets=yours/kliem")
    names = page.get_by_role("textbox", name="Name")
    names.last.fill("pari")
    page.get_by_role("textbox", name="Language", exact=True).fill("mt")
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "sets=yours%2Fpari" in url)
    at_rest(page)
    [record] = (path.parents[2] / "upload.json" for path in shared.home.rglob("kliem.csv"))
    assert json.loads(record.read_text())["options"] == {"language": "mt"}
    names.first.fill("letters")
    page.get_by_role("button", name="Use", exact=True).click()
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("yours/letters")


def ends(process):
    """Whether it ends soon. In a container, an orphan may stay a zombie."""
    with suppress(psutil.NoSuchProcess):
        for _ in range(400):
            if process.status() == psutil.STATUS_ZOMBIE:
                break
            time.sleep(0.05)
        else:
            return False
    return True


@pytest.mark.slow
def test_a_killed_server_leaves_no_process_and_the_next_resumes(tmp_path, page):
    with serving(tmp_path / "home") as first:
        add_text(page, first, "village.txt", TEXT, "en", "&dim=10")
        expect(page.locator(".finding")).to_contain_text("yours/village")
        go_to(page, "Tune λ")
        expect(page.get_by_role("button", name="Stop").first).to_be_visible()
        assert "dim=10" in page.url
        workers = psutil.Process(first.process.pid).children(recursive=True)
        first.process.kill()
        assert workers and all(map(ends, workers))
    with serving(tmp_path / "home") as second:
        page.goto(page.url.replace(first.url, second.url))
        whole = embedlab.sweep(corpus_from_text(TEXT), embedlab.Dirichlet(dim=10))
        expect(page.locator(".finding")).to_have_text(Verdict(None, whole, True).sentence)
