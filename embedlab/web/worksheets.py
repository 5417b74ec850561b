"""Worksheets and their key, as pages to print. They hold no script, and fetch nothing."""

from collections.abc import Mapping
from html import escape

import pandas as pd

from embedlab.analysis.lesson.table import CountTable, count_text
from embedlab.analysis.lesson.worksheet import INSTRUCTIONS, Worksheet

Class = Mapping[str, Worksheet]
"""The students' sheets in order, each under its link."""

STYLE = """
.sheet { overflow-wrap: anywhere; max-width: 46rem; }
.sheet table { border-collapse: collapse; margin: 0.6rem 0; font-variant-numeric: tabular-nums; }
.sheet th, .sheet td { border: 1px solid #8888; padding: 0.2rem 0.6rem; text-align: right; }
.sheet li { margin-bottom: 0.5rem; }
"""
_PRINT = """
@page { margin: 15mm; }
:root { color-scheme: light; }
body { font: 11pt/1.35 system-ui, sans-serif; max-width: 46rem; margin: auto; padding: 0 1rem; }
h1, h2 { font-size: 1.25rem; margin: 1rem 0 0.5rem; }
.link { font-size: 0.8rem; }
.blank li { margin-bottom: 2.3rem; }
.blank + .blank { break-before: page; }
.key { break-inside: avoid; }
.key li { margin-bottom: 0.1rem; }
@media screen { .sheet + .sheet { border-top: 1px dashed #888; } }
"""


def questions(sheet: Worksheet) -> str:
    """All that a student sees, on screen or on paper."""
    items = "".join(f"<li>{escape(exercise.text)}</li>" for exercise in sheet.exercises)
    return f"<p>{INSTRUCTIONS}</p>{_counts(sheet.table)}<ol>{items}</ol>"


def sheets_page(sheets: Class) -> str:
    """One sheet a page, with room for the working."""
    return _page(
        "Worksheets on PMI and smoothing",
        "".join(
            f'<section class="sheet blank"><h1>PMI and smoothing: sheet {sheet.seed}</h1>'
            f"<p>Name: {'_' * 30}</p>{questions(sheet)}{_link(link)}</section>"
            for link, sheet in sheets.items()
        ),
    )


def key_page(sheets: Class) -> str:
    """Each answer with its working, to mark by."""
    parts = ["<h1>PMI and smoothing: the key</h1>"]
    for link, sheet in sheets.items():
        items = "".join(
            f"<li>{escape(each.topic)}: <b>{escape(each.answer)}</b> · {escape(each.working)}</li>"
            for each in sheet.exercises
        )
        parts.append(
            f'<section class="sheet key"><h2>Sheet {sheet.seed}, with λ = {sheet.smoothing:g}</h2>'
            f"{_counts(sheet.table)}<ol>{items}</ol>{_link(link)}</section>"
        )
    return _page("The key to the worksheets", "".join(parts))


def links_frame(sheets: Class) -> pd.DataFrame:
    seeds = [sheet.seed for sheet in sheets.values()]
    return pd.DataFrame({"Student": range(1, len(seeds) + 1), "Sheet": seeds, "Link": list(sheets)})


def key_frame(sheets: Class) -> pd.DataFrame:
    """A row for each student, and a column for each question."""
    answers = [
        {f"{n}. {each.topic}": _cell(each.answer) for n, each in enumerate(sheet.exercises, 1)}
        for sheet in sheets.values()
    ]
    return links_frame(sheets).join(pd.DataFrame(answers))


def _cell(answer: str) -> float | str:
    """As text, a negative number would be guarded like a formula."""
    try:
        return float(answer)
    except ValueError:
        return answer


def _counts(table: CountTable) -> str:
    head = "".join(f'<th scope="col"><bdi>{escape(name)}</bdi></th>' for name in table.contexts)
    rows = "".join(
        f'<tr><th scope="row"><bdi>{escape(word)}</bdi></th>'
        f"{''.join(f'<td>{count_text(count)}</td>' for count in counts)}</tr>"
        for word, counts in zip(table.words, table.counts, strict=True)
    )
    return f"<table><thead><tr><td></td>{head}</tr></thead><tbody>{rows}</tbody></table>"


def _link(link: str) -> str:
    return f'<p class="link">This sheet online: <a href="{escape(link)}">{escape(link)}</a></p>'


def _page(title: str, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{STYLE}{_PRINT}</style></head>\n<body>{body}</body></html>\n"
    )
