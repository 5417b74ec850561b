"""Neighbours: the tabs under the lists. Only the open one is computed."""

from embedlab.analysis.neighbours.lists import Query
from embedlab.ui import state
from embedlab.ui.neighbours import stability, tools
from embedlab.ui.neighbours.contrast import contrast
from embedlab.ui.neighbours.evidence import evidence
from embedlab.ui.neighbours.thesaurus import thesaurus
from embedlab.ui.previews import Live
from embedlab.ui.widgets.text import small
from embedlab.ui.workspace import Workspace


def views(
    space: Workspace, query: Query, found: Live, near: list[str], before: list[str], known: bool
) -> None:
    vectors = found.results[0]
    of_the_word = {
        "Evidence": lambda: evidence(space, vectors, query.word, near + before),
        "Across λ": lambda: stability.across_lambda(space, query, near),
        "Stability": lambda: stability.across_resamples(space, query, vectors, near),
    }
    sections = of_the_word | {
        "Contrast": lambda: contrast(space, query.word),
        "Thesaurus": lambda: thesaurus(space),
        "Most changed": lambda: tools.most_changed(space, found.vectors),
        "Word list": lambda: tools.listed_words(vectors, query),
        "Analogy": lambda: tools.analogy(space, vectors),
    }
    for (title, section), tab in zip(
        sections.items(), state.tabs("view", [*sections]), strict=True
    ):
        if tab.open:
            with tab:
                if title in of_the_word and (query.sentences or not known):
                    small("This takes a word whose vector comes from the text itself.")
                else:
                    section()
