"""Tune λ: the sweep's curves, and its verdict."""

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embedlab.analysis.budget import check_fit
from embedlab.analysis.sweep import Sweep, gathered, sweep_values, sweeping, trainings_in
from embedlab.analysis.tables import sweep_table
from embedlab.analysis.tasks import Task
from embedlab.analysis.training import sliced
from embedlab.charts.sweep import mean_curve, set_curves
from embedlab.corpus.slices import Slice, parse_size
from embedlab.evaluation.scores import INTERVALS, Scores
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.ui import show, waiting
from embedlab.ui.link import linked
from embedlab.ui.sidebar import SIZES, choose_smoothing
from embedlab.ui.text import finding, small
from embedlab.ui.workspace import Workspace

LASTING_FROM = 120
"""A sweep of more seconds than this keeps running when the visitor turns to another."""


def swept_setting(space: Workspace) -> str:
    """The setting that the visitor chose to sweep; at first λ, or the method's own."""
    numeric = [name for name, rule in space.method.rules().items() if rule.grid]
    usual = next((name for name in ("smoothing", "rho", "alpha") if name in numeric), "window")
    chosen = st.selectbox(
        "Setting to sweep",
        numeric,
        None,
        placeholder=space.method.rules()[usual].label,
        width=190,
        **linked("sweep"),
    )
    return chosen or usual


def curves(space: Workspace, headline: DeltaGenerator) -> str:
    """Draws the curves as their points arrive, and returns the setting that they are about."""
    progress, charts = st.container(), st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sizes = [size for size in SIZES if parse_size(size) < len(space.corpus)]
        overlaid = st.multiselect(
            "Overlay smaller slices", sizes, width=300, max_selections=6, **linked("overlay")
        )
        setting = swept_setting(space)
        mean = st.radio(
            "Mean",
            ("weighted", "plain"),
            horizontal=True,
            help="The paper takes the plain mean of the sets. Weighing them by their pairs is far "
            "less noisy, and is what the recommendation uses.",
            **linked("mean"),
        )
    with progress:
        sweep, finished, others = _sweeps(space, setting, overlaid)
    with headline:
        finding(
            sweep.verdict()
            if finished
            else f"Scoring {space.method.rules()[setting].label} on {len(space.sets)} test "
            f"set{'s' * (len(space.sets) > 1)}. The curve fills in as results arrive."
        )
    chosen = getattr(space.method, setting)
    if finished:
        with headline:
            _offer(sweep, chosen)
    points = [(name, len(each.values)) for name, each in {"": sweep, **others}.items()]
    identity = (space.identity, setting, mean, points)
    draw = partial(
        mean_curve,
        sweep,
        chosen,
        weighted=mean == "weighted",
        finished=finished,
        others=others,
        name=str(space.part).capitalize(),
    )
    clicks = (
        {"on_select": _go_to_clicked, "selection_mode": "points"} if setting == "smoothing" else {}
    )
    with charts:
        left, right = st.columns([3, 2])
        with left:
            figure = show.shared(("mean", *identity), draw)
            show.chart(figure, "mean-curve", "The mean score against the swept setting", **clicks)
        with right:
            figure = show.shared(("sets", *identity), partial(set_curves, sweep, chosen))
            show.chart(figure, "set-curves", "Each test set's score against the swept setting")
        space.show_settings(without=setting)
        if finished:
            small(_how_to_read(sweep))
    if (listed := st.expander("Every point of the curves", key="points", on_change="rerun")).open:
        with listed:
            show.table(sweep_table(sweep), "sweep", {sweep.rule.label: "%.3g"})
    if setting == "smoothing" and len(sweep.values) < 2:
        raise waiting.NotReady  # The table's own solve would slow the first points.
    return setting


def _sweeps(
    space: Workspace, setting: str, overlaid: list[str]
) -> tuple[Sweep, bool, dict[str, Sweep]]:
    """The slice's own sweep so far, whether it is whole, and the sweeps of the overlaid sizes."""
    values = sweep_values(space.method, setting, None)
    costliest, trainings = trainings_in(space.method, setting, values)
    if costliest != space.method:
        check_fit(space.corpus, costliest)
    parts = [space.part, *(_resized(space.part, parse_size(size)) for size in overlaid)]
    unswept = replace(space, method=space.method.but(setting, values[0]), smoothing=0)
    plans = [_plan(unswept.identity, part, setting, unswept) for part in parts]
    tasks = [task for plan in plans for task in plan.values()]
    lasting = space.cost.seconds * trainings > LASTING_FROM
    label = space.working(f"Sweeping {space.book.label}", trainings)
    results = iter(waiting.gather("sweep", tasks, label, lasting=lasting))
    found = [{value: scores for value in plan if (scores := next(results))} for plan in plans]
    sweeps = [gathered(space.method, setting, scores) for scores in found]
    others = {str(part).capitalize(): s for part, s in zip(parts[1:], sweeps[1:], strict=True)}
    return sweeps[0], len(found[0]) == len(values), others


@st.cache_resource(max_entries=60, ttl=1800, show_spinner=False)
def _plan(identity: str, part: Slice, setting: str, _space: Workspace) -> dict[float, Task[Scores]]:
    """Naming a sweep's few hundred tasks takes longer than drawing it, so reruns share them."""
    values = sweep_values(_space.method, setting, None)
    text = sliced(_space.whole, part)
    return sweeping(text, _space.method, setting, values, _space.sets, _space.missing)


def _resized(part: Slice, size: int) -> Slice:
    return Slice.first(size) if part.kind == "whole" else replace(part, size=size)


def _offer(sweep: Sweep, chosen: float) -> None:
    best = sweep.recommended
    if sweep.setting == "smoothing":
        st.button(
            f"Use λ = {best:.3g}",
            on_click=choose_smoothing,
            args=(best,),
            disabled=best == chosen,
            icon=":material/star:",
        )


def _how_to_read(sweep: Sweep) -> str:
    name, (low, high) = sweep.rule.label, sweep.recommendation.plateau
    return (
        f"Where the band leaves the dashed line, the difference from {name} = {sweep.reference:g} "
        "is beyond noise. "
        f"On the plateau, {low:.3g} to {high:.3g}, these pairs cannot tell a value from the peak. "
        f"The peak's own height flatters it, since the same pairs chose it. {INTERVALS}"
    )


def _go_to_clicked() -> None:
    for point in st.session_state["mean-curve"].selection.points[:1]:
        if (value := point.get("customdata")) in LAMBDAS:
            choose_smoothing(value)
