"""How Sphinx builds the manual as a site: run `make manual`.

The pages are plain Markdown, with no directives, so that they read well in a repository too.
What only the site needs is added here as they are read: the menu and the two generated references.
"""

import inspect
import re
from collections.abc import Callable
from typing import Any

from sphinx.application import Sphinx

import embedlab
from embedlab.analysis.cooccurrences import Cooccurrences
from embedlab.cli import COMMANDS
from embedlab.methods.base import Method
from embedlab.result import Result

project = "embedlab"
release = embedlab.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx_click"]

html_theme = "furo"
html_title = "embedlab"
html_copy_source = False
html_show_copyright = False
myst_heading_anchors = 3
smartquotes = False  # It would turn the two hyphens of a flag into a dash.

default_role = "literal"  # Docstrings put code between single backticks.
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # The docstrings give the types in words.
napoleon_use_ivar = True
napoleon_use_param = False  # It would try to link each word of a type.
napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"


def menu(index: str) -> str:
    """A part of the menu for each section of the first page, with the pages that its list names."""
    parts = []
    for section in index.split("\n## ")[1:]:
        caption = section.splitlines()[0]
        pages = re.findall(r"^- \[.*?\]\((\S+)\.md\)", section, re.MULTILINE)
        parts.append("\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```"]))
    return "\n\n".join(parts)


def section(title: str, directives: list[str]) -> str:
    """A heading above directives in reStructuredText, which is what autodoc reads."""
    return "\n\n".join([f"## {title}", "```{eval-rst}", *directives, "```\n"])


def python_reference() -> str:
    """The docstring of every public name, and of the results that the functions return."""
    public = {name: getattr(embedlab, name) for name in embedlab.__all__}
    functions, methods, classes = [], [], []
    results = {Result}
    for name, item in public.items():
        if inspect.isfunction(item):
            functions.append(f".. autofunction:: embedlab.{name}")
            results.add(result_type(item))
        elif issubclass(item, Method):
            methods.append(f".. autoclass:: embedlab.{name}")
        else:
            classes.append(f".. autoclass:: embedlab.{name}\n   :members:")
    described = [
        f".. autoclass:: {kind.__module__}::{kind.__name__}()\n   :members:"
        for kind in sorted(results, key=lambda kind: (kind is not Result, kind.__name__))
        if kind.__module__.startswith("embedlab.") and kind not in public.values()
    ]
    parts = {"Functions": functions, "Methods": methods, "Classes": classes, "Results": described}
    return "\n".join(section(title, directives) for title, directives in parts.items())


def result_type(function: Callable) -> type:
    kind = inspect.signature(function).return_annotation
    if isinstance(kind, str):  # `count` imports its result's class only when it is called.
        return eval(kind, function.__globals__ | {"Cooccurrences": Cooccurrences})
    return kind


def command_reference() -> str:
    """The help of every command."""
    directives = [
        f".. click:: embedlab.cli.{name}:command\n   :prog: embedlab {name}\n   :nested: full"
        for name in COMMANDS
    ]
    return "\n".join(f"```{{eval-rst}}\n{directive}\n```\n" for directive in directives)


def complete_page(app: Sphinx, name: str, source: list[str]) -> None:
    if name == "index":
        source[0] += "\n" + menu(source[0])
    elif name == "python":
        source[0] += "\n" + python_reference()
    elif name == "commands":
        source[0] += "\n" + command_reference()


def use_dashes(app: Sphinx, kind: str, name: str, item: object, _: Any, lines: list[str]) -> None:
    """napoleon puts two hyphens before a parameter's description."""
    lines[:] = [line.replace(" -- ", " – ") for line in lines]


def setup(app: Sphinx) -> None:
    app.connect("source-read", complete_page)
    app.connect("autodoc-process-docstring", use_dashes, priority=600)  # After napoleon.
