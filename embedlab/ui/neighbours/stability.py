"""Neighbours: do they survive slightly different text?"""

import pandas as pd
import streamlit as st

from embedlab.analysis.neighbours.lists import NEAREST, Query
from embedlab.analysis.neighbours.stability import (
    LEAST_OCCURRENCES,
    ROUNDS,
    resample_tasks,
    support,
    units,
)
from embedlab.jobs.request import job_name
from embedlab.ui import jobs, state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import say
from embedlab.ui.workspace import Workspace
from embedlab.vectors.stems import looks_alike
from embedlab.vectors.vectors import Vectors
from embedlab.wording import counted


def across_resamples(
    space: Workspace, query: Query, vectors: Vectors, neighbours: list[str]
) -> None:
    row = vectors.row(query.word)
    if row is None or vectors.seen[row] < LEAST_OCCURRENCES:
        say(
            f"Below {LEAST_OCCURRENCES} occurrences a resample either lacks the word or repeats "
            "the same few lines, so its neighbours would look steady for no good reason. Judge the "
            "lines above."
        )
        return
    about = (
        f"This makes the vectors {ROUNDS} more times, each from a resample: a random draw of the "
        f"text's {units(space.selection)}, in which some come twice and some not at all. A "
        f"neighbour's support is how often it stays in the top {NEAREST}."
    )
    if space.method.uses_spelling:
        about += " Spelling is left out of this, so that support comes from the text alone."
    say(about)
    tasks = resample_tasks(space.text, space.method, query)
    asked = job_name(tasks[0].needs[:1])  # One request serves every word, until settings change.
    if state.chosen("retrain") != asked:
        label = space.working("Retrain", ROUNDS)
        st.button(label, type="primary", on_click=state.choose, args=("retrain", asked))
        return
    rounds = [found for found in jobs.gather("resamples", tasks, "Retraining") if found]
    if rounds:
        name = f"Support in {counted(len(rounds), 'resample')}"
        bar = st.column_config.ProgressColumn(max_value=1, format="percent", width="large")
        alike = [looks_alike(vectors.words[row], other) for other in neighbours]
        table = pd.DataFrame(
            {"Neighbour": neighbours, name: support(rounds, neighbours), "Spelled alike": alike}
        )
        show.table(table, "stability", column_config={name: bar})
