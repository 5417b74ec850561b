"""Rare words: what each smoothing does to PMI itself. None of this needs an SVD."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embedlab.analysis.evidence import row_of
from embedlab.analysis.pmi_profile import ALONG_LAMBDA, STRONGEST, profiling, top_contexts
from embedlab.charts.rare_words import pmi_ridges, rarest_contexts
from embedlab.charts.style import colour_of
from embedlab.errors import UnknownWord
from embedlab.methods import Cds, Dirichlet, Discount, Ppmi
from embedlab.methods.factorised import SvdMethod
from embedlab.ui import show, waiting
from embedlab.ui.link import linked
from embedlab.ui.text import finding, problem, say
from embedlab.ui.words import word_picker
from embedlab.ui.workspace import Workspace


def formulas(space: Workspace, all_three: bool = True) -> dict[str, SvdMethod]:
    """No smoothing, then the three ways of smoothing, by the names that the page gives them."""
    named: dict[str, SvdMethod] = {
        "No smoothing": space.like(Ppmi),
        f"Dirichlet, λ = {space.smoothing:.3g}": space.like(Dirichlet, smoothing=space.smoothing),
    }
    if all_three:
        cds = space.method if isinstance(space.method, Cds) else space.like(Cds)
        named |= {f"Context, α = {cds.alpha:g}": cds, "Discount": space.like(Discount)}
    return named


def distributions(space: Workspace, headline: DeltaGenerator) -> None:
    st.subheader("PMI by word frequency", anchor=False)
    named = formulas(space)
    tasks = [profiling(space.text, method) for method in named.values()]
    if (found := waiting.need("profiles", tasks, "Weighing the counts")) is None:
        return
    plain, smoothed = found[:2]
    change = (
        f"with λ = {space.smoothing:.3g} they hold {smoothed.rarest_share:.0%}."
        if space.smoothing
        else "raise λ to see that change."
    )
    with headline:
        finding(
            f"Without smoothing, {plain.rarest_words} hold {plain.rarest_share:.0%} of the places "
            f"among each word's {STRONGEST} strongest contexts; {change}"
        )
    slot = st.container()
    others = st.toggle("Add the other two smoothings", **linked("others"))
    profiles = {
        name: (found[n], colour_of(method.name)) for n, (name, method) in enumerate(named.items())
    }
    with slot:
        shown = dict(list(profiles.items())[: 4 if others else 2])
        show.chart(
            pmi_ridges(shown), "pmi-ridges", "The distribution of PMI in each frequency band"
        )


def smoothings_table(space: Workspace) -> None:
    named = formulas(space)
    if found := waiting.all_stored([profiling(space.text, method) for method in named.values()]):
        rows = [
            {
                "Smoothing": name,
                f"{profile.rarest_words.capitalize()} in the top {STRONGEST}": 100
                * profile.rarest_share,
                **{
                    f"Mean PMI, seen {band}": mean
                    for band, mean in profile.to_frame()[["Word seen", "Mean PMI"]].to_numpy()
                },
            }
            for name, profile in zip(named, found, strict=True)
        ]
        frame = pd.DataFrame(rows)
        show.table(
            frame,
            "smoothings",
            dict.fromkeys(frame.columns[2:], "%.2f") | {frame.columns[1]: "%.1f%%"},
        )


def rarest_contexts_section(space: Workspace) -> None:
    st.subheader("Rare contexts as λ grows", anchor=False)
    tasks = [
        profiling(space.text, space.like(Dirichlet, smoothing=value)) for value in ALONG_LAMBDA
    ]
    if found := waiting.need("rarest", tasks, "Weighing the counts", patience=0.2):
        figure = rarest_contexts(dict(zip(ALONG_LAMBDA, found, strict=True)), space.smoothing)
        show.chart(
            figure,
            "rarest-contexts",
            "The share of the rarest words among the strongest contexts, against λ",
        )


def one_word(space: Workspace) -> None:
    st.subheader("One word's strongest contexts", anchor=False)
    word = word_picker(space)
    if (found := waiting.need("counts", [space.counts], "Counting")) is None:
        return
    counts = found[0]
    try:
        row = row_of(counts, word)
    except UnknownWord as error:
        problem(str(error))
        return
    say(
        f"“{counts.words[row]}” is seen {counts.frequencies[row]:,}×. “Together” is the pair's count."
    )
    named = list(formulas(space, st.session_state.get("others", False)).items())
    for start in range(0, len(named), 2):
        for column, (name, method) in zip(st.columns(2), named[start : start + 2], strict=True):
            with column:
                st.markdown(f"**{name}**")
                show.table(
                    top_contexts(counts, method, row),
                    f"contexts-{method.name}",
                    {"PMI": "%.2f", "Together": "%g"},
                )
