"""Sentences that may hold users' words. Streamlit's own elements would render them as Markdown."""

from collections.abc import Container, Iterable, Mapping, Sequence
from html import escape

import streamlit as st

from embedlab.corpus.corpus import Line
from embedlab.ui.widgets.flags import with_controls


def _show(text: str, kind: str, role: str = "") -> None:
    # The sentence is English even if it starts with a Hebrew word, so it runs left to right.
    st.html(f'<div class="{kind}" dir="ltr" role="{role}">{escape(text)}</div>')


def finding(text: str) -> None:
    """The sentence that a page opens with."""
    _show(text, "finding", "status")


def say(text: str) -> None:
    """An ordinary paragraph."""
    _show(text, "say")


def small(text: str) -> None:
    """A caption."""
    _show(text, "small")


def reading(lead: str, text: str) -> None:
    """A sentence under a bold lead, to stand beside what it describes."""
    st.html(f'<div class="reading" dir="ltr"><b>{escape(lead)}</b> {escape(text)}</div>')


def near_words(lists: Mapping[str, Sequence[str]], marked: Container[str]) -> None:
    """Lists of neighbours by name, one under another."""

    def shown(word: str) -> str:
        tag = "mark" if word in marked else "span"
        return f"<{tag}><bdi>{escape(word)}</bdi></{tag}>"

    rows = (
        f"<dt>{escape(name)}</dt><dd>{', '.join(map(shown, words)) or 'no vector'}</dd>"
        for name, words in lists.items()
    )
    st.html(f'<dl class="near">{"".join(rows)}</dl>')


def source(text: str) -> None:
    """A passage of the corpus, with its line breaks."""
    _show(text, "source")


def notes(notices: Iterable[str]) -> None:
    """A box for each different notice."""
    for notice in dict.fromkeys(notices):
        _show(with_controls(notice), "note", "note")


def problem(text: str) -> None:
    """The message of an error."""
    _show(with_controls(text), "problem", "alert")


def in_context(line: Line) -> None:
    """A line of the corpus with its word marked."""
    before, word, after = map(escape, (line.before, line.word, line.after))
    st.html(
        f'<p class="lines" dir="auto">… {before}<mark>{word}</mark>{after} …'
        f'<cite dir="auto">{escape(line.citation)}</cite></p>'
    )
