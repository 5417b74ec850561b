"""The question that ends a step."""

import streamlit as st

from embedlab.analysis.lesson.question import Question
from embedlab.ui.widgets import text


def ask(question: Question) -> None:
    key = f"_reply {hash(question)}"  # Another question starts with an empty field.
    with st.container(border=True, gap="xsmall"):
        text.say(f"Question: {question.text}")
        with st.container(horizontal=True, vertical_alignment="center"):
            reply = st.text_input(
                "Your answer",
                placeholder="Your answer, then Enter",
                label_visibility="collapsed",
                key=key,
                width=220,
            )
            shown = st.toggle("Show the answer", key=f"{key} shown")
            if question.hint:
                text.small(question.hint)
        if shown:
            text.finding(question.working)
        elif reply.strip():
            text.finding(question.verdict(reply))
