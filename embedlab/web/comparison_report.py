"""A comparison as one HTML file that needs no network: plotly's script is inside it."""

from html import escape

from embedlab.analysis.comparison.published import Published
from embedlab.analysis.comparison.result import Comparison
from embedlab.analysis.comparison.tables import (
    LEGEND,
    detail_tables,
    published_table,
    score_table,
    settings_table,
)
from embedlab.charts.comparison import PLANTED, measure_chart, measures
from embedlab.corpus.sizes import format_size
from embedlab.evaluation.planted_scores import MEANING
from embedlab.evaluation.scores import INTERVALS, WEIGHTED
from embedlab.web.html_tables import STYLE, as_html
from embedlab.web.page import for_any_theme, page, paragraph

_ONLY_SAVE = {"displaylogo": False, "modeBarButtons": [["toImage"]]}

_STYLE = """
.scores { margin-bottom: 1.2rem; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)); }
.charts > * { min-width: 0; }
.charts h3 { margin-bottom: 0; }
"""


def html_report(comparison: Comparison, corpus: str, published: Published | None = None) -> str:
    """`corpus` names the text, and `published` is what the paper found on it."""
    title = f"Methods compared on {corpus}"
    largest = comparison.tables[-1]
    several = len(comparison.tables) > 1
    missing = {"zero": "gets a cosine of 0", "skip": "is skipped"}[largest.rows[0].scores.missing]
    parts = [
        paragraph(largest.verdict(), "finding"),
        *(paragraph(notice, "note") for notice in comparison.notices),
        _charts(comparison),
    ]
    for table in comparison.tables:
        parts.append(f"<h2>{format_size(table.tokens)} tokens</h2>")
        # With one size, its verdict stands at the top already.
        sentences = [table.verdict(), *table.claims()] if several else table.claims()
        parts.append(paragraph(" ".join(sentences)))
        parts.append(as_html(score_table(table)))
        parts += (paragraph(notice, "note") for notice in table.notices)
        if published and table is largest:
            parts.append(as_html(published_table(published)))
        parts += map(as_html, detail_tables(table))
    parts += [
        "<h2>How it was measured</h2>",
        as_html(settings_table(comparison)),
        paragraph(f"A pair with an unknown word {missing}. {INTERVALS} {LEGEND}", "small"),
        paragraph(f"{MEANING} {comparison.about_planting}" if largest.closeness else "", "small"),
        "<h2>For the methods section of a paper</h2>",
        comparison.cite()._repr_html_(),
    ]
    return page(title, parts, STYLE + _STYLE)


def _charts(comparison: Comparison) -> str:
    """A chart for each measure. One size has intervals only for the two main ones."""
    shown = measures(comparison)
    if len(comparison.tables) == 1:
        shown = [measure for measure in shown if measure in (PLANTED, WEIGHTED)]
    charts = []
    for number, measure in enumerate(shown):
        figure = for_any_theme(measure_chart(comparison, measure))
        chart = figure.to_html(_ONLY_SAVE, include_plotlyjs=not number, full_html=False)
        charts.append(f"<div><h3>{escape(measure)}</h3>{chart}</div>")
    return f'<div class="charts">{"".join(charts)}</div>'
