import re
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from embedlab.cli import COMMANDS, main


def help_of(*words):
    return CliRunner().invoke(main, [*words, "--help"], terminal_width=78).output


def test_each_summary_is_the_first_line_of_its_help_and_fits_80_columns():
    listed = [line.split(None, 1) for line in help_of().partition("Commands:\n")[2].splitlines()]
    commands = {name: main.get_command(click.Context(main), name) for name in COMMANDS}
    assert listed == [[name, each.help.splitlines()[0]] for name, each in commands.items()]


def test_the_list_of_commands_imports_none_of_them():
    words = [sys.executable, "-X", "importtime", "-m", "embedlab", "--help"]
    assert "numpy" not in subprocess.run(words, capture_output=True, text=True, check=True).stderr


def test_train_runs_no_code_that_it_does_not_need(tmp_path):
    words = [sys.executable, "-X", "importtime", "-m", "embedlab", "train", "toy", "-o"]
    run = subprocess.run([*words, tmp_path / "toy.vec"], capture_output=True, text=True, check=True)
    assert "scipy.sparse" in run.stderr
    assert not re.search(r"numpy\.f2py\.|embedlab\.evaluation|pandas|plotly", run.stderr)


@pytest.mark.parametrize("words", [*COMMANDS, "cache fill"])
def test_a_command_explains_its_corpus_and_lists_the_reading_options_last(words):
    shown = help_of(*words.split())
    own, _, reading = shown.partition("Options for reading CORPUS:")
    takes_corpus = "CORPUS" in shown.splitlines()[0]
    assert ("CORPUS is one or more files" in own) == ("--encoding" in reading) == takes_corpus
    assert "--help" in own and "--encoding" not in own
    assert "CORPUS..." not in own.partition("Options:")[2]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_has_help(name):
    command = main.get_command(click.Context(main), name)
    assert all(each.help for each in command.params if isinstance(each, click.Option))
