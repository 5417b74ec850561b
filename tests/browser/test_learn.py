"""The course inside the app. The course itself is tested in test_course.py."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import go_to


def course_in(page):
    return page.frame_locator("iframe[title='The course']")


@pytest.mark.smoke
def test_a_released_link_opens_and_the_apps_link_follows_the_course(shared, page):
    page.goto(f"{shared.url}/learn?step=4&learn_lambda=2&learn_secret=owl")
    course = course_in(page)
    expect(course.locator(".finding")).to_contain_text("goes from 2.25 to 0.56 bits")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    course.get_by_role("textbox", name="apricot with pinch").fill("3")
    page.wait_for_url(re.compile("learn_edited_apricot"))
    assert "owl" not in page.url

    course.get_by_role("link", name="Next").click()
    page.wait_for_url(re.compile("step=svd"))
    page.go_back()
    expect(course.get_by_role("heading", name="Smoothing with λ")).to_be_visible()
    course.get_by_role("link", name="Teachers").click()
    expect(course.get_by_role("textbox", name="Secret phrase")).to_have_value("owl")
    expect(course.get_by_role("link", name="/learn?step=sheet&learn_sheet=")).to_have_count(3)


def test_choices_survive_a_reload_and_another_page(shared, page):
    page.goto(f"{shared.url}/learn?corpus=toy&dim=4")
    course = course_in(page)
    course.get_by_text("type your own").click()
    course.get_by_role("textbox", name="Your sentences").fill("owls hunt mice\nmice fear owls")
    course.get_by_role("link", name="Next").click()
    page.wait_for_url(re.compile("step=probability"))
    go_to(page, "Corpus")
    go_to(page, "Learn")
    expect(course.get_by_role("textbox", name="owls with hunt")).to_have_value("1")
    page.reload()
    expect(course.get_by_role("textbox", name="owls with hunt")).to_have_value("1")


def test_the_steps_on_real_text_use_the_sidebars_corpus_and_the_apps_lambda(shared, page):
    page.goto(f"{shared.url}/learn?corpus=toy&dim=4&step=4d&lambda=0.1")
    course, sidebar = course_in(page), page.get_by_test_id("stSidebar")
    expect(course.locator(".finding")).to_contain_text("With λ = 0.1, smoothing adds")
    expect(sidebar).to_be_visible()
    assert "λ" not in sidebar.inner_text()
    course.get_by_role("slider").press("ArrowLeft")
    page.wait_for_url(re.compile(r"lambda=0\.01"))
    course.get_by_role("link", name="12.").click()
    expect(course.locator(".problem")).to_contain_text("too small for the planted-word test")


def test_the_last_page_is_the_live_report(shared, page):
    page.goto(f"{shared.url}/learn?corpus=toy&slice=first&tokens=12&dim=4&step=report")
    report = course_in(page).frame_locator("iframe")
    report.get_by_role("slider").press("End")
    expect(report.get_by_text("Strongest contexts, λ = 1", exact=True)).to_be_visible()
