"""Step 4: the cure, its rivals, the empty cells, and the λ that real text needs."""

from contextlib import suppress

import numpy as np
import streamlit as st

from embedlab.analysis.lesson.bias import margins_task, rarest_margin, rarest_word
from embedlab.analysis.lesson.presets import PRESETS
from embedlab.analysis.lesson.question import PERCENT, Question
from embedlab.analysis.lesson.table import CountTable, count_text, highest, quoted
from embedlab.charts.lesson import made_up
from embedlab.errors import InputError
from embedlab.methods import Cds, Discount
from embedlab.ui import state
from embedlab.ui.learn import tables
from embedlab.ui.learn.corpus import lambda_slider, result, settings
from embedlab.ui.learn.formula import show_formula
from embedlab.ui.learn.material import Material, choose_material, controls
from embedlab.ui.widgets import show as shown
from embedlab.ui.widgets import text
from embedlab.ui.workspace import workspace

_LAMBDAS = {tenths / 10: f"{tenths / 10:g}" for tenths in range(31)}


def show() -> Question:
    st.markdown(
        "Pretend that every pair was seen **λ** more times. That swamps a count of 1 and hardly "
        "touches a large one, so weights that rest on little evidence fall most. This is "
        "**Dirichlet smoothing**. Real text needs a λ of its own: see 4d."
    )
    chosen, smoothing = _controls()
    left, right = st.columns(2, gap="medium")
    with left:
        table, place = chosen.edit(smoothing)
    before, after = table.ppmi(), table.ppmi(smoothing)
    with right:
        chosen.weights(table, after, before.max(), picked=place).show(
            "smoothed-ppmi", f"PPMI in {chosen.unit}, with λ = {smoothing:g}", chosen.pick
        )
    old, new = (f"{weights[place] / chosen.nats:.2f}" for weights in (before, after))
    change = f"stays at {old}" if old == new else f"goes from {old} to {new}"
    rows, columns = table.counts.shape
    sums = (
        f"Row sums gain {columns}λ = {columns * smoothing:g}, "
        f"and column sums {rows}λ = {rows * smoothing:g}."
    )
    if table.counts[place]:
        text.finding(f"The PPMI of {table.name(place)} {change} {chosen.unit}. {sums}")
        show_formula(table.working(place, smoothing), chosen.unit)
    else:
        text.finding(f"The cell of {table.name(place)} is empty, so it stays at 0: see 4c. {sums}")
    chosen.footnotes()

    added, row_sum = columns * smoothing, table.working(place, smoothing).word
    share = 100 * added / row_sum if row_sum else 0
    return Question(
        f"What percentage of the row sum of {quoted(table.words[place[0]])} is now pretence?",
        share,
        f"{share:.0f}%: {count_text(added)} of {count_text(row_sum)}. The rarer the word, the "
        "more of its row is λ, and the less any one of its contexts stands out.",
        within=1,
        unit=PERCENT,
    )


def others() -> Question:
    alpha = Cds().alpha
    st.markdown(
        f"**Context smoothing** raises each column sum to the power {alpha}, which makes rare "
        "contexts less surprising. **Discounting** multiplies PMI by *n* / (*n* + 1) twice: with "
        "*n* the cell's count, and with *n* the smaller of its two sums."
    )
    chosen, smoothing = _controls()
    table = chosen.table()
    place, plain = chosen.cell(table), table.ppmi()
    cures = {
        "plain": ("No smoothing", plain),
        "dirichlet": (f"Dirichlet, λ = {smoothing:g}", table.ppmi(smoothing)),
        "cds": ("Context smoothing", table.weights(Cds().pmi)),
        "discount": ("Discounting", table.weights(Discount().pmi)),
    }
    values = [f"{weights[place] / chosen.nats:.2f}" for _, weights in cures.values()]
    text.finding(
        f"The PPMI of {table.name(place)} is {values[0]} {chosen.unit}. λ makes that {values[1]}, "
        f"context smoothing {values[2]} and discounting {values[3]}."
    )
    top = max(weights.max() for _, weights in cures.values())
    columns = [*st.columns(2, gap="medium"), *st.columns(2, gap="medium")]
    for column, (name, (caption, weights)) in zip(columns, cures.items(), strict=True):
        with column:
            chosen.weights(table, weights, top, picked=place).show(name, caption, chosen.pick)
    chosen.footnotes()

    place = place if plain[place] > 0 else table.strongest()
    working = table.working(place)
    count, rarer = working.together, min(working.word, working.context)
    factor = count / (count + 1) * rarer / (rarer + 1)
    return Question(
        f"The cell of {table.name(place)} holds {count_text(count)}, and its sums are "
        f"{count_text(working.word)} and {count_text(working.context)}. "
        "By what factor does discounting multiply its PMI?",
        factor,
        f"{count_text(count)}/{count_text(count + 1)} × {count_text(rarer)}/"
        f"{count_text(rarer + 1)} = {factor:.2f}. Unlike λ, a discount can never raise a weight.",
        within=0.01,
    )


