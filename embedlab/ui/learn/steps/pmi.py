"""Step 2: from counts to PMI."""

import math

import streamlit as st

from embedlab.analysis.lesson.question import Question
from embedlab.analysis.lesson.table import Working, count_text
from embedlab.ui.learn.formula import show_formula
from embedlab.ui.learn.material import choose_material, controls
from embedlab.ui.widgets import text


def show() -> Question:
    st.markdown(
        "A frequent word meets everything, so a high count says little. **Pointwise mutual "
        "information** divides how often a word *w* meets a context *c* by how often they would "
        "meet by chance, and takes the logarithm. **PPMI** keeps only the positive values."
    )
    with controls():
        chosen = choose_material()
    left, right = st.columns(2, gap="medium")
    with left:
        table, place = chosen.edit()
    with right:
        weights = table.ppmi()
        chosen.weights(table, weights, weights.max(), picked=place).show(
            "ppmi", f"PPMI in {chosen.unit}", chosen.pick
        )
    working = table.working(place)
    text.finding(f"Take {table.name(place)}: {_in_words(working)}")
    show_formula(working, chosen.unit)
    chosen.footnotes()

    word, context, total = map(count_text, (working.word, working.context, working.total))
    return Question(
        f"What count of {table.name(place)} would chance alone give, with these sums?",
        working.by_chance,
        f"{word} × {context} / {total} = {working.by_chance:.2f}: the row sum times the column "
        "sum, over the total. A count above that has a positive PMI.",
        within=max(0.005, 0.02 * working.by_chance),
    )


def _in_words(working: Working) -> str:
    if math.isnan(working.pmi):
        return "one of the two was never seen at all, so there is no PMI. The weight is 0."
    if math.isinf(working.pmi):
        return "never seen together. The logarithm of 0 is −∞, which PPMI turns into 0."
    ratio = f"seen {math.exp(working.pmi):,.2f} times as often as chance would have it."
    return ratio + " PPMI turns the negative PMI into 0." * (working.pmi < -1e-9)
