"""Sentences that may hold users' words. Streamlit's own elements would render them as Markdown."""

from collections.abc import Iterable
from html import escape

import streamlit as st

from embedlab.corpus.corpus import Line

STYLE = """<style>
.finding { font-size: 1.2rem; line-height: 1.45; max-width: 62rem; margin: 0; }
.small { font-size: 0.875rem; opacity: 0.75; margin: 0; }
.note, .problem { padding: 0.5rem 0.8rem; border-radius: 0.4rem; font-size: 0.925rem; }
.note { background: rgba(230, 159, 0, 0.14); }
.problem { background: rgba(213, 60, 0, 0.16); }
.finding, .small, .note, .problem, .source { overflow-wrap: anywhere; }
.source { white-space: pre-wrap; max-height: 22rem; overflow-y: auto; line-height: 1.6; }
.lines { margin: 0 0 0.7rem; line-height: 1.4; }
.lines mark { background: rgba(0, 114, 178, 0.25); color: inherit; font-weight: 600; }
.lines u { text-decoration: underline 2px #E69F00; }
.lines cite { display: block; font-size: 0.8rem; opacity: 0.7; }
/* With no pointer, Plotly always shows its toolbar, on top of the legend. */
@media (hover: none) { .modebar-container { display: none; } }
</style>"""


def _show(text: str, kind: str, role: str = "") -> None:
    st.html(f'<div class="{kind}" dir="auto" role="{role}">{escape(text)}</div>')


def finding(text: str) -> None:
    """The sentence that a page opens with."""
    _show(text, "finding", "status")


def say(text: str) -> None:
    _show(text, "say")


def small(text: str) -> None:
    _show(text, "small")


def source(text: str) -> None:
    _show(text, "source")


def notes(notices: Iterable[str]) -> None:
    for notice in dict.fromkeys(notices):
        _show(notice, "note", "note")


def problem(text: str) -> None:
    _show(text, "problem", "alert")


def in_context(line: Line, underlined: Iterable[list[tuple[int, int]]]) -> None:
    """A line of the corpus with its word marked, and these spans before and after it underlined."""

    def side(text: str, spans: list[tuple[int, int]]) -> str:
        html, done = "", 0
        for start, stop in spans:
            html += f"{escape(text[done:start])}<u>{escape(text[start:stop])}</u>"
            done = stop
        return html + escape(text[done:])

    before, after = map(side, (line.before, line.after), underlined)
    st.html(
        f'<p class="lines" dir="auto">… {before}<mark>{escape(line.word)}</mark>{after} …'
        f'<cite dir="auto">{escape(line.title)}</cite></p>'
    )
