"""`embedlab cache`"""

import click

from embedlab.cli import options
from embedlab.cli.output import notify, print_json, progress_bar
from embedlab.cli.work import open_sets, read_text
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.evaluation.datasets.catalogue import default_sets
from embedlab.methods.dirichlet import LAMBDAS, Dirichlet
from embedlab.storage.store import AppStore, Store
from embedlab.tasks.budget import check_fit, duration
from embedlab.tasks.plan import FORECAST

TRAININGS_PER_LAMBDA = 8
"""What the pages show at one λ takes about as long as so many trainings."""

PAGES_SECONDS, MAPS_SECONDS = 20, 50
"""About what it takes to run the pages at every λ, and to lay out the maps, whatever the corpus."""


@click.group("cache", invoke_without_command=True)
@options.as_json
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Show, clear or fill the store of results."""
    if context.invoked_subcommand is None:
        _show(as_json)


@command.command()
def clear() -> None:
    """Delete every stored result. Uploads and downloads stay."""
    Store().clear()
    _show()


@command.command(cls=options.CorpusCommand)
@options.corpus
@click.option(
    "--maps/--no-maps", default=True, help="Whether to compute the Map page too. Default: yes."
)
def fill(source: Source, part: Slice, maps: bool) -> None:
    """Compute what the app's pages show for a corpus, at every λ."""
    _silence_streamlit()
    from embedlab.ui import fill as pages

    corpus = part.apply(read_text(source, Slice()))  # The app reads all of it, and then cuts.
    language = corpus.tokenizer.language
    if default_sets(language):
        open_sets((), language)  # The pages use only the ratings that have been downloaded.
    one_training = check_fit(corpus.frequencies, Dirichlet()).seconds
    seconds = one_training * TRAININGS_PER_LAMBDA * len(LAMBDAS) + PAGES_SECONDS
    if maps:
        seconds += MAPS_SECONDS
    notify(f"{FORECAST} {duration(seconds)}.")
    with progress_bar() as progress:
        pages.fill(source, part, maps, AppStore(), progress)
    _show()


def _silence_streamlit() -> None:
    """It would warn that the pages run without a server."""
    from streamlit import config, logger

    config.get_config_options()  # First, since reading its settings sets the level too.
    logger.set_log_level("error")


def _show(as_json: bool = False) -> None:
    store = Store()
    results, size = store.usage()
    if as_json:
        print_json({"folder": str(store.folder), "results": results, "bytes": size})
    else:
        click.echo(
            f"{store.folder}: {results:,} results, {size / 1e9:.2f} of {store.gigabytes:g} GB"
        )
