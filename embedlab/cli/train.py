"""`embedlab train`"""

from pathlib import Path

import click

from embedlab.analysis.pipeline import counts_task
from embedlab.api.training import train
from embedlab.cli import options
from embedlab.cli.output import notify, print_json
from embedlab.cli.work import open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.errors import InputError
from embedlab.methods.base import Method
from embedlab.methods.families.factorised import SvdMethod
from embedlab.storage.outputs import check_outputs
from embedlab.tasks.runner import result_of
from embedlab.vectors.formats import check_suffix
from embedlab.vectors.formats.exports import PROJECTOR_FILES, save_matrix, save_projector
from embedlab.vectors.vectors import Vectors

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, writable=True, path_type=Path)


@click.command("train", cls=options.CorpusCommand)
@options.corpus
@click.option("-o", "--output", type=FILE, required=True, help="A .vec, .bin or .embedlab file.")
@options.method
@click.option("--projector", type=FOLDER, help="Also write the Embedding Projector's files here.")
@click.option("--counts", type=FILE, help="Also write the counts, as a SciPy .npz file.")
@click.option("--ppmi", type=FILE, help="Also write the PPMI matrix, as a SciPy .npz file.")
@options.as_json
@options.cite
def command(
    source: Source,
    part: Slice,
    output: Path,
    method: Method,
    projector: Path | None,
    counts: Path | None,
    ppmi: Path | None,
    as_json: bool,
) -> Vectors:
    """Make word vectors and save them."""
    check_suffix(output)
    in_folder = [projector / name for name in PROJECTOR_FILES] if projector else []
    check_outputs([output, *filter(None, (counts, ppmi)), *in_folder], options.input_files())
    if (counts or ppmi) and not isinstance(method, SvdMethod):
        raise InputError(f"--counts and --ppmi go with the SVD methods, not with {method.name}.")
    selection = open_text(source, part)
    with running() as how:
        vectors = train(selection, method, **how)
    notify(*vectors.notices)
    vectors.save(output)
    if projector:
        save_projector(vectors, projector)
    if isinstance(method, SvdMethod) and (counts or ppmi):
        with running() as how:
            table = result_of(counts_task(selection.text, method), **how)
        if counts:
            save_matrix(table.matrix, table.words, counts)
        if ppmi:
            save_matrix(method.weigh(table), table.words, ppmi)

    words = int(vectors.usable.sum())
    if words < len(vectors):
        notify(f"{len(vectors) - words:,} words have no usable contexts, and so no vector.")
    if as_json:
        print_json(
            {
                "output": str(output),
                "words": words,
                "dim": vectors.dim,
                "settings": vectors.settings,
            }
        )
    else:
        click.echo(f"Wrote {words:,} vectors of {vectors.dim} dimensions to {output}.")
    return vectors
