import ast
import re
from pathlib import Path

import pytest

import embedlab
from embedlab.analysis.pipeline import corpus_task
from embedlab.corpus.source import Source
from embedlab.errors import InputError
from embedlab.message import Flag, Message, with_flag
from embedlab.storage.store import Store
from embedlab.tasks.runner import run
from embedlab.ui.widgets.flags import CONTROLS, with_controls

PACKAGE = Path(embedlab.__file__).parent
FLAG_IN_A_SENTENCE = re.compile(r"(?:[a-z,] | \()(--[a-z][a-z-]*)")
NEVER_IN_THE_APP = ("cli/", "web/", "jobs/cluster.py")
WITHOUT_A_CONTROL = {"--data-dir", "--shared", "--decisions"}
"""They start the app, or their message is about a command's output file."""


@pytest.fixture(scope="module")
def nodes():
    """The syntax nodes of all modules whose messages can reach the app."""
    found = []
    for path in PACKAGE.rglob("*.py"):
        if not path.relative_to(PACKAGE).as_posix().startswith(NEVER_IN_THE_APP):
            found += ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return found


@pytest.fixture(scope="module")
def named_flags(nodes):
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    arguments = [
        argument.value
        for call in calls
        if getattr(call.func, "id", "") in ("Flag", "with_flag")
        for argument in call.args
        if isinstance(argument, ast.Constant)
    ]
    flags = {argument for argument in arguments if argument.startswith("--")}
    assert "--encoding" in flags
    return flags - WITHOUT_A_CONTROL


def test_no_message_spells_a_flag_as_plain_text(nodes):
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    strings = [
        node.value
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings
    ]
    sentences = [text for text in strings if not text.startswith("embedlab ")]
    plain = [
        text for text in sentences if set(FLAG_IN_A_SENTENCE.findall(text)) - WITHOUT_A_CONTROL
    ]
    assert not plain, "Write these with message.with_flag, or with Message and Flag."


def test_each_flag_that_a_message_names_has_a_control(named_flags):
    assert not named_flags - CONTROLS.keys(), "Name its control in ui/widgets/flags.py."
    files = (path for path in (PACKAGE / "ui").rglob("*.py") if path.name != "flags.py")
    code = "".join(path.read_text(encoding="utf-8") for path in files)
    assert not [flag for flag in named_flags if f'"{CONTROLS[flag][0]}"' not in code]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (with_flag("Pick", "--where", "year=1900"), "Pick (“Select documents” in the sidebar)."),
        (Message("Cut with ", Flag("--first", "1M"), "."), "Cut with “Slice” in the sidebar."),
        ("Near spellings: --first (--where).", "Near spellings: --first (--where)."),
    ],
)
def test_a_flag_goes_with_its_value_and_a_users_word_stays(message, shown):
    assert with_controls(message) == shown


def test_a_stored_corpus_names_controls_in_its_notices(tmp_path):
    table = tmp_path / "notes (--format).csv"
    table.write_text("id,text\n1,the boat left at dawn\n2,the boat came back\n", encoding="utf-8")
    task = corpus_task(Source((str(table),)))
    run([task], Store())
    shown = with_controls(Store().get(task.key, task.kind).notices[0])
    assert shown.startswith("notes (--format).csv")
    assert "(“Header rows” under “Reading the text” in the sidebar)" in shown


@pytest.mark.parametrize(
    ("name", "text", "options", "control"),
    [
        ("a.txt", "some words", {"column": "body"}, "Text column"),
        ("a.txt", "some words", {"header_rows": 1}, "Header rows"),
        ("a.srt", "some words", {}, "Format"),
        ("a.csv", "one,two\nthe boat left us,the tide came in\n", {}, "Text column"),
    ],
)
def test_a_refused_file_names_controls(tmp_path, name, text, options, control):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as refusal:
        embedlab.read_corpus(tmp_path / name, **options)
    shown = with_controls(str(refusal.value))
    assert f"“{control}”" in shown and "--" not in shown
