"""Which λ is best here, and is it really better than none?"""

import streamlit as st

from embedlab.ui.reproduce import corpus_of, method_of, reproduce, scoring_of, training_steps
from embedlab.ui.sections.curves import curves
from embedlab.ui.sections.spearman import spearman
from embedlab.ui.sections.unrated import unrated
from embedlab.ui.workspace import workspace

st.title("Tune λ", anchor=False)
space = workspace()

if space.sets:
    setting = curves(
        space, headline=st.container(horizontal=True, vertical_alignment="center", wrap=True)
    )
    spearman(space)

    method, scoring = method_of(space.method, without=setting), scoring_of(space)
    train, trained = training_steps(space)
    reproduce(
        space,
        [
            ["sweep", *corpus_of(space).words, *method.words, "--setting", setting, *scoring.words],
            train,
            ["evaluate", "vectors.embedlab", *scoring.words],
        ],
        [
            f"method = {method.python}",
            f"sweep = embedlab.sweep(corpus, method, setting={setting!r}, {scoring.python})",
            "print(sweep.verdict())",
            trained,
            f"print(embedlab.evaluate(vectors, {scoring.python}).average)",
        ],
    )
else:
    unrated(space)
