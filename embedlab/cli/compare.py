"""`embedlab compare`"""

import hashlib
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from embedlab.analysis.budget import duration
from embedlab.analysis.comparison import Plan
from embedlab.analysis.comparison_tables import (
    LEGEND,
    TextTable,
    detail_tables,
    published_table,
    score_table,
    settings_table,
)
from embedlab.analysis.importing import VectorFile, importing
from embedlab.analysis.protocol import PAPER_METHODS, paper_sizes
from embedlab.analysis.published import SETS, Published, published_for
from embedlab.analysis.standings import Comparison, Row, Standings, leaders
from embedlab.cli import options
from embedlab.cli.output import notify, print_json, print_table, progress_bar, scores_json
from embedlab.cli.work import WORTH_ANNOUNCING, compute, open_sets, open_text
from embedlab.corpus.slices import Slice, parse_size
from embedlab.corpus.source import Source
from embedlab.errors import InputError
from embedlab.evaluation.catalogue import find_analogies
from embedlab.evaluation.scores import INTERVALS, Missing
from embedlab.methods import METHODS
from embedlab.methods.line_up import line_up
from embedlab.storage.atomic import atomic_write


@click.command("compare")
@options.corpus
@click.option(
    "--method",
    "names",
    metavar="M",
    multiple=True,
    help=f"Repeatable. Default: all of {', '.join(METHODS)}.",
)
@click.option("--sizes", metavar="1M,2M", help="Score the first so many tokens. Default: all.")
@click.option(
    "--protocol",
    type=options.choice("paper"),
    help="Follow the smoothing paper: its methods, its sizes, and λ from the end of the corpus.",
)
@options.settings
@options.pairs
@options.missing
@click.option("--analogies", metavar="SET", help="Also answer these: `google`, or a file.")
@click.option(
    "--vectors",
    "files",
    type=click.Path(exists=True, dir_okay=False),
    multiple=True,
    help="Vectors made elsewhere, to stand in the tables; repeatable.",
)
@click.option(
    "-o",
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a self-contained .html report.",
)
@options.scheduler
@options.as_json
def command(
    source: Source,
    part: Slice,
    names: tuple[str, ...],
    sizes: str | None,
    protocol: str | None,
    typed: dict[str, str],
    pair_names: tuple[str, ...],
    missing: Missing,
    analogies: str | None,
    files: tuple[str, ...],
    report: Path | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Rank the methods on the same text and pairs.

    A setting goes to every method that has it, or with --set pu.rho=0.1 to one.
    """
    methods, given = line_up(names or (PAPER_METHODS if protocol else tuple(METHODS)), typed)
    wanted = _sizes(sizes)
    if report:
        _check_report(report)
    text, corpus = open_text(source, part)
    with progress_bar() as progress:
        questions = find_analogies(analogies, progress) if analogies else None
    plan = Plan(
        text=text,
        total=len(corpus),
        methods=methods,
        sizes=wanted or (paper_sizes(len(corpus)) if protocol else (len(corpus),)),
        sets=open_sets(pair_names, corpus.tokenizer.language),
        missing=missing,
        analogies=questions,
        imported=tuple((path, importing(_identified(path))) for path in dict.fromkeys(files)),
        tuned=bool(protocol),
        given=given,
    )
    if not scheduler:
        plan.check_fit(corpus)
        if (seconds := plan.seconds(corpus)) >= WORTH_ANNOUNCING:
            notify(f"Unless it is stored already, this will take {duration(seconds)}.")
    del corpus

    comparison = plan.gather(compute(plan.tasks, scheduler))
    published = published_for(source.paths)
    notify(*comparison.notices, *(n for table in comparison.tables for n in table.notices))
    if as_json:
        _print_json(comparison, published)
    else:
        _print_tables(comparison, published)
    if report:
        from embedlab.charts.report import html_report

        label = ", ".join(Path(path).name for path in source.paths)
        label += "" if part == Slice() else f" ({part})"
        with atomic_write(report) as file:
            file.write(html_report(comparison, label, published).encode("utf-8", "replace"))
        notify(f"Wrote the report to {report}.")


def _sizes(text: str | None) -> tuple[int, ...]:
    if text is None:
        return ()
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    sizes = tuple(map(parse_size, pieces))
    # In 1,500,000 the commas would be taken to separate three sizes.
    if not sizes or min(sizes) < 2 or any(p.isdecimal() and len(p) == 3 for p in pieces[1:]):
        raise InputError(
            f"--sizes takes numbers of tokens with commas between them and none inside, such as "
            f"500k,1M,2M, not {text!r}."
        )
    return sizes


def _identified(path: str) -> VectorFile:
    with Path(path).open("rb") as file:
        return VectorFile(path, hashlib.file_digest(file, "sha256").hexdigest())


def _check_report(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report is a web page, so end “{path.name}” in .html.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: its folder is missing or read-only.")


def _print_json(comparison: Comparison, published: Published | None) -> None:
    result: dict[str, Any] = {
        "rows": [_row_json(row) for row in comparison.rows],
        "tables": [_table_json(table) for table in comparison.tables],
        "notices": comparison.notices,
    }
    if published:
        scores = {m: dict(zip(SETS, own, strict=False)) for m, own in published.scores.items()}
        result["published"] = {"source": published.label, "scores": scores}
    print_json(result)


def _row_json(row: Row) -> dict[str, Any]:
    answers = row.trial.analogies
    return {
        "method": row.method,
        "title": row.title,
        "tokens": row.tokens,
        "seconds": row.trial.seconds,
        **scores_json(row.scores),
        "settings": row.trial.settings,
        "lambda_from": row.lambda_from,
        **({"analogies": asdict(answers)} if answers else {}),
    }


def _table_json(table: Standings) -> dict[str, Any]:
    *sets, mean = (
        None if place is None else table.rows[place].title
        for place in leaders([row.scores for row in table.rows])
    )
    names = (score.name for score in table.rows[0].scores.sets)
    shared = zip(table.rows, table.shared, strict=False)
    return {
        "tokens": table.tokens,
        "verdict": table.verdict(),
        "notices": table.notices,
        "leader": mean,
        "set_leaders": dict(zip(names, sets, strict=True)),
        "shared_pairs": [{"title": row.title, **scores_json(scores)} for row, scores in shared],
    }


def _print_tables(comparison: Comparison, published: Published | None) -> None:
    for table in comparison.tables:
        for text_table in (score_table(table), *detail_tables(table)):
            _print(text_table)
        click.echo("\n".join([table.verdict(), *table.claims(), ""]))
    if published:
        _print(published_table(published))
    _print(settings_table(comparison))
    click.echo(f"{INTERVALS}\n{LEGEND}")


def _print(table: TextTable) -> None:
    click.echo(table.title)
    print_table(table.header, [list(map(str, row)) for row in table.rows])
    click.echo()
