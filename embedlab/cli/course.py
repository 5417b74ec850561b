"""`embedlab course`"""

from pathlib import Path

import click

from embedlab.api.pages import course
from embedlab.cli import options
from embedlab.cli.output import notify, print_json
from embedlab.cli.work import open_sets, open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.evaluation.datasets.catalogue import default_sets
from embedlab.web.course import INDEX, check_folder

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("course", cls=options.CorpusCommand)
@options.corpus_or_sample
@click.option("-o", "--output", type=FOLDER, required=True, help="The folder to write it into.")
@options.pairs
@options.as_json
def command(
    source: Source, part: Slice, output: Path, pair_names: tuple[str, ...], as_json: bool
) -> None:
    """Write a course on PMI and smoothing, as a web site.

    PMI is pointwise mutual information. The course opens with no server and no network. Its steps
    on real text use CORPUS, by default the Wikipedia sample.
    """
    check_folder(output.expanduser())
    selection = open_text(source, part)
    rated = pair_names or default_sets(selection.language)
    sets = open_sets(pair_names, selection.language) if rated else None
    with running() as how:
        made = course(selection, pairs=sets, **how)
    notify(*made.notices)
    made.save(output)
    if as_json:
        print_json({"output": str(output / INDEX), **made.to_json()})
    else:
        click.echo(f"Wrote the course. Open {output / INDEX}, or put the folder on a web host.")
