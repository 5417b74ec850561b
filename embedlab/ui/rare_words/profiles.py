"""Rare words: what each smoothing does to PMI itself. None of this needs an SVD."""

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embedlab.analysis.bands import BANDS
from embedlab.analysis.rare_words.pmi_profile import (
    ALONG_LAMBDA,
    STRONGEST,
    Profile,
    profile_task,
    top_contexts,
)
from embedlab.charts.rare_words import pmi_ridges, rarest_contexts
from embedlab.charts.style import colour_of
from embedlab.methods import Cds, Dirichlet, Discount, Ppmi
from embedlab.methods.dirichlet import LAMBDA_RULE
from embedlab.methods.families.factorised import SvdMethod
from embedlab.ui import jobs, state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import say, small
from embedlab.ui.widgets.words import looked_up, word_picker
from embedlab.ui.workspace import Workspace
from embedlab.web import terms


def formulas(space: Workspace, all_three: bool = True) -> dict[str, SvdMethod]:
    """No smoothing, then the three ways of smoothing, by the names that the page gives them."""
    method = space.method
    named: dict[str, SvdMethod] = {
        "No smoothing": Ppmi.like(method),
        f"Dirichlet, {LAMBDA_RULE.spell(space.smoothing)}": _smoothed(space, space.smoothing),
    }
    if all_three:
        named[f"Context, α = {Cds.like(method).alpha:g}"] = Cds.like(method)
        named["Discount"] = Discount.like(method)
    return named


def _smoothed(space: Workspace, smoothing: float) -> SvdMethod:
    return Dirichlet.like(space.method).with_lambda(smoothing)


def distributions(space: Workspace, explanation: DeltaGenerator) -> None:
    st.markdown("**PMI by word frequency**")
    named = formulas(space)
    tasks = [profile_task(space.text, method) for method in named.values()]
    found = jobs.need("profiles", tasks, "Weighing the counts")
    if found is None:
        return
    with explanation:
        small(terms.PMI)
        say(_bias(found[0], found[1], space.smoothing))
    chart_slot = st.container()
    all_three = state.toggle("Add the other two smoothings", "others")
    profiles = dict(zip(named, found, strict=True))
    shown = {
        name: (profiles[name], colour_of(method.name))
        for name, method in formulas(space, all_three).items()
    }
    with chart_slot:
        figure = show.shared(("ridges", space.identity, all_three), lambda: pmi_ridges(shown))
        show.chart(figure, "pmi-ridges", "The distribution of PMI in each frequency band")


def _bias(plain: Profile, smoothed: Profile, smoothing: float) -> str:
    rare, frequent = np.flatnonzero(plain.words)[[0, -1]]
    bias = (
        f"PMI overrates rare words. Without smoothing, words seen {BANDS[rare]} have a mean "
        f"{plain.measure} of {plain.mean[rare]:.1f}, against {plain.mean[frequent]:.1f} for words "
        f"seen {BANDS[frequent]}. So {plain.rarest_words} are {plain.rarest_share[frequent]:.0%} "
        f"of those frequent words' {STRONGEST} strongest contexts."
    )
    if not smoothing:
        return f"{bias} Raise λ to see that change."
    return (
        f"{bias} With {LAMBDA_RULE.spell(smoothing)}, the rare words' mean is "
        f"{smoothed.mean[rare]:.1f}, and they are {smoothed.rarest_share[frequent]:.0%} of those "
        "contexts."
    )


def smoothings_table(space: Workspace) -> None:
    named = formulas(space)
    profiles = jobs.all_stored([profile_task(space.text, method) for method in named.values()])
    if profiles is None:
        return
    first = profiles[0]
    measures = {
        f"Mean {first.measure}": [profile.mean for profile in profiles],
        f"{first.rarest_words.capitalize()} in the top {STRONGEST}, %": [
            100 * profile.rarest_share for profile in profiles
        ],
    }
    rows = [
        (measure, BANDS[band], *(column[band] for column in columns))
        for measure, columns in measures.items()
        for band in np.flatnonzero(first.words)
    ]
    frame = pd.DataFrame(rows, columns=["Measure", "For words seen", *named])
    show.table(frame, "smoothings", dict.fromkeys(named, "%.2f"))
    space.show_settings()


def rarest_contexts_section(space: Workspace) -> None:
    st.markdown("**Rare contexts as λ grows**")
    tasks = [profile_task(space.text, _smoothed(space, value)) for value in ALONG_LAMBDA]
    profiles = jobs.need("rarest", tasks, "Weighing the counts", patience=0.2)
    if profiles is None:
        return
    along = dict(zip(ALONG_LAMBDA, profiles, strict=True))
    figure = show.shared(
        ("rarest", space.identity), lambda: rarest_contexts(along, space.smoothing)
    )
    alt = "The share of the rarest words among the strongest contexts, against λ"
    show.chart(figure, "rarest-contexts", alt)


def one_word(space: Workspace) -> None:
    st.subheader("One word's strongest contexts", anchor=False)
    row = looked_up(space, word_picker(space)).row
    found = jobs.need("counts", [space.counts], "Counting")
    if found is None or row is None or row >= len(found[0].words):
        return
    counts = found[0]
    say(
        f"“{counts.words[row]}” is seen {counts.frequencies[row]:,}×, and has a total of "
        f"{counts.totals[row]:,.6g} meetings with words in its window."
    )
    size, total = len(counts.words), counts.margins.total
    small(
        f"To check by hand: PMI = ln(together × N / (word's total × context's total)), where N = "
        f"{total:,.0f} is the total of all words. Smoothing first adds λ to “together”, λ × "
        f"{size:,} (the number of words) to each total, and λ × {size:,}² to N."
    )
    named = list(formulas(space, state.chosen("others") == "true").items())
    for start in range(0, len(named), 2):
        for column, (name, method) in zip(st.columns(2), named[start : start + 2], strict=True):
            with column:
                st.markdown(f"**{name}**")
                frame = top_contexts(counts, method, row)
                formats = dict(zip(frame.columns[1:], ("%.2f", "%g", "%g"), strict=False))
                show.table(frame, f"contexts-{method.name}", formats)
