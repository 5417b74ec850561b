"""The `embedlab` command. Each subcommand is the `command` of the module with its name."""

import atexit
import gc
import os
from importlib import import_module
from typing import Any

import click

from embedlab import __version__
from embedlab.cli.output import escape_what_cannot_be_printed
from embedlab.errors import EmbedlabError, refusal

COMMANDS = (
    "app",
    "stats",
    "train",
    "evaluate",
    "neighbours",
    "concordance",
    "entries",
    "explain",
    "thesaurus",
    "contrast",
    "probe",
    "sweep",
    "suggest",
    "compare",
    "diagnose",
    "map",
    "report",
    "course",
    "cache",
)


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
        return import_module(f"embedlab.cli.{name}").command if name in COMMANDS else None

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


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="embedlab")
def main() -> None:
    """Word embeddings from small corpora, and what smoothing does to them."""
    if not gc.isenabled():  # click has imported the subcommand by now: see `Commands.__call__`.
        gc.freeze()
        gc.enable()
