"""Rare words: what is left of the bias after the SVD."""

from dataclasses import replace
from typing import Any

from embedlab.analysis.rare_words.band_scores import band_scores_task
from embedlab.analysis.rare_words.diagnosis import stand_in_notices
from embedlab.analysis.rare_words.dimensions import dimensions_task
from embedlab.charts.rare_words import dimension_spread, scores_by_band
from embedlab.tasks.task import Task
from embedlab.ui import previews, state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import notes, say, small
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors
from embedlab.web import terms


def scores_by_frequency(space: Workspace) -> None:
    if not space.sets:
        small("This needs ratings in the corpus's language. You can add some on the Corpus page.")
        return

    def plan(vectors: Task[Vectors]) -> list[Task[Any]]:
        return [band_scores_task(each, space.sets) for each in (space.baseline, vectors)]

    found = previews.follow(space, "bands", plan, space.working("Scoring", 2))
    if found is None:
        return
    before, after = found.results
    if any(scores.weighted for scores in after.bands):
        identity = ("bands", space.identity, found.preview)
        figure = show.shared(identity, lambda: scores_by_band(before, after, space.names))
        show.chart(figure, "scores-by-band", "Spearman's ρ in each frequency band")
        small(
            f"{terms.RATINGS} Only pairs with both words in the text count here, and each set "
            "is weighed by its pairs in the band. Bars show 95% intervals."
        )
    else:
        small("Too few rated pairs are in this text to score any band.")
    space.show_settings(found.preview)


def wasted_dimensions(space: Workspace) -> None:
    small(
        "A few rare words that occur only with each other can take a whole dimension of the SVD, "
        "which then says nothing about any other word. The chart counts the words that share each."
    )
    notes(stand_in_notices(space.method, space.weighting))
    space = replace(space, method=space.weighting)  # Only an SVD's columns can be read this way.
    found = previews.follow(
        space,
        "dimensions",
        lambda vectors: [dimensions_task(space.baseline), dimensions_task(vectors)],
        space.working("Factorising", 2),
    )
    if found is None:
        return
    before, after = found.results
    show.chart(
        show.shared(
            ("spread", space.identity, found.preview),
            lambda: dimension_spread(before, after, space.names),
        ),
        "dimension-spread",
        "How many words share each dimension",
    )
    say(
        f"{len(before.wasted)} of {len(before.spread)} dimensions are spread over fewer than "
        f"{before.threshold:.0f} words at {space.names[0]}, and {len(after.wasted)} at "
        f"{space.names[1]}."
    )
    chosen = "The chosen λ" if space.has_lambda else space.names[1]
    sides = {"before": space.names[0], "after": chosen}
    tabs = state.tabs("wasted", sides)
    for tab, dimensions, side in zip(tabs, (before, after), sides, strict=True):
        with tab:
            show.table(dimensions.to_frame(), f"wasted-dimensions-{side}", rows=7)
    space.show_settings(found.preview)
