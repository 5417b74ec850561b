"""Tune λ: the verdict, and the two curves that it rests on."""

from functools import partial

import streamlit as st

from embedlab.analysis.tuning.sweep import BAND, PREVIEW, Sweep
from embedlab.analysis.tuning.verdict import Verdict
from embedlab.charts.sweep import HOW_TO_READ, main_curve
from embedlab.evaluation.planted import why_too_small
from embedlab.evaluation.scores import PLAIN
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.ui import jobs
from embedlab.ui.sidebar.panel import choose_setting
from embedlab.ui.tune.sweeps import Curves, View, title_of
from embedlab.ui.widgets import lambda_view, show
from embedlab.ui.widgets.text import finding, notes, reading, small
from embedlab.ui.workspace import Workspace
from embedlab.web import terms

HEIGHT = 250

OVERLAID = (
    "A larger text has more words to rank among, so each curve shows its gain over its own start."
)


def headline(space: Workspace, curves: Curves) -> None:
    verdict = curves.verdict
    with st.container(horizontal=True, vertical_alignment="center", key="verdict"):
        if not verdict.final:
            finding(jobs.why_halted("sweep") or _while_measuring(curves))
            return
        finding(verdict.sentence)
        sweep = verdict.deciding
        if sweep:
            in_use = sweep.recommended == getattr(space.method, sweep.setting)
            st.button(
                f"{'Using' if in_use else 'Use'} {sweep.rule.spell(sweep.recommended)}",
                on_click=choose_setting,
                args=(sweep.setting, sweep.recommended),
                disabled=in_use,
                type="primary",
                icon=":material/star:",
            )
    if verdict.disagreement:
        notes([verdict.disagreement])


def _while_measuring(curves: Curves) -> str:
    if curves.provisional is None:
        return "Measuring. The curves fill in as results arrive."
    return f"{curves.provisional.headline} This is a first estimate, and is still being refined."


def main_curves(space: Workspace, view: View, curves: Curves) -> None:
    """Planted words beside human ratings, or the one of them that this text allows."""
    verdict = curves.verdict
    sweeps = [sweep for sweep in (verdict.planted, verdict.ratings) if sweep]
    for column, sweep in zip(st.columns(len(sweeps) or 1, gap="medium"), sweeps, strict=False):
        with column, st.container(gap="xxsmall"):
            name = PLAIN if view.mean == "plain" and not sweep.planted else ""
            lead, figures = _finding(verdict, sweep, name)
            reading(lead, terms.PLANTED_IN_BRIEF if sweep.planted else terms.RATINGS)
            _curve(space, view, curves, sweep, name)
            reading("", figures)
            if sweep.planted and curves.overlays:
                small(OVERLAID)
    obstacle = why_too_small(space.corpus.frequencies)
    if obstacle:
        notes([obstacle])
    with lambda_view.at_rest("settings", note=False):
        is_preview = curves.has_begun and not all(sweep.final for sweep in sweeps)
        space.show_settings(is_preview, scored=True)
    if sweeps:
        _how_sure(verdict)


def _finding(verdict: Verdict, sweep: Sweep, name: str) -> tuple[str, str]:
    if not verdict.final:
        return f"{sweep.title}.", ""
    if not sweep.curve():
        return f"{sweep.title}.", "Too few rated words are in this text."
    return verdict.finding(sweep, name)


def _how_sure(verdict: Verdict) -> None:
    with st.expander("How sure is this?"):
        small(f"{HOW_TO_READ} {PREVIEW} {BAND}")
        if verdict.final:
            for sweep in verdict.sweeps:
                reading(f"{sweep.title}.", verdict.evidence(sweep))


def _curve(space: Workspace, view: View, curves: Curves, sweep: Sweep, name: str) -> None:
    others = {}
    for title, overlay in curves.overlays.items():
        other = overlay.planted if sweep.planted else overlay.ratings
        if other:
            others[title] = other
    legend_height = 40 + 12 * len(others) if others else 0
    draw = partial(
        main_curve,
        sweep,
        name,
        finished=curves.verdict.final,
        others=others,
        label=title_of(space.part, space.part),
        height=HEIGHT + legend_height,
    )
    key = "planted-curve" if sweep.planted else "mean-curve"
    points = [(title, each.values, each.previews) for title, each in {"": sweep, **others}.items()]
    identity = (key, space.identity, repr(view), repr(points), curves.verdict.final)
    show.chart(
        show.shared(identity, draw),
        key,
        f"{sweep.title}: the score against {sweep.rule.name}",
        on_select=partial(_go_to_clicked, key, sweep),
        selection_mode="points",
    )


def _go_to_clicked(key: str, sweep: Sweep) -> None:
    points = st.session_state[key].selection.points
    value = points[0].get("customdata") if points else None
    on_offer = LAMBDAS if sweep.setting == LAMBDA_SETTING else sweep.values
    if value in on_offer:
        choose_setting(sweep.setting, value)
