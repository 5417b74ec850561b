"""Neighbours: the parts of one word's entry."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from embedlab.analysis.entries import collocates
from embedlab.analysis.entries.entry import Entry, EntryOptions, related_words
from embedlab.analysis.neighbours.lists import Listing, Query
from embedlab.errors import EmbedlabError
from embedlab.methods.base import Method
from embedlab.ui.neighbours.concordance import line_html, show_lines
from embedlab.ui.neighbours.lists import word_table
from embedlab.ui.widgets import lambda_view, show
from embedlab.ui.widgets.text import reading, small
from embedlab.ui.widgets.words import choose_word
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors
from embedlab.web.live.tables import as_step, table
from embedlab.wording import listed_with_and

_SOURCES = {
    "counts": "its own counts",
    "contexts": "the words around it",
    "spelling": "its spelling",
}


def options_of(query: Query) -> EntryOptions:
    """An entry always lists the words that are spelled alike apart, so it need not hide them."""
    allowed = replace(query.allowed, hide_alike=False)
    return EntryOptions(query.top, allowed=allowed, sentences=query.sentences)


def with_related(entry: Entry, vectors: Vectors, query: Query) -> Entry:
    try:
        cosines = vectors.similarities(query.word, query.sentences or None)
    except EmbedlabError:
        return entry
    related, alike = related_words(vectors, entry.word, cosines, options_of(query))
    return replace(entry, related=related, spelled_alike=alike)


def related_list(method: Method, entry: Entry, vectors: Vectors, query: Query) -> None:
    shown = Listing(
        tuple(each.word for each in entry.related),
        tuple(each.cosine for each in entry.related),
        tuple(each.count for each in entry.related),
    )
    name = f"Related words, by {method.title}"
    # A word that was not trained on has no evidence to show, so a click looks the other word up.
    is_trained = vectors.row(query.word) is not None
    if entry.related:
        word_table("related", [(name, shown)], shown, None if is_trained else choose_word)
    else:
        reading("Related words:", "none.")
    if entry.spelled_alike and not query.allowed.hide_alike:
        counted_words = (f"{each.word}\u00a0({each.count:,}×)" for each in entry.spelled_alike)
        reading("Spelled alike:", ", ".join(counted_words))
    if is_trained and entry.related:
        sources = vectors.sources(query.word)
        shares = [f"{share:.0%} from {_SOURCES[name]}" for name, share in sources.items() if share]
        if shares:
            small(f"Its vector comes {listed_with_and(shares)}.")
    show_method(method)


def show_method(method: Method) -> None:
    """Its name and settings, for a result whose method may not be the sidebar's."""
    small(" · ".join([method.title, *method.describe()]))


def collocates_and_lines(space: Workspace, entry: Entry) -> None:
    left, right = st.columns([4, 9], gap="medium")
    with left, st.container(gap=None):
        _collocates(entry)
    with right, st.container(gap="xsmall"):
        st.markdown("**Good lines**")
        words = {collocate.word for collocate in entry.collocates if collocate.is_strong}
        for line in entry.lines:
            st.html(line_html(line, space.corpus.tokenizer, words))
        small("These are picked to serve as examples. Strong collocates are underlined.")


def _collocates(entry: Entry) -> None:
    if not entry.collocates:
        reading("Collocates:", "none, since no word stands near it twice.")
        return
    columns: dict[str, list[Any]] = {
        "Word": [each.word for each in entry.collocates],
        "Together": [each.together for each in entry.collocates],
        "logDice": [each.log_dice for each in entry.collocates],
    }
    part = table([as_step("Collocates", columns, {"logDice": ".1f"})], [0], clickable=True)
    lambda_view.draw(part, "collocates", lambda word: show_lines("", near=word))
    show.download(pd.DataFrame(columns), "collocates")
    small(f"{collocates.MEANING} Click one to see its lines.")
