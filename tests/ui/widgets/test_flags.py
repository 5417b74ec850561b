import ast
import re
from pathlib import Path

import pytest

import embedlab
from embedlab.ui.widgets.flags import CONTROLS, with_controls

PACKAGE = Path(embedlab.__file__).parent
FLAG = re.compile(r"(?<![\w\]-])--[a-z][a-z-]*")

NEVER_IN_THE_APP = ("cli/", "jobs/cluster.py", "tasks/call.py")
COMMANDS = (
    "ui/widgets/flags.py",
    "ui/widgets/reproduce.py",
    "ui/neighbours/query.py",
    "web/page.py",
)
"""They write commands to copy, or CSS."""
STARTS_THE_APP = {"--data-dir", "--shared"}


def messages(path):
    """Its strings, less the docstrings and whole commands."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    skipped = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:  # An f-string comes before its parts.
        if isinstance(node, ast.JoinedStr):
            skipped.update(node.values)
            text = "".join(p.value if isinstance(p, ast.Constant) else "X" for p in node.values)
        elif isinstance(node, ast.Constant) and node not in skipped:
            text = str(node.value)
        else:
            continue
        if FLAG.search(text) and not re.match(r"embedlab \w+ ", text):
            yield f"({text})" if FLAG.fullmatch(text) else text


@pytest.fixture(scope="module")
def with_flags():
    names = (path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))
    shown = [name for name in names if not name.startswith(NEVER_IN_THE_APP + COMMANDS)]
    found = [text for name in shown for text in messages(PACKAGE / name)]
    assert any("(--encoding)" in text for text in found)
    return found


def test_no_message_reaches_the_app_with_a_flag(with_flags):
    left = [t for t in with_flags if set(FLAG.findall(with_controls(t))) - STARTS_THE_APP]
    assert not left, (
        "Name each flag's control in ui/widgets/flags.py, and put the flag in brackets."
    )


def test_the_controls_that_messages_name_exist(with_flags):
    files = (path for path in (PACKAGE / "ui").rglob("*.py") if path.name != "flags.py")
    code = "".join(path.read_text(encoding="utf-8") for path in files)
    flags = {flag for text in with_flags for flag in FLAG.findall(text)} & CONTROLS.keys()
    assert not [flag for flag in flags if f'"{CONTROLS[flag][0]}"' not in code]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Pick some (--where year=1900).", "Pick some (“Select documents” in the sidebar)."),
        ("Cut it with --first 1M, then wait.", "Cut it with “Slice” in the sidebar, then wait."),
        ("The word “a --column” is unknown.", "The word “a --column” is unknown."),
        ("Near spellings: --first, --where.", "Near spellings: --first, --where."),
    ],
)
def test_a_flag_goes_with_its_value_and_a_users_word_stays(message, shown):
    assert with_controls(message) == shown