def empty_cells() -> Question:
    st.markdown(
        "Jurafsky and Martin's textbook really adds λ to **every** cell, so a pair that never met "
        "can get a weight. The paper that embedlab follows (Jungmaier, Kassner and Roth 2020) uses "
        "the same formula for **observed** cells only, and leaves the others at 0."
    )
    chosen, smoothing = _controls(tables.SPARSE_TABLE, "diagonal")
    table = chosen.table()
    book, paper = table.plus(smoothing).ppmi(), table.ppmi(smoothing)
    differ = book - paper > 1e-9
    if differ.any():
        place = highest(book - paper)
        text.finding(
            f"The book gives {table.name(place)} {book[place] / chosen.nats:.2f} {chosen.unit}, "
            "though the two never met. The paper gives 0."
        )
    else:
        text.finding("Here the two agree: no empty cell reaches a positive PMI.")
    counts, *columns = (
        st.columns(3) if len(table.contexts) < 4 else [st.container(), *st.columns(2)]
    )
    with counts:
        chosen.edit(smoothing)
    for column, name, weights in zip(columns, ("book", "paper"), (book, paper), strict=True):
        with column:
            chosen.weights(table, weights, book.max(), marked=differ).show(
                name, f"The {name}'s PPMI, in {chosen.unit}"
            )
    chosen.footnotes()

    empty = int(np.count_nonzero(table.counts == 0))
    return Question(
        "For how many cells of this table does the book compute a PMI that the paper skips?",
        empty,
        f"{empty} of {table.counts.size}: the empty ones. With 50,000 words the table has 2.5 "
        "billion cells, nearly all of them empty, so only the paper's way keeps it small.",
    )


def real_text() -> Question:
    st.markdown(
        "A row has a cell for every word of the vocabulary, so **λ × vocabulary** joins every row "
        "sum. That is a few counts in a small table, where the textbook suggests a λ of 0.1 to 3, "
        "and a flood in a corpus. This λ is for the sidebar's corpus: drag it up to 0.1."
    )
    lambda_slider()
    space = workspace()
    margins = result("margins", margins_task(space.counts), "Counting")
    table = _small_table()
    rare, small, word = margins.rare, rarest_margin(table), quoted(table.words[rarest_word(table)])
    text.finding(
        f"A {rare.label} has a row sum of {rare.observed:.3g}. Smoothing adds "
        f"{space.smoothing:.3g} × {rare.columns:,} = {space.smoothing * rare.columns:,.1f}, so "
        f"{rare.made_up(space.smoothing):.0%} of its row is pretence. For {word} in the small "
        f"table, the same λ makes up {small.made_up(space.smoothing):.2%}."
    )
    figure = made_up([rare, margins.frequent, small], space.smoothing)
    shown.chart(figure, "made-up", "The share of three row sums that comes from λ, against λ")
    settings(space, f"window {space.weighting.window}")
    return Question(
        f"At which λ would pretence be exactly half of the row of a {rare.label}?",
        rare.halfway,
        f"{rare.observed:.3g} / {rare.columns:,} = {rare.halfway:.2g}. For {word} it "
        f"takes {small.observed:g} / {small.columns} = {small.halfway:g}.",
        within=0.1 * rare.halfway,
    )


def _small_table() -> CountTable:
    """The visitor's own, unless it has a fault, which only the steps with an editor can show."""
    if own := tables.own_choice():
        with suppress(InputError):
            return tables.draft(own).table()
    return PRESETS[tables.USUAL].table


def _controls(*table: str) -> tuple[Material, float]:
    with controls():
        smoothing = state.one_of(
            st.select_slider, "λ for this table", "learn_lambda", _LAMBDAS, 1.0
        )
        return choose_material(*table), smoothing
