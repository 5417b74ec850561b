"""Rare words: what each smoothing does to PMI itself. None of this needs an SVD."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from embedlab.analysis.bands import BANDS
from embedlab.analysis.rare_words.pmi_profile import (
    STRONGEST,
    Profile,
    bias_sentence,
    profile_task,
    profiles_table,
    top_contexts,
)
from embedlab.charts.rare_words import pmi_ridges
from embedlab.charts.style import colour_of
from embedlab.matrix.counts import Counts
from embedlab.methods import Cds, Dirichlet, Discount, Ppmi
from embedlab.methods.dirichlet import LAMBDA_RULE, LAMBDAS
from embedlab.methods.families.factorised import SvdMethod
from embedlab.ui import jobs, state
from embedlab.ui.along_lambda import TasksByLambda, each_step
from embedlab.ui.rare_words.planted import UNSMOOTHED
from embedlab.ui.widgets import lambda_view, show
from embedlab.ui.widgets.text import say, small
from embedlab.ui.widgets.words import looked_up, word_picker
from embedlab.ui.workspace import Workspace
from embedlab.web import terms
from embedlab.web.live import Part
from embedlab.web.live.bars import Series, bars, series
from embedlab.web.live.tables import Step, as_step, table


def _smoothed(space: Workspace, smoothing: float) -> SvdMethod:
    return Dirichlet.like(space.method).with_lambda(smoothing)


def _other_smoothings(space: Workspace) -> dict[str, SvdMethod]:
    by_context = Cds.like(space.method)
    return {
        f"Context smoothing, α = {by_context.alpha:g}": by_context,
        "Discounting": Discount.like(space.method),
    }


def bias(space: Workspace) -> None:
    """PMI in each frequency band, without smoothing and at each step of λ."""
    tasks = [profile_task(space.text, _smoothed(space, value)) for value in (0.0, space.smoothing)]
    found = jobs.need("profiles", tasks, "Weighing the counts")
    if found is None:
        return
    plain, chosen = found

    def all_tasks() -> TasksByLambda:
        return {value: [profile_task(space.text, _smoothed(space, value))] for value in LAMBDAS}

    def at_step(value: float, profile: Profile) -> tuple[str, tuple[Series, Series]]:
        name = LAMBDA_RULE.spell(value)
        return bias_sentence(plain, profile, name if value else None), _measures(name, profile)

    steps = each_step("profiles along λ", space.at_any_lambda.identity, all_tasks, at_step)
    small(terms.PMI)
    sentences = [step and step[0] for step in steps]
    lambda_view.draw(Part("sentence", {"steps": sentences, "kind": "say"}), "bias")

    groups = [f"Seen {BANDS[band]}" for band in np.flatnonzero(plain.words)]
    rarest = plain.rarest_words.capitalize()
    titles = {
        "mean-pmi": f"A word's mean {plain.measure} with its contexts",
        "rarest-contexts": f"{rarest} in its {STRONGEST} strongest contexts",
    }
    columns, fixed = st.columns(2, gap="medium"), _measures(UNSMOOTHED, plain)
    for place, (key, title) in enumerate(titles.items()):
        with columns[place]:
            along = [step and step[1][place] for step in steps]
            lambda_view.draw(bars(title, groups, fixed[place], along), key)
    with lambda_view.at_rest("bias", note=False):
        named = {UNSMOOTHED: plain, LAMBDA_RULE.spell(space.smoothing): chosen}
        show.download(partial(profiles_table, named), "pmi-by-frequency")


def _measures(name: str, profile: Profile) -> tuple[Series, Series]:
    bands = np.flatnonzero(profile.words)
    means, shares = profile.mean[bands], profile.rarest_share[bands]
    return series(name, means, "z.1f"), series(name, shares, ".0%")


def three_smoothings(space: Workspace) -> None:
    methods = {
        UNSMOOTHED: _smoothed(space, 0.0),
        f"Dirichlet, {LAMBDA_RULE.spell(space.smoothing)}": _smoothed(space, space.smoothing),
        **_other_smoothings(space),
    }
    tasks = [profile_task(space.text, method) for method in methods.values()]
    found = jobs.need("smoothings", tasks, "Weighing the counts")
    if found is None:
        return
    profiles = dict(zip(methods, found, strict=True))
    small(
        "Adding λ to every count is Dirichlet smoothing. Context smoothing makes rare contexts "
        "seem commoner, and discounting lowers the PMI of pairs with small counts. Each outline "
        "shows how the PMI values of a band of words are spread."
    )
    colours = [colour_of(kind.name) for kind in (Ppmi, Dirichlet, Cds, Discount)]
    ridges = dict(zip(methods, zip(found, colours, strict=True), strict=True))
    figure = show.shared(("ridges", space.identity), partial(pmi_ridges, ridges))
    show.chart(figure, "pmi-ridges", "The distribution of PMI in each frequency band")
    show.table(profiles_table(profiles), "smoothings", dict.fromkeys(methods, "%.2f"))
    space.show_settings()


def one_word(space: Workspace) -> None:
    st.subheader("One word's strongest contexts", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = word_picker(space)
        all_three = state.toggle("Add the other two smoothings", "others")
    row = looked_up(space, typed).row
    found = jobs.need("counts", [space.counts], "Counting")
    if found is None or row is None or row >= len(found[0].words):
        return
    counts = found[0]
    say(
        f"“{counts.words[row]}” is seen {counts.frequencies[row]:,}×. These contexts have the "
        "highest PMI with it. As λ grows, those that are rare themselves lose the most."
    )
    steps = _contexts_along_lambda(space.at_any_lambda.identity, row, space, counts)
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap=None):
        _fixed_contexts(UNSMOOTHED, Ppmi.like(space.method), counts, row)
    with right, st.container(gap=None):
        lambda_view.draw(table(steps, [0]), "contexts-dirichlet")
        with lambda_view.at_rest("contexts", note=False):
            frame = _frame(counts, _smoothed(space, space.smoothing), row)
            show.download(frame, "contexts-dirichlet")
    if all_three:
        others = _other_smoothings(space).items()
        for column, (name, method) in zip(st.columns(2, gap="medium"), others, strict=True):
            with column, st.container(gap=None):
                _fixed_contexts(name, method, counts, row)

    size, total = len(counts.words), counts.margins.total
    small(
        "To check by hand: PMI = ln(together × N / (word's total × context's total)). A total "
        f"counts a word's meetings with all words: this word's is {counts.totals[row]:,.6g}, and "
        f"N = {total:,.0f} is the sum of all totals. Smoothing first adds λ to “together”, λ × "
        f"{size:,} (the number of words) to each total, and λ × {size:,}² to N."
    )


def _fixed_contexts(name: str, method: SvdMethod, counts: Counts, row: int) -> None:
    key = f"contexts-{method.name}"
    lambda_view.draw(table([_contexts(name, counts, method, row)], [0]), key)
    show.download(_frame(counts, method, row), key)


def _frame(counts: Counts, method: SvdMethod, row: int) -> Callable[[], pd.DataFrame]:
    return lambda: pd.DataFrame(top_contexts(counts, method, row))


def _contexts(name: str, counts: Counts, method: SvdMethod, row: int) -> Step:
    columns = top_contexts(counts, method, row)
    formats = dict(zip(list(columns)[1:], (".2f", ",g", ",.7g"), strict=False))
    return as_step(name, columns, formats)


@st.cache_resource(max_entries=300, ttl=1800, show_spinner=False)
def _contexts_along_lambda(
    identity: str, row: int, _space: Workspace, _counts: Counts
) -> lambda_view.Encoded:
    """One word's PMI is so quickly made that no worker is asked for it."""
    methods = {LAMBDA_RULE.spell(value): _smoothed(_space, value) for value in LAMBDAS}
    return lambda_view.encoded(
        [_contexts(name, _counts, method, row) for name, method in methods.items()]
    )
