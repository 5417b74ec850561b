"""Tune λ: the verdict, and the two curves that it rests on."""

from functools import partial

import streamlit as st

from embedlab.analysis.tuning.sweep import Sweep
from embedlab.charts.sweep import main_curve
from embedlab.evaluation.planted import why_too_small
from embedlab.evaluation.scores import PLAIN
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.ui import jobs
from embedlab.ui.sidebar.panel import choose_setting
from embedlab.ui.tune.sweeps import Found, View, title_of
from embedlab.ui.widgets import lambda_view, show
from embedlab.ui.widgets.text import finding, notes, reading
from embedlab.ui.workspace import Workspace
from embedlab.web import terms

HEIGHT = 262


def headline(space: Workspace, found: Found) -> None:
    verdict = found.verdict
    with st.container(horizontal=True, vertical_alignment="center", key="verdict"):
        if not verdict.final:
            finding(jobs.why_halted("sweep") or "Measuring. The curves fill in as results arrive.")
            return
        finding(verdict.headline)
        if (advice := verdict.advice) is not None:
            sweep = verdict.sweeps[0]
            in_use = advice == getattr(space.method, sweep.setting)
            st.button(
                f"Use {sweep.rule.spell(advice)}",
                on_click=choose_setting,
                args=(sweep.setting, advice),
                disabled=in_use,
                type="primary",
                icon=":material/star:",
            )
    notes(filter(None, [verdict.disagreement]))


def main_curves(space: Workspace, view: View, found: Found) -> None:
    """Planted words beside human ratings, or the one of them that this text allows."""
    verdict = found.verdict
    sweeps = [sweep for sweep in (verdict.planted, verdict.ratings) if sweep]
    for column, sweep in zip(st.columns(len(sweeps) or 1, gap="medium"), sweeps, strict=False):
        with column, st.container(gap="xxsmall"):
            lead, numbers = (
                f"{sweep.title}.",
                "Too few rated words are in this text." * verdict.final,
            )
            if verdict.final and sweep.curve():
                lead, numbers = verdict.finding(sweep)
            reading(lead, terms.PLANTED if sweep.planted else terms.RATINGS)
            _curve(space, view, found, sweep)
            reading("", numbers)
    notes(filter(None, [why_too_small(space.corpus.frequencies)]))
    with lambda_view.at_rest("settings", note=False):
        space.show_settings(any(not s.final for s in sweeps) and found.has_begun, scored=True)


def _curve(space: Workspace, view: View, found: Found, sweep: Sweep) -> None:
    measure = "planted" if sweep.planted else "ratings"
    others = {name: own for name, each in found.overlays.items() if (own := getattr(each, measure))}
    draw = partial(
        main_curve,
        sweep,
        PLAIN if view.mean == "plain" and not sweep.planted else "",
        finished=found.verdict.final,
        others=others,
        label=title_of(space.part, space.part),
        height=HEIGHT + 40 * bool(others) + 12 * len(others),
    )
    points = [(name, each.values, each.previews) for name, each in {"": sweep, **others}.items()]
    identity = (measure, space.identity, repr(view), repr(points), found.verdict.final)
    key = "planted-curve" if sweep.planted else "mean-curve"
    clicks = {"on_select": partial(_go_to_clicked, key, sweep), "selection_mode": "points"}
    alt = f"{sweep.title}: the score against {sweep.rule.name}"
    show.chart(show.shared(identity, draw), key, alt, **clicks)


def _go_to_clicked(key: str, sweep: Sweep) -> None:
    on_offer = LAMBDAS if sweep.setting == LAMBDA_SETTING else sweep.values
    for point in st.session_state[key].selection.points[:1]:
        if (value := point.get("customdata")) in on_offer:
            choose_setting(sweep.setting, value)
