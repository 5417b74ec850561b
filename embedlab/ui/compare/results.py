"""Compare: the smoothing paper's Figure 2 and its Table 2, with planted words beside them."""

import streamlit as st

from embedlab.analysis.comparison import tables
from embedlab.analysis.comparison.published import published_for
from embedlab.analysis.comparison.result import Comparison
from embedlab.charts.comparison import PLANTED, measure_chart, measures
from embedlab.corpus.sizes import format_size
from embedlab.evaluation.planted_scores import MEANING
from embedlab.evaluation.scores import INTERVALS, WEIGHTED
from embedlab.ui import state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import notes, reading, say, small
from embedlab.ui.workspace import Workspace
from embedlab.web import terms
from embedlab.web.comparison_report import html_report
from embedlab.web.html_tables import STYLE, as_html

_ABOUT = {
    PLANTED: ("Rare words.", terms.PLANTED_IN_BRIEF),
    WEIGHTED: ("Human ratings.", terms.RATINGS),
}


def show_results(space: Workspace, comparison: Comparison, finished: bool) -> None:
    st.html(f"<style>{STYLE}</style>")
    _charts(comparison)

    table = comparison.tables[-1]
    by_size = {format_size(each.tokens): each for each in comparison.tables}
    if len(by_size) > 1 and finished:
        sizes, label = list(by_size), "Tokens in the tables"
        table = by_size[state.one_of(st.segmented_control, label, "at", sizes, sizes[-1])]
    _table(tables.score_table(table), "comparison")
    for sentence in table.claims():
        say(sentence)
    with st.expander("How to read the table"):
        small(f"{MEANING} {tables.LEGEND}")
        small(f"Under each score stands its interval. {INTERVALS}")
        small(f"Each size is taken from the start of {space.title}.")
    about_sets = [notice for pairs in space.sets for notice in pairs.notices]
    notices = (*comparison.notices, *table.notices, *about_sets)
    notes(notice for notice in notices if notice not in space.corpus.notices)

    published = published_for(space.source.paths)
    if published:
        _table(tables.published_table(published), "published")
    analogies = tables.analogy_table(table)
    if analogies:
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
        lambda: html_report(comparison, space.title, published),
        "comparison.html",
        "text/html",
        help="One web page with every size's tables. It needs no network.",
        on_click="ignore",
        disabled=not finished,
        icon=":material/download:",
    )


def _charts(comparison: Comparison) -> None:
    """A chart for each measure, so that on a phone they stand one under another."""
    every = measures(comparison)
    main = [measure for measure in every if measure in (PLANTED, WEIGHTED)]
    _side_by_side(comparison, main)
    if comparison.about_planting:
        small(comparison.about_planting)
    test_sets = [measure for measure in every if measure not in main]
    if len(comparison.tables) > 1 and len(test_sets) > 1:
        title = "A chart for each test set"
        box = st.expander(title, key=title, on_change="rerun")
        if box.open:
            with box:
                _side_by_side(comparison, test_sets)


def _side_by_side(comparison: Comparison, shown: list[str]) -> None:
    for start in range(0, len(shown), 2):
        columns = st.columns(min(2, len(shown)), gap="medium")
        for column, measure in zip(columns, shown[start:], strict=False):
            figure = measure_chart(comparison, measure)
            with column, st.container(gap="xxsmall"):
                if measure in _ABOUT:
                    reading(*_ABOUT[measure])
                show.chart(figure, f"compare {measure}", f"Each method's score: {measure}")


def _table(table: tables.TextTable, name: str) -> None:
    """As HTML, since a grid has no room for an interval under each score."""
    with st.container(gap=None):
        st.html(as_html(table))
        show.download(table.to_frame(), name)
