"""The data of the course's steps on real text, from the sidebar's corpus."""

import streamlit as st

from embedlab.analysis.lesson.real_text import STEPS, Data
from embedlab.errors import EmbedlabError
from embedlab.methods.dirichlet import Dirichlet
from embedlab.ui import jobs
from embedlab.ui.workspace import workspace

_FINISHED = "_lesson data"


def needed_by(page: str) -> list[str]:
    """The steps on real text that a page of the course shows."""
    return [name for name in STEPS if page in (name, "handout")]


def data_of(names: list[str]) -> dict[str, Data]:
    """Those that are ready. For the others the page shows its progress, and is drawn again."""
    try:
        return _gather(names) if names else {}
    except jobs.NotReady:
        return {}
    except EmbedlabError as error:
        return {name: {"problem": str(error)} for name in names}


def _gather(names: list[str]) -> dict[str, Data]:
    space = workspace()
    # The data cover every λ, so a move of the slider finds them in the session.
    identity = space.at_any_lambda.identity
    if st.session_state.get(_FINISHED, [None])[0] != identity:
        st.session_state[_FINISHED] = (identity, {})
    finished = st.session_state[_FINISHED][1]

    method = Dirichlet.like(space.method).with_lambda(Dirichlet().smoothing)
    done, tasks = jobs.snapshot(), []
    for name in [name for name in names if name not in finished]:
        step = STEPS[name](space.selection, method, space.sets)
        data = step.data(done)
        if data is None:
            tasks += step.tasks(done)
        else:
            finished[name] = data
    if tasks:
        jobs.gather("lesson", tasks, "Working on the sidebar's corpus", done=done)
    return dict(finished)
