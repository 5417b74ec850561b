"""Sentences that may hold users' words. Streamlit's own elements would render them as Markdown."""

from collections.abc import Container, Iterable, Mapping, Sequence
from html import escape

import streamlit as st

from embedlab.corpus.corpus import Line
from embedlab.ui.widgets.flags import with_controls
from embedlab.wording import counted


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


def in_context(*lines: Line, most: int | None = None) -> None:
    """Lines of the corpus with their word marked. Those past the `most` are folded away."""
    shown = [_marked_line(line) for line in lines]
    if most is not None and shown[most:]:
        title = f"<summary>{counted(len(shown[most:]), 'more line')}</summary>"
        shown[most:] = [f'<details class="more-lines">{title}{"".join(shown[most:])}</details>']
    st.html("".join(shown))


def _marked_line(line: Line) -> str:
    before, word, after = map(escape, (line.before, line.word, line.after))
    return (
        f'<p class="lines" dir="auto">… {before}<mark>{word}</mark>{after} …'
        f'<cite dir="auto">{escape(line.citation)}</cite></p>'
    )
