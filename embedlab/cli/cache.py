"""`embedlab cache`"""

import click

from embedlab.analysis.page_tasks import page_tasks
from embedlab.analysis.pipeline import Selection, corpus_task, slice_task
from embedlab.cli import options
from embedlab.cli.output import notify, print_json, progress_bar
from embedlab.cli.work import open_sets, read_text
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.evaluation.datasets.catalogue import default_sets
from embedlab.methods.dirichlet import LAMBDAS, Dirichlet
from embedlab.storage.store import Store
from embedlab.tasks.budget import check_fit, duration
from embedlab.tasks.plan import FORECAST
from embedlab.tasks.runner import run


@click.group("cache", invoke_without_command=True)
@options.as_json
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Show the store of results; or clear it, or fill it before a class."""
    if context.invoked_subcommand is None:
        _show(as_json)


@command.command()
def clear() -> None:
    """Delete every stored result. Uploads and downloads stay."""
    Store().clear()
    _show()


@command.command()
@options.corpus
@click.option("--maps/--no-maps", default=True, help="The maps take about half of the time.")
def fill(source: Source, part: Slice, maps: bool) -> None:
    """Compute what the app's pages show for a corpus, at every λ."""
    corpus = part.apply(read_text(source, Slice()))  # The app reads all of it, and then cuts.
    selection = Selection.of(corpus, slice_task(corpus_task(source), part))
    sets = open_sets((), selection.language) if default_sets(selection.language) else ()
    seconds = check_fit(selection.frequencies, Dirichlet()).seconds * 3 * len(LAMBDAS)
    notify(f"{FORECAST} {duration(seconds)}.")
    store = Store()
    with progress_bar() as progress:
        for n, smoothing in enumerate(LAMBDAS):  # One at a time, so that memory stays level.
            progress(f"λ = {smoothing:.3g}", n / len(LAMBDAS))
            run(page_tasks(selection, smoothing, sets, maps), store)
    _show()


def _show(as_json: bool = False) -> None:
    store = Store()
    results, size = store.usage()
    if as_json:
        print_json({"folder": str(store.folder), "results": results, "bytes": size})
    else:
        click.echo(
            f"{store.folder}: {results:,} results, {size / 1e9:.2f} of {store.gigabytes:g} GB"
        )
