"""Corpus: what cleaning has taken out, with examples and a way to undo it."""

from html import escape

import streamlit as st

from embedlab.corpus.report import CleanedExample
from embedlab.ui.sidebar import read_options
from embedlab.ui.widgets.text import say, small
from embedlab.ui.workspace import Workspace

SHOWN = 3


def what_was_cleaned(space: Workspace) -> None:
    cleaned = space.corpus.report.cleaned
    if space.source.clean and not cleaned:
        return
    st.subheader("What cleaning took out", anchor=False)
    if not space.source.clean:
        say("Cleaning is off, so web addresses, halves of broken words and the like are tokens.")
        st.button(
            "Turn cleaning on", on_click=read_options.choose, args=(space.option, "clean", None)
        )
        return
    small(
        "These would have become rare words. What is struck out was removed before the text was "
        "cut into tokens, and ⏎ is a line break. The counts are for all the text that was read."
    )
    for kind in cleaned:
        heading = f"{kind.name[0].upper()}{kind.name[1:]}: {kind.count:,}"
        rows = "".join(map(_row, kind.examples[:SHOWN]))
        head = f'<tr><th>{escape(heading)}</th><th class="where">In</th></tr>'
        st.html(f'<table class="opening">{head}{rows}</table>')
    st.button(
        "Turn cleaning off", on_click=read_options.choose, args=(space.option, "clean", "off")
    )


def _row(example: CleanedExample) -> str:
    passage = f"{escape(example.before)}<del>{escape(example.removed)}</del>{escape(example.after)}"
    return f'<tr><td dir="auto">{passage}</td><td dir="auto">{escape(example.title)}</td></tr>'
