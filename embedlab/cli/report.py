"""`embedlab report`"""

from pathlib import Path

import click

from embedlab.api.pages import report
from embedlab.cli import options
from embedlab.cli.output import notify, print_json
from embedlab.cli.work import open_sets, open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.evaluation.datasets.catalogue import default_sets
from embedlab.evaluation.scores import Missing
from embedlab.methods.base import Method
from embedlab.storage.outputs import check_outputs, check_page_name
from embedlab.web.smoothing_report import SmoothingReport

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("report", cls=options.CorpusCommand)
@options.corpus
@click.option("-o", "--output", type=FILE, required=True, help="The .html file to write.")
@options.method
@click.option("--word", "words", multiple=True, help="A word to include in the page; repeatable.")
@click.option("--lines", is_flag=True, help="Quote up to three lines of the text for each word.")
@options.pairs
@options.missing
@options.as_json
@options.cite
def command(
    source: Source,
    part: Slice,
    output: Path,
    method: Method,
    words: tuple[str, ...],
    lines: bool,
    pair_names: tuple[str, ...],
    missing: Missing,
    as_json: bool,
) -> SmoothingReport:
    """Write a web page that shows what smoothing does.

    A reader can move λ in it and look up words. It is one file, and opens with no network.
    """
    check_page_name(output)
    check_outputs([output], options.input_files())
    selection = open_text(source, part)
    rated = pair_names or default_sets(selection.language)
    sets = open_sets(pair_names, selection.language) if rated else None
    with running() as how:
        made = report(
            selection, method, words=words, lines=lines, pairs=sets, missing=missing, **how
        )
    notify(*made.notices)
    made.save(output)
    if as_json:
        print_json({"output": str(output), **made.to_json()})
    else:
        click.echo(f"{made.sentence}\nWrote {output}, with {len(made.words):,} words to look up.")
    return made
