"""The course as web pages. Its reading is reading.html, and its scripts begin at main.js."""

import base64
import json
import os
import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Any

from embedlab import __version__
from embedlab.analysis.lesson.plan import Lesson
from embedlab.checks import as_path
from embedlab.errors import InputError
from embedlab.storage.atomic import WriteError, atomic_write
from embedlab.web.smoothing_report import html_page

FOLDER = Path(__file__).parent
INDEX, REPORT = "index.html", "report.html"

_GENERATOR = '<meta name="generator" content="embedlab'
_RELATIVE_IMPORT = re.compile(r'(?<= from ")\.[^"]+(?=";$)', re.MULTILINE)


class Course(Lesson):
    """A course on PMI and smoothing, as a static site. `embedlab.course` returns it.

    Examples
    --------
    >>> corpus = embedlab.read_corpus("toy").first(12)
    >>> course = embedlab.course(corpus, pairs="MEN")
    >>> len(course.notices) > 0  # Twelve tokens are too few for some steps.
    True
    """

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write `index.html` and `report.html`, which need no server and no network.

        Parameters
        ----------
        folder : str or path
            It is made if it is missing. An earlier course in it is replaced.

        Examples
        --------
        >>> corpus = embedlab.read_corpus("toy").first(12)
        >>> course = embedlab.course(corpus, pairs="MEN")
        >>> course.save("course")
        """
        folder = as_path("folder", folder).expanduser()
        check_folder(folder)
        pages = {
            REPORT: html_page(self.study),
            INDEX: course_page(self.steps | {"report": {"address": REPORT}}),
        }
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WriteError.about(folder, error) from error
        for name, page in pages.items():
            with atomic_write(folder / name) as file:
                file.write(page.encode("utf-8", "replace"))


def check_folder(folder: Path) -> None:
    """Refuse a folder that cannot be written, or in which somebody's own page would be lost."""
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not existing.is_dir():
        raise InputError(f"Cannot write into {folder}: {existing} is a file. Name a folder.")
    if not os.access(existing, os.W_OK | os.X_OK):
        raise InputError(f"Cannot write into {folder}: it is read-only. Choose another folder.")
    for page in (folder / INDEX, folder / REPORT):
        if page.exists() and not (
            page.is_file() and _GENERATOR.encode() in page.read_bytes()[:999]
        ):
            raise InputError(
                f"{page} was not made by embedlab, and would be lost. Choose another folder."
            )


def course_page(data: dict[str, Any]) -> str:
    """The whole lesson in one page. `data` holds what each step on real text shows."""
    # With no < in it, no word of the text can end the script.
    packed = json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{_GENERATOR} {__version__}">
<title>Rare words, PMI and smoothing</title>
<link rel="icon" href="data:,">
<style>{(FOLDER / "course.css").read_text(encoding="utf-8")}</style>
</head><body>
<noscript>This course needs JavaScript.</noscript>
<template id="reading">{(FOLDER / "reading.html").read_text(encoding="utf-8")}</template>
<script id="data" type="application/json">{packed}</script>
<script type="importmap">{_import_map()}</script>
<script type="module">import "course/main.js";</script>
</body></html>
"""


@cache
def _import_map() -> str:
    """A page that is opened from a file may not load modules from files, so it holds them all."""
    names = sorted(path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*.js"))
    return json.dumps({"imports": {f"course/{name}": _module_address(name) for name in names}})


def _module_address(name: str) -> str:
    """A data: address has no folder, so its imports must name their modules as the map does."""

    def mapped(match: re.Match[str]) -> str:
        return posixpath.normpath(posixpath.join("course", posixpath.dirname(name), match[0]))

    source = _RELATIVE_IMPORT.sub(mapped, (FOLDER / name).read_text(encoding="utf-8"))
    named = f"{source}//# sourceURL=course/{name}\n"  # For the browser's debugger.
    return f"data:text/javascript;base64,{base64.b64encode(named.encode()).decode()}"
