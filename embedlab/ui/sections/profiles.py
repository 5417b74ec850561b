"""Rare words: what each smoothing does to PMI itself. None of this needs an SVD."""

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embedlab.analysis.bands import BANDS
from embedlab.analysis.evidence import row_of
from embedlab.analysis.pmi_profile import ALONG_LAMBDA, STRONGEST, Profile, profiling, top_contexts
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
    with headline:
        finding(_bias(found[0], found[1], space.smoothing))
    slot = st.container()
    others = st.toggle("Add the other two smoothings", **linked("others"))
    profiles = {
        name: (found[n], colour_of(method.name)) for n, (name, method) in enumerate(named.items())
    }
    with slot:
        shown = dict(list(profiles.items())[: 4 if others else 2])
        show.chart(
            show.shared(("ridges", space.identity, others), lambda: pmi_ridges(shown)),
            "pmi-ridges",
            "The distribution of PMI in each frequency band",
        )


def _bias(plain: Profile, smoothed: Profile, smoothing: float) -> str:
    rare, frequent = np.flatnonzero(plain.words)[[0, -1]]
    bias = (
        f"Without smoothing, words seen {BANDS[rare]} have a mean PMI of {plain.mean[rare]:.1f}, "
        "against "
        f"{plain.mean[frequent]:.1f} for those seen {BANDS[frequent]}, and {plain.rarest_words} "
        "take "
        f"{plain.rarest_share[frequent]:.0%} of the latter's {STRONGEST} strongest contexts."
    )
    if not smoothing:
        return f"{bias} Raise λ to see that change."
    return (
        f"{bias} With λ = {smoothing:.3g}: {smoothed.mean[rare]:.1f}, "
        f"{smoothed.mean[frequent]:.1f} "
        f"and {smoothed.rarest_share[frequent]:.0%}."
    )


def smoothings_table(space: Workspace) -> None:
    named = formulas(space)
    if found := waiting.all_stored([profiling(space.text, method) for method in named.values()]):
        st.subheader("Three ways of smoothing", anchor=False)
        bands = np.flatnonzero(found[0].words)
        measures = {
            "Mean PMI": [profile.mean[bands] for profile in found],
            f"{found[0].rarest_words.capitalize()} in the top {STRONGEST}, %": [
                100 * profile.rarest_share[bands] for profile in found
            ],
        }
        frames = [
            pd.DataFrame(
                {
                    "Measure": measure,
                    "For words seen": [BANDS[band] for band in bands],
                    **dict(zip(named, values, strict=True)),
                }
            )
            for measure, values in measures.items()
        ]
        show.table(pd.concat(frames, ignore_index=True), "smoothings", dict.fromkeys(named, "%.2f"))
        space.show_settings()


def rarest_contexts_section(space: Workspace) -> None:
    st.subheader("Rare contexts as λ grows", anchor=False)
    tasks = [
        profiling(space.text, space.like(Dirichlet, smoothing=value)) for value in ALONG_LAMBDA
    ]
    if found := waiting.need("rarest", tasks, "Weighing the counts", patience=0.2):
        along = dict(zip(ALONG_LAMBDA, found, strict=True))
        figure = show.shared(
            ("rarest", space.identity), lambda: rarest_contexts(along, space.smoothing)
        )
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
        f"“{counts.words[row]}” is seen {counts.frequencies[row]:,}×. “Together” is the pair's "
        "count."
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
