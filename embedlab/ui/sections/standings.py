"""Compare: the paper's Figure 2 and its Table 2."""

import streamlit as st

from embedlab.analysis import comparison_tables as tables
from embedlab.analysis.published import published_for
from embedlab.analysis.standings import Comparison
from embedlab.charts.comparison import mean_intervals, size_curves
from embedlab.charts.html_tables import STYLE, as_html
from embedlab.charts.report import html_report
from embedlab.corpus.slices import format_size
from embedlab.evaluation.scores import INTERVALS
from embedlab.ui import show
from embedlab.ui.text import notes, say, small
from embedlab.ui.workspace import Workspace


def standings(space: Workspace, comparison: Comparison, finished: bool) -> None:
    st.html(f"<style>{STYLE}</style>")
    corpus = f"{space.book.label} ({space.part})"
    by_size = {format_size(table.tokens): table for table in comparison.tables}
    if len(by_size) > 1:
        show.chart(size_curves(comparison), "size-curves", "Each method's ρ against corpus size")
        picked = st.segmented_control("Tokens in the tables", by_size, default=[*by_size][-1])
        table = by_size.get(picked or "", comparison.tables[-1])
    else:
        [table] = comparison.tables
        show.chart(mean_intervals(table), "mean-intervals", "Each method's mean ρ and its interval")

    for sentence in table.claims():
        say(sentence)
    _table(tables.score_table(table), "comparison")
    small(f"From the start of {corpus}. {INTERVALS} {tables.LEGEND}")
    notices = (*comparison.notices, *table.notices, *(n for s in space.sets for n in s.notices))
    notes(notice for notice in notices if notice not in space.corpus.notices)
    if published := published_for(space.source.paths):
        _table(tables.published_table(published), "published")
    if analogies := tables.analogy_table(table):
        _table(analogies, "analogies")
    _table(tables.coverage_table(table), "coverage")
    if shared := tables.shared_table(table):
        _table(shared, "shared-pairs")
    _table(tables.settings_table(comparison), "settings")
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
