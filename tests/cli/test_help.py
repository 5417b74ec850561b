import click
import pytest
from click.testing import CliRunner

from embedlab.cli import COMMANDS, main


def help_of(*words):
    return CliRunner().invoke(main, [*words, "--help"], terminal_width=78).output


def test_no_summary_is_cut_short_in_a_terminal_of_80_columns():
    assert "..." not in help_of().partition("Commands:")[2]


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
