"""What commands print: results on stdout; progress and notices on stderr."""

import io
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from embedlab.progress import Progress, silent

if TYPE_CHECKING:
    import pandas as pd


def escape_what_cannot_be_printed() -> None:
    """On Windows a pipe has a code page with no λ or ħ. Python does the same for stderr."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def notify(*notices: str) -> None:
    """Print each notice once, however many results carry it."""
    told = click.get_current_context().meta.setdefault("notices", set())
    for notice in notices:
        if notice not in told:
            told.add(notice)
            click.echo(f"Note: {notice}", err=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A callback that draws a bar in a terminal, and does nothing when stderr goes elsewhere."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        line = bar.add_task("Starting", total=1)

        def update(stage: str, done: float) -> None:
            # rich stops the clock of a finished bar, but another stage may follow.
            bar.update(line, description=stage, completed=min(done, 0.999))

        yield update


def print_json(result: dict[str, Any]) -> None:
    click.echo(json.dumps(result, ensure_ascii=False, allow_nan=False).encode("utf-8", "replace"))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for column, title in enumerate(header):
        numeric = any(isinstance(row[column], int | float) for row in rows)
        table.add_column(title, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_cell, row))
    width = None if sys.stdout.isatty() else 1000
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "–" if value is None else str(value)


def print_frame(frame: "pd.DataFrame") -> None:
    cells = frame.astype(object).where(frame.notna(), None)
    print_table(list(frame.columns), cells.to_dict("split")["data"])
    click.echo()
