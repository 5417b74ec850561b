"""The course, opened from a folder with no network."""

import csv
import io
import json
import re
from urllib.parse import urlencode

import pytest
from lxml import etree, html
from playwright.sync_api import expect
from pypdf import PdfReader

import embedlab
from embedlab.analysis.lesson.real_text import STEPS
from embedlab.analysis.pipeline import Selection
from embedlab.evaluation.datasets.sets import choose_sets
from embedlab.tasks.runner import run
from embedlab.web.course import FOLDER, course_page

NAMES = html.parse(FOLDER / "reading.html").xpath("//section[@id != 'report']/@id")
TABLE = ",red,green,blue\n<b>plum,5,0,1\nlime,0,7,1\nħobż,1,1,9"
RUSSIAN = (
    ",горячий,сладкий,холодный,столовая\n"
    "чайничек,1,2,3,4\nкофейник,5,3,1,2\nпохлёбка,2,2,9,1\nокрошечка,0,1,0,0"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory, plantable):
    results = {}

    def done(task):
        return results.get(task.key)

    given = Selection.of(plantable), embedlab.Dirichlet(dim=4, min_count=5), choose_sets(None, "en")
    steps = {name: step(*given) for name, step in STEPS.items()}
    while tasks := [t for step in steps.values() for t in step.tasks(done) if done(t) is None]:
        results.update(zip([task.key for task in tasks], run(tasks), strict=True))
    path = tmp_path_factory.mktemp("course") / "index.html"
    path.write_text(course_page({name: s.data(done) for name, s in steps.items()}), "utf-8")
    return path


@pytest.fixture
def course(browser, site):
    """Opens a page of the course. Any error in its scripts fails the test."""
    errors = []
    with browser.new_context(viewport={"width": 1366, "height": 650}, offline=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))

        def open_at(**choices):
            page.goto("about:blank")
            page.goto(f"{site.as_uri()}#{urlencode(choices)}")
            return page

        yield open_at
    assert not errors


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def weight(page, row, column):
    rows = page.get_by_role("table", name="PPMI in bits").locator("tbody tr")
    return rows.nth(row).locator(".value").nth(column)


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.path().read_bytes()


@pytest.mark.parametrize("step", NAMES)
def test_a_step_fits_a_laptop_and_a_phone_at_both_ends_of_its_slider(course, step):
    page = course(step=step)
    expect(page.get_by_role("button", name="Check")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Show the working").click()
    for slider in page.get_by_role("slider").all():
        shown = page.locator(".figures").inner_html()
        slider.press("End")
        assert page.locator(".figures").inner_html() != shown
        assert not re.search("undefined|NaN|Infinity", page.locator("main").inner_html())
        slider.press("Home")
    assert not re.search("undefined|NaN|Infinity", page.locator("main").inner_html())
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("name", ["contents", "glossary", "practice", "worksheets", "handout"])
def test_every_other_page_fits_a_phone(course, name):
    page = course(step=name)
    page.set_viewport_size({"width": 360, "height": 700})
    expect(page.locator("h1").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_on_a_phone_the_counts_stay_in_view_down_to_the_last_question(course):
    page = course(step="practice")
    page.set_viewport_size({"width": 390, "height": 844})
    page.get_by_role("button", name="Check").last.scroll_into_view_if_needed()
    expect(page.locator(".grid")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("counts", [",x,y\na,1,0\nb,0,0", ",x,y\na,2,2\nb,2,2", TABLE, "nonsense"])
def test_an_awkward_table_breaks_no_step(course, counts):
    page = course(step="handout", learn_table="yours", learn_counts=counts)
    expect(page.locator("section")).to_have_count(len(NAMES))
    assert not re.search("NaN|Infinity", page.locator("main").inner_html())


def test_by_keyboard_a_wrong_answer_gets_a_hint_and_then_the_working(course):
    page = course(step="pmi")
    field(page, "tea with hot").focus()
    page.keyboard.press("ArrowUp")
    expect(page.locator(".finding")).to_contain_text("“dog” with “hot”")
    for _ in range(3):  # The two buttons that save a figure, and the answer.
        page.keyboard.press("Tab")
    page.keyboard.type("0.95\n")
    said = page.locator(".question [role=status]")
    expect(said).to_have_text(re.compile("^That is the number in nats[^=]*$"))
    field(page, "Your answer").fill("7")
    page.keyboard.press("Enter")
    expect(said).to_contain_text("log₂(4 × 50 / (11 × 7)) = 1.38 bits")

    page.get_by_role("link", name="Next").press("Enter")
    expect(page.get_by_role("heading", name="5. Positive PMI")).to_be_focused()
    page.go_back()
    expect(page.locator(".finding")).to_contain_text("“dog” with “hot”")


def test_tab_and_enter_lead_through_the_whole_course(course):
    page = course()
    for number in range(2, 14):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.locator(".next:focus").count():
                break
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name=re.compile(rf"^{number}\. "))).to_be_focused()


def test_a_pasted_table_can_be_edited_mended_shared_and_restored(course):
    page = course(step="ppmi")
    page.get_by_text("Use another table").click()
    page.get_by_role("textbox", name="Paste your table").fill(TABLE)
    cell = field(page, "<b>plum with red")
    cell.click()
    page.keyboard.type("-3")
    expect(page.get_by_role("cell").filter(has=cell)).to_contain_text("cannot be negative")
    page.keyboard.press("Control+a")
    page.keyboard.type("15")
    expect(weight(page, 0, 0)).to_have_text("1.04")  # log₂(15 × 35 / (16 × 16))
    page.wait_for_url(re.compile("%0915"))
    page.reload()
    expect(cell).to_have_value("15")
    page.get_by_role("button", name="Undo edits").click()
    expect(cell).to_have_value("5")


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ({"step": 2}, "“apricot” with “pinch”: seen 4.75 times"),
        ({"step": 3, "learn_table": "cherry"}, "“zyzzyva” with “sugar” has 7.56 bits"),
        ({"step": 4, "learn_lambda": 2, "learn_cell": "1-3"}, "from 2.25 to 0.56 bits"),
        ({"step": "4c", "learn_lambda": 1}, "“yak” with “paddle” 2.79 bits"),
        ({"step": "4d", "lambda": 0.1}, "With λ = 0.1, smoothing adds"),
        ({"step": 5, "learn_rank": 2}, "queen"),
        ({"step": 7, "learn_set": "WordSim-353"}, "353 pairs of WordSim-353"),
        ({"step": "sheet", "learn_seed": 1}, "Whose PMI did smoothing lower more"),
        ({"step": "sheet", "learn_seed": "1x"}, "names no worksheet"),
        ({"step": "sheet"}, "names no worksheet"),
        ({"step": 99}, "has no step “99”"),
    ],
)
def test_a_released_link_shows_what_it_showed(course, link, said):
    expect(course(**link).locator("main")).to_contain_text(said)


