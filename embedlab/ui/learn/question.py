"""The question that ends a step."""

from dataclasses import dataclass

import streamlit as st

from embedlab.analysis.lesson.draft import number
from embedlab.ui import text


@dataclass(frozen=True)
class Question:
    text: str
    answer: float
    working: str
    within: float = 0
    """How far from the answer a reply may be, since students round."""

    def verdict(self, reply: str) -> str:
        typed = reply.strip().removesuffix("%")
        # 1,250 may be a thousand or a decimal, and either may be what was asked for.
        readings = [value for value in (number(typed), number(f"0{typed}")) if value is not None]
        if not readings:
            return "Type a number."
        if any(abs(value - self.answer) <= self.within + 1e-9 for value in readings):
            return f"Right. {self.working}"
        return "Not quite. Try again, or show the answer."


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
        if shown:
            text.finding(question.working)
        elif reply.strip():
            text.finding(question.verdict(reply))
