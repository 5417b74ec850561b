"""`embedlab thesaurus`"""

from pathlib import Path
from typing import Any

import click

from embedlab.analysis.neighbours.thesaurus import Thesaurus, ThesaurusPlan, check_file
from embedlab.api.words import thesaurus
from embedlab.cli import options
from embedlab.cli.output import print_json
from embedlab.cli.work import open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.methods.base import Method
from embedlab.storage.outputs import check_outputs

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("thesaurus", cls=options.CorpusCommand)
@options.corpus
@click.option("-o", "--output", type=FILE, required=True, help="The .csv or .xlsx file to write.")
@options.method
@click.option(
    "--headword-count",
    default=5,
    show_default=True,
    help="Take as headwords the words seen at least this often.",
)
@options.top(10, "How many neighbours to list for each headword.")
@click.option(
    "--resamples",
    default=10,
    show_default=True,
    help="How many times to resample the text. Each takes one more training.",
)
@options.as_json
@options.cite
def command(
    source: Source, part: Slice, output: Path, method: Method, as_json: bool, **sizes: Any
) -> Thesaurus:
    """Write a spreadsheet of every word's neighbours.

    Each neighbour comes with its support: how often it stays in the list when the text is
    resampled and the vectors are trained again.
    """
    check_file(output)
    check_outputs([output], options.input_files())
    selection = open_text(source, part)
    check_file(output, ThesaurusPlan(selection, method, **sizes).headwords * sizes["top"])
    with running() as how:
        found = thesaurus(selection, method, **sizes, **how)
    found.save(output)
    if as_json:
        print_json({"output": str(output), **found.to_json()})
    else:
        click.echo(f"{found.sentence}\nWrote {output}.")
    return found
