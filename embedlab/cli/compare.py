"""`embedlab compare`"""

from pathlib import Path
from typing import Literal

import click

from embedlab.analysis.comparison.protocol import PAPER_METHODS, paper_sizes
from embedlab.analysis.comparison.published import Published, published_for
from embedlab.analysis.comparison.result import Comparison
from embedlab.analysis.comparison.tables import (
    LEGEND,
    TextTable,
    detail_tables,
    published_table,
    score_table,
    settings_table,
)
from embedlab.api.scoring import compare
from embedlab.cli import options
from embedlab.cli.output import notify, print_json, print_table
from embedlab.cli.work import open_sets, open_text, running
from embedlab.corpus.sizes import parse_size
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.errors import InputError
from embedlab.evaluation.datasets.catalogue import default_sets
from embedlab.evaluation.scores import INTERVALS, Missing
from embedlab.methods import METHODS
from embedlab.methods.line_up import line_up
from embedlab.storage.atomic import atomic_write
from embedlab.storage.outputs import check_outputs, check_page_name


@click.command("compare", cls=options.CorpusCommand)
@options.corpus
@click.option(
    "--method",
    "names",
    metavar="M",
    multiple=True,
    help=f"A method to compare; repeatable. Default: all of {', '.join(METHODS)}.",
)
@click.option(
    "--sizes",
    metavar="1M,2M",
    help="Compare on the first 1M tokens, on the first 2M, and so on. Default: the whole corpus.",
)
@click.option(
    "--protocol",
    type=options.choice("paper"),
    help="Follow the smoothing paper: its methods, its sizes, and λ from the end of the corpus.",
)
@options.settings
@options.pairs
@options.missing
@click.option(
    "--planted/--no-planted",
    default=True,
    help="Whether to test rare words too, which doubles the time. Default: yes.",
)
@click.option(
    "--analogies", metavar="SET", help="Also score word analogies: `google`, or a file of them."
)
@click.option(
    "--vectors",
    "files",
    type=click.Path(exists=True, dir_okay=False),
    multiple=True,
    help="A file of vectors made elsewhere, to score beside the methods; repeatable.",
)
@click.option(
    "-o",
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a self-contained .html report.",
)
@options.scheduler
@options.as_json
@options.cite
def command(
    source: Source,
    part: Slice,
    names: tuple[str, ...],
    sizes: str | None,
    protocol: Literal["paper"] | None,
    typed: dict[str, str],
    pair_names: tuple[str, ...],
    missing: Missing,
    planted: bool,
    analogies: str | None,
    files: tuple[str, ...],
    report: Path | None,
    scheduler: str | None,
    as_json: bool,
) -> Comparison:
    """Rank the methods on the same text.

    Each is scored on rare words, as by `probe`, and on human ratings, as by `evaluate`. A setting
    applies to every method that has it. To change one method only, write --set pu.rho=0.1.
    """
    methods, given = line_up(names or (PAPER_METHODS if protocol else tuple(METHODS)), typed)
    wanted = _sizes(sizes)
    if report:
        check_page_name(report)
        check_outputs([report], options.input_files())
    selection = open_text(source, part)
    rated = pair_names or default_sets(selection.language)
    sets = open_sets(pair_names, selection.language) if rated else None
    with running(scheduler) as how:
        comparison = compare(
            selection,
            methods,
            sizes=wanted or (paper_sizes(selection.tokens) if protocol else ()),
            pairs=sets,
            missing=missing,
            protocol=protocol,
            analogies=analogies,
            planted=planted,
            vectors=files,
            untuned=given,
            **how,
        )
    published = published_for(source.paths)
    notify(*comparison.notices)
    for table in comparison.tables:
        notify(*table.notices)
    if as_json:
        print_json(comparison.to_json() | ({"published": published.to_json()} if published else {}))
    else:
        _print_tables(comparison, published)
    if report:
        from embedlab.web.comparison_report import html_report

        label = ", ".join(Path(path).name for path in source.paths)
        label += "" if part == Slice() else f" ({part})"
        with atomic_write(report) as file:
            file.write(html_report(comparison, label, published).encode("utf-8", "replace"))
        notify(f"Wrote the report to {report}.")
    return comparison


def _sizes(text: str | None) -> tuple[int, ...]:
    if text is None:
        return ()
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    sizes = tuple(map(parse_size, pieces))
    # In 1,500,000 the commas would be taken to separate three sizes.
    has_thousands = any(piece.isdecimal() and len(piece) == 3 for piece in pieces[1:])
    if not sizes or min(sizes) < 2 or has_thousands:
        raise InputError(
            f"--sizes takes numbers of tokens with commas between them and none inside, such as "
            f"500k,1M,2M, not {text!r}."
        )
    return sizes


def _print_tables(comparison: Comparison, published: Published | None) -> None:
    for table in comparison.tables:
        for text_table in (score_table(table), *detail_tables(table)):
            _print(text_table)
        click.echo("\n".join([table.verdict(), *table.claims(), ""]))
    if published:
        _print(published_table(published))
    _print(settings_table(comparison))
    if comparison.about_planting:
        click.echo(comparison.about_planting)
    click.echo(f"{INTERVALS}\n{LEGEND}")


def _print(table: TextTable) -> None:
    click.echo(table.title)
    print_table(table.header, [list(map(str, row)) for row in table.rows])
    click.echo()
