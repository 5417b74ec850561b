"""Step 7: from vectors to a score."""

import streamlit as st

from embedlab.analysis.lesson.question import Question
from embedlab.analysis.lesson.ranks import Ranks, pairs_needed
from embedlab.analysis.lesson.table import quoted
from embedlab.analysis.pipeline import cosines_task, scores_task
from embedlab.charts.lesson import intervals, rank_against_rank
from embedlab.charts.style import colour_of
from embedlab.errors import InputError
from embedlab.evaluation.scores import INTERVALS
from embedlab.ui import jobs, previews, state
from embedlab.ui.learn.corpus import lambda_slider
from embedlab.ui.widgets import show as shown
from embedlab.ui.widgets import text
from embedlab.ui.workspace import workspace

WIDTH = 0.1
NAMED = 4


def show() -> Question:
    st.markdown(
        "People have rated how alike pairs of words are. Rank the pairs by those ratings, and "
        "again by the **cosine** of the angle between their vectors. **Spearman's ρ** (not the ρ "
        "of 6b) is 1 if the two orders agree, and near 0 if they are unrelated. Other pairs would "
        "give another ρ: the fewer there are, the wider its interval."
    )
    left, middle, right = st.columns([2, 3, 7], vertical_alignment="center")
    with middle:
        lambda_slider()
    space = workspace()
    if not space.sets:
        raise InputError(
            f"There are no ratings for the language “{space.language}”. Choose the corpus “sample” "
            "in the sidebar for this step, or add ratings on the Tune λ page."
        )
    names = [pairs.name for pairs in space.sets]
    which = names.index(state.one_of(left.selectbox, "Test set", "learn_set", names, names[0]))
    found = previews.follow(
        space,
        "lesson scores",
        lambda vectors: [
            cosines_task(vectors, space.sets),
            scores_task(vectors, space.sets, space.missing),
        ],
        space.working("Training"),
    )
    if found is None:
        raise jobs.NotReady
    cosines, scores = found.results
    score = scores.sets[which]
    if score.estimate is None:
        raise InputError(
            f"{score.name} has no ρ here: this text covers {score.covered:,} of its "
            f"{score.pairs:,} pairs. Choose another set, or a longer text."
        )
    ranks = Ranks.of(space.sets[which], cosines.sets[which], space.missing)
    interval, size = score.estimate.interval, len(ranks.names)
    worst = ranks.worst(NAMED)
    with right:
        text.finding(
            f"On these {size:,} pairs ρ is {interval.value:.2f}, but anything from "
            f"{interval.low:.2f} to {interval.high:.2f} is plausible. The worst pair is "
            f"{quoted(ranks.names[worst[0]])}: rank {ranks.human[worst[0]]:g} for people, "
            f"{ranks.cosine[worst[0]]:g} by cosine."
        )
    left, right = st.columns([3, 2])
    with left:
        figure = rank_against_rank(ranks, worst, colour_of(score.name))
        shown.chart(figure, "ranks", "Each pair's rank by people against its rank by cosine")
    with right:
        sizes = [s.pairs if space.missing == "zero" else s.covered for s in scores.sets]
        shown.chart(intervals(scores.sets, sizes), "intervals", "Each test set's ρ and interval")
    space.show_settings(found.preview, scored=True)
    text.small(f"The text covers {score.covered:,} of the {score.pairs:,} pairs. {INTERVALS}")
    with st.expander("The pairs, worst first"):
        frame = ranks.to_frame()
        shown.table(frame, "ranks", dict.fromkeys(frame.columns[1:], "%g"))

    needed, width = pairs_needed(size, interval, WIDTH), interval.high - interval.low
    return Question(
        f"This interval is {width:.2f} wide. Four times the pairs would halve it. About how many "
        f"pairs would make it {WIDTH} wide?",
        needed,
        f"{size:,} × ({width:.3f} / {WIDTH})² ≈ {needed:,.0f}. A difference between two methods "
        "on a small set may be nothing but the choice of pairs.",
        within=0.2 * needed,
    )
