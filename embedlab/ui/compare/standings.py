"""Compare: the smoothing paper's Figure 2 and its Table 2, with planted words beside them."""

import streamlit as st

from embedlab.analysis.comparison import tables
from embedlab.analysis.comparison.published import published_for
from embedlab.analysis.comparison.standings import Comparison
from embedlab.charts.comparison import comparison_chart
from embedlab.corpus.sizes import format_size
from embedlab.evaluation.planted_scores import MEANING
from embedlab.evaluation.scores import INTERVALS
from embedlab.ui import state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import notes, say, small
from embedlab.ui.workspace import Workspace
from embedlab.web import terms
from embedlab.web.comparison_report import html_report
from embedlab.web.html_tables import STYLE, as_html


def standings(space: Workspace, comparison: Comparison, finished: bool) -> None:
    st.html(f"<style>{STYLE}</style>")
    corpus = f"{space.option.label} ({space.part})"
    by_size = {format_size(table.tokens): table for table in comparison.tables}
    figure, table = comparison_chart(comparison), comparison.tables[-1]
    chart = "size-curves" if len(by_size) > 1 else "mean-intervals"
    show.chart(figure, chart, "Each method's scores")
    if len(by_size) > 1 and finished:
        sizes, label = list(by_size), "Tokens in the tables"
        table = by_size[state.one_of(st.segmented_control, label, "at", sizes, sizes[-1])]

    _table(tables.score_table(table), "comparison")
    for sentence in table.claims():
        say(sentence)
    small(f"{MEANING} {terms.RATINGS * bool(space.sets)}")
    small(f"From the start of {corpus}. {INTERVALS} {tables.LEGEND}")
    notices = (*comparison.notices, *table.notices, *(n for s in space.sets for n in s.notices))
    notes(notice for notice in notices if notice not in space.corpus.notices)
    if published := published_for(space.source.paths):
        _table(tables.published_table(published), "published")
    if analogies := tables.analogy_table(table):
        _table(analogies, "analogies")
    with st.expander("Planted words by times seen, pairs covered, and settings"):
        details = {
            "found": tables.found_table(table),
            "coverage": tables.coverage_table(table),
            "shared-pairs": tables.shared_table(table),
            "settings": tables.settings_table(comparison),
        }
        for name, detail in details.items():
            if detail:
                _table(detail, name)
    st.download_button(
        "Download the report",
        lambda: html_report(comparison, corpus, published),
        "comparison.html",
        "text/html",
        help="One web page with every size's tables. It needs no network.",
        on_click="ignore",
        disabled=not finished,
        icon=":material/download:",
    )


def _table(table: tables.TextTable, name: str) -> None:
    """As HTML, since a grid has no room for an interval under each score."""
    with st.container(gap=None):
        st.html(as_html(table))
        show.download(table.to_frame(), name)
