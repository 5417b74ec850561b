"""Neighbours: a is to b as c is to what?"""

from typing import get_args

import pandas as pd
import streamlit as st

from embedlab.errors import UnknownWord
from embedlab.evaluation.analogies import Rule, solve_analogy
from embedlab.ui import state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import problem, say, small
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors

_LABELS = ("This word", "is to this", "as this is to what?")


def analogy(space: Workspace, vectors: Vectors) -> None:
    examples = ("man", "king", "woman") if space.language == "en" else ("", "", "")
    words = []
    with st.container(horizontal=True):
        for name, label, example in zip("abc", _LABELS, examples, strict=True):
            typed = state.text(st.text_input, label, name, placeholder=example, width=170)
            words.append(typed.strip() or example)
    if not all(words):
        small("Type three words, as in: man is to king as woman is to what?")
        return
    a, b, c = words
    try:
        answers = {rule: solve_analogy(vectors, a, b, c, rule=rule) for rule in get_args(Rule)}
    except UnknownWord as error:
        problem(str(error))
        return
    say(f"“{a}” is to “{b}” as “{c}” is to… Analogies need far more text than neighbours do.")
    for column, (rule, found) in zip(st.columns(2), answers.items(), strict=True):
        with column:
            show.table(pd.DataFrame(found, columns=["Word", rule]), f"analogy-{rule}")
    small("3CosAdd and 3CosMul are two ways to score an answer. In both, higher is better.")
