"""The manual's examples work, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys

import click
import openpyxl
import pytest
from click.testing import CliRunner

import embedlab
from embedlab.cli import COMMANDS, main
from embedlab.resources import ROOT, SAMPLE_DATA

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TOO_LARGE = re.compile(r"(?<![\w-])(app|sample|enwik9|wikipedia:|wiki\S*\.txt|maltese\S*\.txt)")
"""Commands that serve, download or take minutes are parsed but not run."""


def blocks(page, languages):
    return re.findall(
        rf"^```(?:{languages})\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S
    )


def having(languages):
    pages = [page for page in PAGES if "embedlab" in "".join(blocks(page, languages))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def readers_files(tmp_path, monkeypatch):
    """Stand-ins for the files that the examples suppose their reader to have."""
    monkeypatch.chdir(tmp_path)
    for folder in ("reports", "handouts"):
        (tmp_path / folder).mkdir()
    for name in ("corpus.txt", "my.txt", "reports/a.txt"):
        shutil.copy(SAMPLE_DATA / "toy.txt", tmp_path / name)
    book = openpyxl.Workbook()
    for row in (["Id", "Answer"], [1, "il-ħobż u l-ilma"]):
        book.active.append(row)
    book.save(tmp_path / "survey.xlsx")


@having("python")
def test_python_examples_run(page, readers_files):
    exec("".join(blocks(page, "python")), {})


def parse(command, words):
    context = command.make_context("embedlab", list(words))
    if isinstance(command, click.Group) and words and not words[0].startswith("-"):
        parse(command.get_command(context, words[0]), words[1:])


@having("sh|bash")
def test_commands_run(page, readers_files):
    for line in "".join(blocks(page, "sh|bash")).replace("\\\n", "").splitlines():
        if line.startswith("embedlab "):
            words = shlex.split(line, comments=True)[1:]
            parse(main, words)
            if not TOO_LARGE.search(" ".join(words)):
                result = CliRunner().invoke(main, words, catch_exceptions=False)
                assert result.exit_code == 0, f"{line}\n{result.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_promise_lists_every_public_name_and_command():
    promise = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert {*embedlab.__all__, *COMMANDS} <= set(re.findall(r"`(\w+)", promise))


@pytest.mark.slow
def test_the_site_has_the_whole_reference_and_needs_no_other_host(tmp_path):
    subprocess.run([sys.executable, "-m", "sphinx", "--quiet", ROOT / "docs", tmp_path], check=True)
    pages = {page.stem: page.read_text(encoding="utf-8") for page in tmp_path.glob("*.html")}
    for name in embedlab.__all__:
        assert f'id="embedlab.{name}"' in pages["python"]
    for name in COMMANDS:
        assert f'id="embedlab-{name}"' in pages["commands"]
    for name, html in pages.items():
        assert not re.search(r'<(script|link|img)[^>]* (src|href)="(https?:)?//', html), name
    for style in tmp_path.rglob("*.css"):
        assert not re.search(r"url\(.?(https?:)?//", style.read_text(encoding="utf-8")), style
