"""One cell's PMI with its numbers filled in. The words stay out of the LaTeX."""

import math

import streamlit as st

from embedlab.analysis.lesson.table import UNITS, Working, count_text


def show_formula(working: Working, unit: str) -> None:
    log = r"\log_2" if unit == "bits" else r"\ln"
    steps = [rf"\mathrm{{PMI}} = {log} \dfrac{{P(w,c)}}{{P(w)\,P(c)}}"]
    together, word, context = (
        f"{count_text(count)}/{count_text(working.total)}"
        for count in (working.together, working.word, working.context)
    )
    steps.append(rf"{log} \dfrac{{{together}}}{{({word})\,({context})}}")
    if math.isnan(working.pmi):
        steps.append(r"\text{undefined}")
    elif math.isinf(working.pmi):
        steps.append(rf"{log} 0 = -\infty")
    else:
        value = round(working.pmi / UNITS[unit], 2) + 0.0
        steps.append(rf"{log} {math.exp(working.pmi):.4g} = \mathbf{{{value:.2f}}}\text{{ {unit}}}")
    # Inline formulas, unlike one long displayed one, wrap on a phone.
    st.markdown(" ".join(f"${'{}= ' * bool(n)}{step}$" for n, step in enumerate(steps)))
