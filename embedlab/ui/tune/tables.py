"""Tune λ: each measure in detail. The tables hold the curves' own numbers and intervals."""

from functools import partial

import streamlit as st

from embedlab.analysis.tuning.sweep import PREVIEW, Sweep
from embedlab.charts.sweep import part_curves
from embedlab.evaluation.planted_scores import MEANING
from embedlab.message import joined
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.ui.tune.sweeps import Curves
from embedlab.ui.widgets import lambda_view, ratings, show
from embedlab.ui.widgets.sections import section
from embedlab.ui.widgets.text import notes, small
from embedlab.ui.workspace import Workspace
from embedlab.web.live.tables import Step, scores_frame, scores_step, scores_table

BARELY_COVERED = 0.1

INTERVAL = "The change is within noise if its interval, from “Low” to “High”, includes 0."


def planted(space: Workspace, curves: Curves) -> None:
    sweep = curves.verdict.planted
    if sweep is None or not sweep.at(sweep.reference):
        return
    notes(sweep.at(sweep.reference).notices)
    box = section("The planted words in detail: a table, and a curve for each group", "by_count")
    if not box.open:
        return
    with box:
        _table(space, sweep, "planted")
        small(f"{MEANING} “Change” and “Verdict” are about the rank. {INTERVAL}")
        _parts(space, sweep, "A curve for each group of planted words")


def spearman(space: Workspace, curves: Curves) -> None:
    sweep = curves.verdict.ratings
    if sweep is None or not sweep.at(sweep.reference):
        return
    _table(space, sweep, "spearman")
    credits = "; ".join(f"{pairs.name}, {ratings.credit(pairs)}" for pairs in space.sets)
    small(
        "A pair is covered if both its words are in the text. In the weighted mean, a set with "
        f"more pairs counts for more. {INTERVAL} The sets: {credits}."
    )
    scores = sweep.at(sweep.chosen) or sweep.at(sweep.reference)
    notices = [*scores.notices, *(notice for pairs in space.sets for notice in pairs.notices)]
    covered = sum(score.covered for score in scores.sets)
    if covered < BARELY_COVERED * sum(score.pairs for score in scores.sets):
        notices.append(
            f"Few of the rated words are in this text. If its language is not "
            f"{space.language_name}, set the language under “Reading the text” in the sidebar."
        )
    if notices:
        notes([joined(dict.fromkeys(notices))])
    title = "A curve for each test set"
    box = st.expander(title, expanded=True, key=title, on_change="rerun")
    if box.open:
        with box:
            _parts(space, sweep, title)


def every_point(curves: Curves) -> None:
    box = st.expander("Every point of the curves", key="points", on_change="rerun")
    if box.open:
        with box:
            small(f"{PREVIEW} The values that the slider rounds have more digits here.")
            for sweep in curves.verdict.sweeps:
                st.markdown(f"**{sweep.title}**")
                name = "sweep-planted" if sweep.planted else "sweep"
                show.table(sweep.to_frame(), name, {sweep.rule.label: "%.3g"})


def _table(space: Workspace, sweep: Sweep, name: str) -> None:
    """The chosen value against the reference. If λ is swept, the table follows the slider."""
    follows = sweep.setting == LAMBDA_SETTING
    steps = _steps(space, sweep, name) if follows else [scores_step(sweep, sweep.chosen)]
    with st.container(gap=None):
        with st.container() if follows else lambda_view.at_rest(f"{name} table"):
            lambda_view.draw(scores_table(steps), name)
        with lambda_view.at_rest(name, note=False):
            if sweep.at(sweep.chosen):
                show.download(partial(scores_frame, sweep, sweep.chosen), name)


def _steps(space: Workspace, sweep: Sweep, name: str) -> list[Step | None]:
    if not sweep.whole:  # Each new point widens the band, and so changes every step.
        return [scores_step(sweep, value) if value == sweep.chosen else None for value in LAMBDAS]
    known = (space.at_any_lambda.identity, name)
    solved = {value: _converged(known, value, sweep) for value in sweep.converged}
    return list((_first_pass(known, sweep) | solved).values())


@st.cache_resource(max_entries=60, ttl=1800, show_spinner=False)
def _first_pass(known: tuple[str, str], _sweep: Sweep) -> dict[float, Step | None]:
    return {value: scores_step(_sweep.with_converged({}), value) for value in LAMBDAS}


@st.cache_resource(max_entries=1000, ttl=1800, show_spinner=False)
def _converged(known: tuple[str, str], value: float, _sweep: Sweep) -> Step | None:
    return scores_step(_sweep, value)


def _parts(space: Workspace, sweep: Sweep, title: str) -> None:
    identity = (title, space.identity, sweep.setting, sweep.values, repr(sweep.previews))
    with st.container() if sweep.setting == LAMBDA_SETTING else lambda_view.at_rest(title):
        figure = show.shared(identity, partial(part_curves, sweep))
        show.chart(figure, "group-curves" if sweep.planted else "set-curves", title)
