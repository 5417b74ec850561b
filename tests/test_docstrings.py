"""Every example in a docstring gives the output that it shows.

An example may use the name `embedlab` without importing it, and runs in an empty folder. In its
output, `...` stands for any text, and line breaks count as spaces.
"""

import ast
import doctest
from pathlib import Path

import pytest

import embedlab

PACKAGE = Path(embedlab.__file__).parent
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def docstrings(node, name):
    """The name, the line and the text of each docstring in a module, a class or a function."""
    if text := ast.get_docstring(node):
        yield name, node.body[0].lineno, text
    for child in node.body:
        if isinstance(child, ast.ClassDef | ast.FunctionDef):
            yield from docstrings(child, f"{name}.{child.name}")


def examples():
    """They are read from the source, since importing some of the app's modules would run them."""
    parser = doctest.DocTestParser()
    for path in sorted(PACKAGE.rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        if ">>> " not in source:
            continue
        module = ".".join(path.relative_to(PACKAGE).with_suffix("").parts)
        for name, line, text in docstrings(ast.parse(source), module):
            if ">>> " in text:
                yield parser.get_doctest(text, {"embedlab": embedlab}, name, str(path), line - 1)


@pytest.mark.parametrize("example", list(examples()), ids=lambda example: example.name)
def test_example(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = []
    outcome = doctest.DocTestRunner(verbose=False, optionflags=OPTIONS).run(
        example, out=report.append
    )
    if outcome.failed:
        pytest.fail("".join(report), pytrace=False)
