"""The data of the course's steps on real text, from the sidebar's corpus."""

from dataclasses import replace

import streamlit as st

from embedlab.analysis.lesson.real_text import STEPS, Data
from embedlab.analysis.report.plan import ReportPlan
from embedlab.analysis.report.result import SmoothingStudy
from embedlab.errors import EmbedlabError
from embedlab.methods.dirichlet import Dirichlet
from embedlab.ui import jobs
from embedlab.ui.workspace import Workspace, workspace
from embedlab.web.smoothing_report import html_page

_FINISHED = "_lesson data"


def needed_by(page: str) -> list[str]:
    """The steps on real text that a page of the course shows."""
    if page == "report":
        return [page]
    return [name for name in STEPS if page in (name, "handout")]


def data_of(names: list[str]) -> dict[str, Data]:
    """Those that are ready. For the others the page shows its progress, and is drawn again."""
    try:
        if not names:
            return {}
        space = workspace()
        method = Dirichlet.like(space.method).with_lambda(Dirichlet().smoothing)
        space = replace(space, method=method, smoothing=method.smoothing)
        return _report(space) if names == ["report"] else _steps(space, names)
    except jobs.NotReady:
        return {}
    except EmbedlabError as error:
        return {name: {"problem": str(error)} for name in names}


def _report(space: Workspace) -> dict[str, Data]:
    plan, done = ReportPlan(space.selection, space.method, space.sets), jobs.snapshot()
    study = plan.result(done)
    if study:
        return {"report": {"page": _report_page(space.identity, study)}}
    jobs.gather("lesson", [*plan.tasks, *plan.follow_up(done)], "Making the report", done=done)
    return {}


@st.cache_resource(max_entries=3, ttl=1800, show_spinner=False)
def _report_page(identity: str, _study: SmoothingStudy) -> str:
    """Packing it takes seconds, so a class shares it."""
    return html_page(_study)


def _steps(space: Workspace, names: list[str]) -> dict[str, Data]:
    # The data cover every λ, so a move of the slider finds them in the session.
    identity = space.identity
    if st.session_state.get(_FINISHED, [None])[0] != identity:
        st.session_state[_FINISHED] = (identity, {})
    finished = st.session_state[_FINISHED][1]

    done, tasks = jobs.snapshot(), []
    for name in [name for name in names if name not in finished]:
        step = STEPS[name](space.selection, Dirichlet.like(space.method), space.sets)
        data = step.data(done)
        if data is None:
            tasks += step.tasks(done)
        else:
            finished[name] = data
    if tasks:
        jobs.gather("lesson", tasks, "Working on the sidebar's corpus", done=done)
    return dict(finished)
