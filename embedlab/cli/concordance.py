"""`embedlab concordance`"""

from pathlib import Path
from typing import Any

import click
from rich.cells import cell_len

from embedlab.analysis.entries.concordance import ORDERS, WIDTH, Concordance
from embedlab.analysis.entries.occurrences import REACH
from embedlab.analysis.entries.table_files import check_table_name
from embedlab.api.entries import concordance
from embedlab.cli import options
from embedlab.cli.output import notify, print_json
from embedlab.cli.work import read_text
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.errors import InputError
from embedlab.message import Flag, Message
from embedlab.storage.outputs import check_outputs

CHARACTERS_A_TOKEN = 7
"""The room that each side of a printed line gets, for each token of the width."""


@click.command("concordance", cls=options.CorpusCommand)
@options.corpus
@click.option("--word", required=True, help="A word, or several words that stand in a row.")
@click.option(
    "--near", metavar="WORD", help="Keep only the lines that have this second word nearby."
)
@click.option(
    "--reach", type=int, help=f"How many tokens away the --near word may be.  [default: {REACH}]"
)
@click.option(
    "--width", default=WIDTH, show_default=True, help="How many tokens to show on each side."
)
@click.option(
    "--sort",
    type=options.choice(*ORDERS),
    default="text",
    show_default=True,
    help="Keep the order of the text, or sort by the words to the left or to the right.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a .csv or .xlsx file in place of printing the lines.",
)
@options.as_json
@options.cite
def command(
    source: Source,
    part: Slice,
    reach: int | None,
    output: Path | None,
    as_json: bool,
    **asked: Any,
) -> Concordance:
    """List every occurrence of a word in its context."""
    if reach is not None and asked["near"] is None:
        raise InputError(
            Message(Flag("--reach"), " needs a second word. Add ", Flag("--near"), ".")
        )
    if output:
        check_table_name(output)
        check_outputs([output], options.input_files())
    found = concordance(read_text(source, part), reach=REACH if reach is None else reach, **asked)
    notify(*found.notices)
    if output:
        found.save(output)
    if as_json:
        print_json(found.to_json())
        return found
    click.echo(found.sentence)
    if output:
        click.echo(f"Wrote {output}.")
    else:
        _print_lines(found)
    return found


def _print_lines(found: Concordance) -> None:
    """One at a time, so that `| head` need not wait for the lines of a common word."""
    room = CHARACTERS_A_TOKEN * found.width + 2
    for number in range(len(found)):
        [line] = found.lines(number, number + 1)
        left, right = line.before, line.after
        while cell_len(left) > room:
            left = "…" + left[2:]
        left = " " * (room - cell_len(left)) + left
        right += " " * (room - cell_len(right))
        click.echo(f"{left}{click.style(line.word, bold=True)}{right}  [{line.citation}]")
