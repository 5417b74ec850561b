"""Tune λ: which sweeps the visitor wants, and how far they have come."""

from dataclasses import dataclass, replace

import streamlit as st

from embedlab.analysis.pipeline import Selection, slice_task
from embedlab.analysis.tuning.verdict import Verdict, VerdictPlan
from embedlab.corpus.fields.groups import natural_groups
from embedlab.corpus.sizes import parse_size
from embedlab.corpus.slices import Slice
from embedlab.tasks.budget import duration
from embedlab.ui import jobs, state
from embedlab.ui.previews import REST
from embedlab.ui.sidebar.documents import useful_fields
from embedlab.ui.sidebar.panel import SIZES
from embedlab.ui.workspace import Workspace
from embedlab.web import terms

MOST_GROUPS = 4
_MEANS = {"weighted": "Weighted by pairs", "plain": "Plain"}


@dataclass(frozen=True)
class View:
    """The choices under “Change the curves”."""

    setting: str
    overlaid: tuple[Slice, ...]
    mean: str


@dataclass(frozen=True)
class Curves:
    """The sweeps of the chosen slice and of those that overlay it, as far as they have come."""

    plan: VerdictPlan
    verdict: Verdict
    provisional: Verdict | None
    """What to say until the verdict is final."""
    overlays: dict[str, Verdict]
    """By the title in the legend."""
    overlay_plans: dict[Slice, VerdictPlan]

    @property
    def has_begun(self) -> bool:
        """Whether a curve is on screen, or none is to come."""
        sweeps = [sweep for sweep in (self.verdict.planted, self.verdict.ratings) if sweep]
        return self.verdict.final or any(len(sweep.values) > 1 for sweep in sweeps)


def choose_view(space: Workspace) -> View:
    numeric = {name: rule.label for name, rule in space.method.rules().items() if rule.grid}
    sizes = {size: size for size in SIZES if parse_size(size) < len(space.corpus)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        usual = space.method.main_setting
        setting = state.one_of(st.selectbox, "Setting to vary", "sweep", numeric, usual, width=190)
        overlaid = state.several(
            "Overlay smaller slices",
            "overlay",
            sizes,
            width=300,
            max_selections=6,
            help=f"One curve for each size of text, as in Figure 1 of {terms.PAPER}.",
        )
        groups = _groups(space)
        mean = state.one_of(
            st.radio,
            "Mean of the test sets",
            "mean",
            _MEANS,
            "weighted",
            horizontal=True,
            help="The paper takes the plain mean. Weighing the sets by their pairs is far less "
            "noisy, and is what the verdict goes by.",
        )
    smaller = (_resized(space.part, parse_size(size)) for size in overlaid)
    return View(setting, (*smaller, *groups), mean)


def _groups(space: Workspace) -> list[Slice]:
    fields = {field.name: field for field in useful_fields(space.corpus)}
    if not fields:
        return []
    about = (
        f"One curve for each of up to {MOST_GROUPS} groups. More text scores better, so to compare "
        "like with like, choose the same number of first tokens for all in the sidebar."
    )
    names = {"": "None"} | {name: name for name in fields}
    name = state.one_of(
        st.selectbox, "Overlay groups", "overlay_by", names, "", help=about, width=190
    )
    tokens, part = space.corpus.document_sizes, space.part
    groups = natural_groups(fields[name], tokens, MOST_GROUPS) if name else []
    return [replace(part, where=(*part.where, f"{name}={group}")) for group in groups]


def follow(space: Workspace, view: View) -> Curves:
    """Ask for the sweeps, show their progress, and give what has arrived."""
    rule = space.method.rules()[view.setting]
    values = tuple(sorted({*rule.grid, getattr(space.method, view.setting)}))
    # The tasks are the same whichever value is chosen, so all values share one cached plan.
    unswept = replace(space, method=space.method.but(view.setting, values[0]), smoothing=0)
    plans, tasks, seconds = {}, [], 0.0
    for part in (space.part, *view.overlaid):
        cached, own_seconds = _plan(unswept.identity, part, view.setting, values, unswept)
        plans[part] = cached.choosing(space.method)
        tasks += cached.tasks
        seconds += own_seconds
    plan = plans.pop(space.part)

    label = f"Trying {len(values)} values of {rule.name} ({duration(seconds)})"
    done = jobs.snapshot()
    verdict = plan.result(done)
    provisional = None if verdict.final else plan.provisional(done)
    # Until there is a first verdict, the sweep that gives it has all the cores.
    at_once = plan.at_once if provisional or verdict.final else 1
    lasting = seconds > jobs.LASTING_FROM
    jobs.gather("sweep", tasks, label, lasting=lasting, done=done, at_once=at_once)
    if plan.planted and plan.planted.outline and not jobs.why_halted("sweep"):
        jobs.redraw_after(plan.planted.outline.tasks, done)
    unfinished = [task for task in plan.follow_up(done) if done(task) is None]
    if unfinished:
        delay = REST if verdict.final else 0  # Only the slider's moves are worth waiting out.
        jobs.expect("converged", unfinished, delay=delay, at_once=at_once)
    overlays = {title_of(part, space.part): each.result(done) for part, each in plans.items()}
    return Curves(plan, verdict, provisional, overlays, plans)


@st.cache_resource(max_entries=60, ttl=1800, show_spinner=False)
def _plan(
    identity: str, part: Slice, setting: str, values: tuple[float, ...], _space: Workspace
) -> tuple[VerdictPlan, float]:
    """Naming a sweep's few hundred tasks takes longer than drawing it, so reruns share them."""
    corpus = _space.corpus if part == _space.part else part.apply(_space.all_text)
    selection = Selection.of(corpus, slice_task(_space.whole, part))
    plan = VerdictPlan.of(selection, _space.method, setting, values, _space.sets, _space.missing)
    return plan, plan.check()


def _resized(part: Slice, size: int) -> Slice:
    return replace(part, kind="first" if part.kind == "whole" else part.kind, size=size)


def title_of(part: Slice, chosen: Slice) -> str:
    """Only what tells it from the chosen slice, since a legend has little room."""
    if part.where != chosen.where:
        return part.where[-1].partition("=")[2].strip('"')
    tokens = replace(part, where=())
    return "All selected" if part.where and tokens == Slice() else str(tokens).capitalize()
