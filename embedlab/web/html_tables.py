"""A comparison's tables as HTML, in which users' names stay text."""

from html import escape

from embedlab.analysis.comparison.tables import MARK, Cell, TextTable

STYLE = """
.scores { overflow-x: auto; }
.scores table { border-collapse: collapse; font-variant-numeric: tabular-nums; width: 100%; }
.scores :is(th, td) { font-size: 0.9rem; }
.scores caption { caption-side: top; text-align: left; font-weight: 600; padding: 0.5rem 0; }
.scores caption { position: sticky; left: 0; max-width: calc(100vw - 2rem); }
.scores th, .scores td { padding: 0.3rem; text-align: left; vertical-align: top; }
.scores tr { border-bottom: 1px solid rgba(128, 128, 128, 0.25); }
.scores .number { white-space: nowrap; }
.scores tbody th { font-weight: 500; }
.scores small { display: block; opacity: 0.7; white-space: nowrap; font-size: 0.7rem; }
.scores .leads { font-weight: 700; background: rgba(0, 158, 115, 0.18); }
"""


def as_html(table: TextTable) -> str:
    header = "".join(f'<th scope="col">{escape(title)}</th>' for title in table.header)
    rows = "".join(
        f'<tr><th scope="row">{escape(name.text)}</th>{"".join(map(_cell, cells))}</tr>'
        for name, *cells in table.rows
    )
    return (
        f'<div class="scores"><table><caption>{escape(table.title)}</caption>'
        f"<thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table></div>"
    )


def _cell(cell: Cell) -> str:
    detail = f"<small>{escape(cell.detail)}</small>" if cell.detail else ""
    if cell.leads:
        return f'<td class="number leads">{escape(cell.text)} {MARK}{detail}</td>'
    kind = "text" if cell.value is None else "number"
    return f'<td class="{kind}">{escape(cell.text)}{detail}</td>'
