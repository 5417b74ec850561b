"""The site that `embedlab course` writes, and its reading."""

import json
import re

import pytest
from click.testing import CliRunner
from lxml import html

from embedlab.cli import main
from embedlab.web.course import FOLDER, course_page

READING = html.fromstring((FOLDER / "reading.html").read_text(encoding="utf-8"))
TINY = ["toy", "--first", "12", "--language", "fo"]


def run(*words):
    return CliRunner().invoke(main, ["course", *map(str, words)], catch_exceptions=False)


def test_the_command_writes_two_pages_and_may_replace_them(tmp_path):
    folder = tmp_path / "new" / "course"
    for _ in range(2):
        result = run(*TINY, "-o", folder, "--json")
        assert json.loads(result.stdout)["output"] == str(folder / "index.html")
    assert "The step “ratings” has its text but no example" in result.stderr
    assert sorted(path.name for path in folder.iterdir()) == ["index.html", "report.html"]
    page = html.parse(folder / "index.html")
    assert page.xpath("//@src | //@href") == ["data:,"]
    assert json.loads(page.findtext(".//script[@id='data']"))["report"] == {
        "address": "report.html"
    }


@pytest.mark.parametrize(
    ("folder", "said"), [(".", "would be lost"), ("index.html/a", "is a file")]
)
def test_somebodys_own_page_is_not_replaced(tmp_path, folder, said):
    (tmp_path / "index.html").write_text("My home page")
    result = run(*TINY, "-o", tmp_path / folder)
    assert result.exit_code and said in result.stderr
    assert (tmp_path / "index.html").read_text() == "My home page"


def test_no_word_of_the_text_can_end_the_script():
    data = {"real": {"words": ["</script><!--"]}}
    assert json.loads(html.fromstring(course_page(data)).findtext(".//script[@id='data']")) == data


def test_each_term_is_defined_once_and_is_in_the_glossary():
    defined = [" ".join(term.text.split()) for term in READING.iter("dfn")]
    glossary = [term.text for term in READING.iter("dt")]
    assert sorted(map(str.lower, defined)) == sorted(map(str.lower, glossary))


def test_no_step_uses_a_term_that_a_later_one_defines():
    earlier = ""
    for section in READING.iter("section"):
        for term in section.iter("dfn"):
            assert not re.search(rf"\b{term.text}s?\b", earlier), term.text
        earlier += " ".join(section.text_content().split())
