"""λ follows the hand: what the page shows while the slider is held, and when it rests."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import embedlab
from benchmarks.browser import at_rest, drag_lambda, until_all_steps
from embedlab.methods.dirichlet import LAMBDA_RULE, LAMBDAS
from embedlab.web.live import script, tables

LINK = "slice=first&tokens=4k&dim=20&word=state"
MAP = "document.querySelector('.st-key-map-1 .live').map"


def hold(page, step):
    """Move the slider as a drag does, and do not let go."""
    page.get_by_role("slider", name="Smoothing λ").evaluate(
        "(input, step) => { input.value = step; input.dispatchEvent(new Event('input')); }", step
    )


def opened(page, url):
    page.goto(url)
    at_rest(page, 250)
    until_all_steps(page)
    assert page.get_by_role("slider").count() == 1


def touches(point, box):
    (x, y), (left, top, right, bottom) = point, box
    return left - 6 < x < right + 6 and top - 6 < y < bottom + 6


def small_corpus():
    return embedlab.read_corpus("sample", stop_after=4000).first(4000)


def test_the_table_and_the_mark_follow_with_no_word_to_the_server(server, page):
    opened(page, f"{server.url}/?{LINK}")
    mark = page.locator(".st-key-mean-curve .shapelayer path").first
    hold(page, 30)
    sweep = embedlab.sweep(small_corpus(), embedlab.Dirichlet(dim=20))
    table = page.locator(".st-key-spearman")
    assert table.locator("caption").inner_text() == "Test sets at λ ≈ 0.014 (preview)"
    assert table.locator("td").all_inner_texts()[-5] == f"{sweep.at(LAMBDAS[30]).main.value:z.3f}"
    point = page.locator(".st-key-mean-curve .point").nth(30).bounding_box()
    assert point["x"] < mark.bounding_box()["x"] + 5 < point["x"] + point["width"] + 10
    expect(page.get_by_text("dimensions = 20 · λ = 0.0001")).to_be_hidden()
    assert "lambda" not in page.url

    drag_lambda(page, 33)  # This hand lets go, and then the server does hear of it.
    expect(page.get_by_text(f"dimensions = 20 · {LAMBDA_RULE.spell(LAMBDAS[33])}")).to_be_visible()


def test_rare_words_follows_the_hand_and_its_download_agrees(server, page):
    page.goto(f"{server.url}/rare_words?slice=first&tokens=30k&dim=8&word=state")
    until_all_steps(page)
    slider = page.get_by_role("slider", name="Smoothing λ")
    top = slider.bounding_box()["y"]
    corpus = embedlab.read_corpus("sample", stop_after=30_000).first(30_000)
    method = embedlab.Dirichlet(dim=8, smoothing=LAMBDAS[30])
    preview = embedlab.sweep(corpus, embedlab.Dirichlet(dim=8), measure="planted").at(LAMBDAS[30])
    bands = embedlab.diagnose(corpus, method)["bands"]

    hold(page, 30)
    shares = page.locator(".st-key-found .track:last-child .value")
    assert shares.all_inner_texts()[:4] == [f"{group.found:.0%}" for group in preview.by_count]
    headline = page.locator(".finding").inner_text()
    assert "With λ ≈ 0.014" in headline and f"{preview.found:.0%}" in headline
    means = page.locator(".st-key-mean-pmi .track:last-child .value").all_inner_texts()
    assert means == [f"{mean:.1f}" for mean in bands["Mean PMI"]]
    assert page.locator(".st-key-case-5 dt").last.inner_text().startswith("λ ≈ 0.014 (preview): ")
    assert page.locator(".st-key-contexts-dirichlet caption").inner_text() == "λ ≈ 0.014"
    hold(page, 0)  # Its sentence is a line shorter.
    assert slider.bounding_box()["y"] == top and "lambda" not in page.url

    drag_lambda(page, 30)
    page.wait_for_url(lambda url: "lambda=0.0139" in url)
    at_rest(page)
    with page.expect_download() as download:
        page.locator(".st-key-download-planted-words button:visible").click()
    table = pd.read_csv(download.value.path()).set_index("Vectors").loc["λ ≈ 0.014"]
    assert table["Found"].iloc[4] == pytest.approx(embedlab.probe(corpus, method).found)
    expected = [f"{found:.0%}" for found in table["Found"][:5]]
    expect(shares).to_have_text(expected)
    page.reload()
    expect(shares).to_have_text(expected)


def test_keys_move_the_neighbours_and_the_link_follows_when_they_rest(server, page):
    opened(page, f"{server.url}/neighbours?{LINK}")
    page.emulate_media(reduced_motion="no-preference")  # So that the rows slide.
    page.get_by_role("slider").focus()
    for _ in range(15):
        page.keyboard.press("ArrowRight")
    assert page.locator(".st-key-neighbours caption").inner_text().startswith("λ ≈ 0.014")
    page.wait_for_url(lambda url: "lambda=0.0139" in url)
    at_rest(page)
    vectors = embedlab.train(small_corpus(), embedlab.Dirichlet(dim=20, smoothing=LAMBDAS[30]))
    expected = [near.word for near in vectors.neighbours("state", min_count=5)]
    expect(page.locator(".st-key-neighbours td button")).to_have_text(expected)
    expect(page.get_by_role("slider")).to_be_focused()

    unsmoothed = page.locator(".st-key-neighbours-before td button").all_inner_texts()
    dropped = next(word for word in unsmoothed if word not in expected)
    page.locator(".st-key-neighbours-before").get_by_role(
        "button", name=dropped, exact=True
    ).click()
    expect(page.get_by_text(f"“state” and “{dropped}” have a cosine")).to_be_visible()

    at_rest(page)  # A step that is not computed says so, and shows no numbers.
    page.evaluate(
        "() => { document.querySelector('.st-key-neighbours .live').data.steps[40] = null }"
    )
    hold(page, 40)
    expect(page.locator(".st-key-neighbours caption")).to_have_text("λ ≈ 0.4 is not computed yet.")
    expect(page.locator(".st-key-neighbours td").first).to_be_hidden()


def test_the_map_glides_keeps_its_zoom_and_lassoes_its_marks(server, page):
    opened(page, f"{server.url}/map?{LINK}&lasso=true")
    hold(page, 25)
    expect(page.locator(".map-head b")).to_contain_text(
        "between the maps of λ = 0.001 and λ = 0.01"
    )
    page.wait_for_function(
        f"""() => {{ const [a, b] = [22, 29].map(n => {MAP}.data.layouts.find(l => l.step === n));
        return Math.abs({MAP}.points[0] - (4 * a.points[0] + 3 * b.points[0]) / 7) < 1e-6; }}"""
    )
    page.get_by_role("button", name="Zoom in").click()
    page.get_by_role("slider").dispatch_event("change")
    expect(page.locator(".map-head b")).to_have_text("λ ≈ 0.003")
    at_rest(page)
    assert page.evaluate(f"{MAP}.zoom.scale") == 2
    page.get_by_role("button", name="Show the whole map").click()

    page.locator("canvas").scroll_into_view_if_needed()
    box = page.locator("canvas").bounding_box()
    corners = [(2, 30), (box["width"] - 2, 120), (box["width"] - 2, 555), (2, 555)]
    marked = page.evaluate(f"{MAP}.spots.slice(0, 11).filter(s => s.at[1] > 120).map(s => s.word)")
    page.mouse.move(box["x"] + 2, box["y"] + 30)
    page.mouse.down()
    for x, y in corners:
        page.mouse.move(box["x"] + x, box["y"] + y)
    page.mouse.up()
    expect(page.get_by_text("words in the lasso")).to_be_visible()
    with page.expect_download() as download:
        page.locator(".st-key-download-lasso button:visible").click()
    listed = download.value.path().read_text(encoding="utf-8")
    assert marked and all(f"\n{word}," in listed for word in marked)
    count = page.get_by_text("words in the lasso").inner_text()
    page.reload()
    expect(page.get_by_text("words in the lasso")).to_have_text(count)
    page.get_by_text("Lasso", exact=True).click()
    expect(page.get_by_text("words in the lasso")).to_have_count(0)


def test_on_a_phone_a_tap_marks_that_word_and_no_label_touches_another(server, browser):
    size = {"width": 390, "height": 800}
    phone = browser.new_context(viewport=size, has_touch=True, is_mobile=True, color_scheme="dark")
    page = phone.new_page()
    page.emulate_media(reduced_motion="reduce")  # The points are then in place after one frame.
    page.goto(f"{server.url}/map?{LINK}")
    for place in (40, 400):
        at_rest(page, 250)
        page.evaluate("new Promise(requestAnimationFrame)")
        spots = page.evaluate(f"{MAP}.spots")[place:]
        boxes = [label["box"] for label in page.evaluate(f"{MAP}.labels")]
        spot = next(spot for spot in spots if not any(touches(spot["at"], box) for box in boxes))
        word, (x, y) = spot["word"], spot["at"]
        page.locator("canvas").tap(position={"x": x, "y": y})
        tapped = page.evaluate(
            f"{MAP}.spots.filter(s => Math.hypot(s.at[0] - {x}, s.at[1] - {y}) < 2)"
        )
        assert word in [spot["word"] for spot in tapped]
        names = "|".join(spot["word"] for spot in tapped)
        expect(page.locator(".st-key-map-1 .small")).to_have_text(re.compile(f"^“({names})” is"))

    before = page.evaluate(f"{MAP}.labels")
    for n, (left, top, right, bottom) in enumerate(label["box"] for label in before):
        assert left >= 0 and right <= 390
        others = (label["box"] for label in before[:n])
        assert not any(left < c and a < right and top < d and b < bottom for a, b, c, d in others)
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").tap()
    assert {each["text"] for each in page.evaluate(f"{MAP}.labels")} - {e["text"] for e in before}
    phone.close()


@pytest.mark.slow
def test_a_move_by_key_survives_a_quick_change_of_page(server, page):
    opened(page, f"{server.url}/?{LINK}")
    page.get_by_role("slider").focus()
    # In one go, so that the click comes long before the key's move would be sent.
    page.get_by_role("slider").evaluate(
        """input => {
            input.dispatchEvent(new KeyboardEvent("keydown"));
            input.value = 22;
            for (const type of ["input", "change"]) input.dispatchEvent(new Event(type));
            [...document.links].find(link => link.textContent.includes("Rare words")).click();
        }"""
    )
    page.wait_for_url(lambda url: "/rare_words" in url and "lambda=0.001" in url)


@pytest.mark.slow
def test_a_table_that_is_drawn_before_the_slider_does_not_show_lambda_zero(page):
    steps = [{"caption": label, "header": ["λ"], "rows": [[label]]} for label in tables.LABELS]
    page.set_content('<div id="slider"></div><div id="table"></div>')
    page.add_script_tag(content=script("core", "slider", "lists"))
    draw = "([part, data]) => window[part](document.getElementById(part), data)"
    page.evaluate(draw, ["table", tables.table(steps, [0]).data])
    assert page.locator("td").count() == 0
    page.evaluate(draw, ["slider", tables.slider(0.001).data])
    assert page.locator("td").all_inner_texts() == ["λ = 0.001"]
