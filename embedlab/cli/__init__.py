"""The `embedlab` command. Each subcommand is the `command` of the module with its name."""

import atexit
import gc
import os
import sys
from importlib import import_module
from importlib.util import LazyLoader, find_spec, module_from_spec
from typing import Any

import click

from embedlab import __version__
from embedlab.cli.output import escape_what_cannot_be_printed
from embedlab.errors import EmbedlabError, refusal

COMMANDS = {
    "app": "Open the app in a browser.",
    "stats": "Count a corpus's tokens, types and documents.",
    "train": "Make word vectors and save them.",
    "evaluate": "Score vectors against human ratings.",
    "neighbours": "List the words nearest to a word.",
    "concordance": "List every occurrence of a word in its context.",
    "entries": "Draft dictionary entries for some words.",
    "explain": "Show why two words are near each other.",
    "thesaurus": "Write a spreadsheet of every word's neighbours.",
    "contrast": "Find words that two groups of documents use differently.",
    "probe": "Test how well a method learns rare words.",
    "sweep": "Score many values of the smoothing λ, and recommend one.",
    "suggest": "Choose λ and other settings, with no human ratings.",
    "compare": "Rank the methods on the same text.",
    "diagnose": "Show how much rare words distort the vectors.",
    "map": "Print each word's place on the app's map.",
    "report": "Write a web page that shows what smoothing does.",
    "course": "Write a course on PMI and smoothing, as a web site.",
    "cache": "Show, clear or fill the store of results.",
}
"""The first line of each one's help stands here too, so that `embedlab --help` imports none."""


class Commands(click.Group):
    """Imports only the subcommand that runs, and turns expected failures into one message."""

    def __call__(self, *args: Any, **options: Any) -> Any:
        """Run as a program of its own, which is quicker with less garbage collection.

        The imports make hundreds of thousands of objects that stay in use to the end. So the
        collector waits until the subcommand is imported, and leaves those objects alone from then
        on. Nor does it search through everything once more at the exit.
        """
        # OpenBLAS's idle threads would otherwise spin for a tenth of a second, as soon as it loads.
        os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
        gc.disable()
        atexit.register(gc.freeze)
        return super().__call__(*args, **options)

    def main(self, *args: Any, **options: Any) -> Any:
        escape_what_cannot_be_printed()
        return super().main(*args, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.replace("neighbors", "neighbours")
        if name not in COMMANDS:
            return None
        # SciPy's sparse matrices fetch every name in NumPy, and never use these two.
        _import_on_first_use("numpy", "f2py")
        _import_on_first_use("numpy", "testing")
        return import_module(f"embedlab.cli.{name}").command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except EmbedlabError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # As after `| head`. click ends quietly.
        except (MemoryError, OSError) as error:
            raise click.ClickException(str(refusal(error))) from error
        except KeyboardInterrupt:
            click.echo("\nStopped. Finished steps are stored: run it again to resume.", err=True)
            ctx.exit(130)


def _import_on_first_use(package: str, name: str) -> None:
    """Put a module in its place, but run its code only when something in it is asked for."""
    if f"{package}.{name}" in sys.modules:
        return
    spec = find_spec(f"{package}.{name}")
    if spec and spec.loader:
        spec.loader = LazyLoader(spec.loader)
        module = sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(module)
        setattr(sys.modules[package], name, module)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="embedlab")
def main() -> None:
    """Word embeddings from small corpora, and what smoothing does to them."""
    if not gc.isenabled():  # click has imported the subcommand by now: see `Commands.__call__`.
        gc.freeze()
        gc.enable()