def test_a_figure_saves_as_plain_svg_in_the_light_theme(course):
    page = course(step="lambda")
    page.emulate_media(color_scheme="dark")
    for name, shown in (("Counts", "50"), ("Cosines", "0.42"), ("The picked cell", "1.06 bits")):
        picture = etree.fromstring(saved(page, f"Save as SVG: {name}"))
        [text] = [each for each in picture.iter("{*}text") if shown in (each.text or "")]
        assert text.get("fill") == "rgb(32,36,42)"
        assert not list(picture.iter("{*}foreignObject"))
    rows = saved(page, "Save as CSV: Counts").decode("utf-8-sig").splitlines()
    assert rows[1] == "cat,5,3,0,4,0,0,12"


def test_the_phrase_is_in_no_link_and_a_download_follows_it_at_once(course):
    page = course(step="worksheets", learn_secret="old phrase")
    expect(field(page, "Secret phrase")).to_have_value("old phrase")
    field(page, "Secret phrase").fill("blue whale")
    key = saved(page, "Key as a spreadsheet").decode("utf-8-sig")
    first = next(csv.DictReader(key.splitlines()))
    assert first["Sheet"] == "11910419"
    links = page.eval_on_selector_all("a", "links => links.map((link) => link.href)")
    assert not re.search("whale|phrase", json.dumps([page.url, links, key]))

    page.goto(first["Link"])
    field(page, "Your answer to question 9").fill(first["9. Larger fall"])
    page.keyboard.press("Enter")
    expect(page.get_by_text("Right.")).to_be_visible()
    assert not re.search("Show the working|log₂|Teachers", page.locator("body").inner_text())


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_a_sheet_with_russian_words_and_its_link_print_on_one_page(course, site, paper):
    page = course()
    page.route("http://localhost/**", lambda route: route.fulfill(path=site))
    choices = {"step": "worksheets", "learn_table": "yours", "learn_counts": RUSSIAN}
    page.goto(f"http://localhost/courses/lexical-semantics/week-3/index.html#{urlencode(choices)}")
    page.set_content(saved(page, "All sheets, to print").decode())
    expect(page.locator(".link").first).to_contain_text("=окрошечка&")
    assert len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages) == 30
