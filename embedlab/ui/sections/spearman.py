"""Tune λ: the Spearman table at the chosen λ."""

import streamlit as st

from embedlab.analysis.scoring import scoring
from embedlab.analysis.tables import spearman_table
from embedlab.ui import live, show
from embedlab.ui.text import notes
from embedlab.ui.workspace import Workspace

BARELY_COVERED = 0.1


def spearman(space: Workspace) -> None:
    st.subheader(f"Test sets at {space.names[1]}" if space.smooths else "Test sets", anchor=False)
    before = scoring(space.unsmoothed, space.sets, space.missing)
    found = live.follow(
        space,
        "scores",
        lambda vectors: [before, scoring(vectors, space.sets, space.missing)],
        space.working("Scoring", 2),
    )
    if found is None:
        return
    old, new = found.results
    show.table(spearman_table(old, new, space.names), "spearman", {"Difference": "%+.3f"})
    space.show_settings(found.preview)
    notices = [*new.notices, *(notice for pairs in space.sets for notice in pairs.notices)]
    if sum(s.covered for s in new.sets) < BARELY_COVERED * sum(s.pairs for s in new.sets):
        notices.append(
            f"Few of the rated words are in this text. If its language is not “{space.language}”, "
            "set the language under “Reading the text” in the sidebar."
        )
    notes(notices)
