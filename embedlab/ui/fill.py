"""`embedlab cache fill`: store what the pages will ask for, before anyone is waiting.

The pages themselves say what that is. Each is run without a server or a browser, what it asks for
is computed, and it is run again until it asks for nothing new.
"""

import runpy
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import streamlit as st
from streamlit.testing.v1 import AppTest

from embedlab.analysis.pipeline import corpus_task, slice_task, vectors_task
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.jobs.queue import JobQueue
from embedlab.methods.dirichlet import LAMBDA_RULE, LAMBDAS, Dirichlet
from embedlab.progress import Progress
from embedlab.storage.store import Store
from embedlab.tasks.runner import result_of
from embedlab.tasks.task import Task, missing
from embedlab.ui import jobs, navigation, state
from embedlab.ui.corpora import CorpusOption
from embedlab.ui.server.launch import set_visitor, using_queue
from embedlab.ui.workspace import Choices, set_choices

AT_EVERY_LAMBDA = ("tune", "rare_words", "neighbours", "map")
ONCE = ("corpus", "learn")
"""These pages ask for the same at any λ. Compare is left out, since it trains every method."""

LONGEST_RUN = 3600
"""Seconds that one run of a page may take. It computes nothing slow, so this is never reached."""


def fill(source: Source, part: Slice, maps: bool, store: Store, progress: Progress) -> None:
    """Store what each page shows at each step of λ, with all other settings at their defaults."""
    option = CorpusOption("corpus", source.paths, source.paths)

    def choices_at(value: float) -> Choices:
        return Choices(option, source, part, Dirichlet().with_lambda(value), value, "zero")

    for name in ONCE:
        progress(navigation.TITLES[name], 0)
        UnseenPage(name).complete(choices_at(Dirichlet().smoothing), store)
    text = slice_task(corpus_task(source), part)
    pages = [UnseenPage(name) for name in AT_EVERY_LAMBDA if maps or name != "map"]
    for step, value in enumerate(LAMBDAS):
        progress(LAMBDA_RULE.spell(value), step / len(LAMBDAS))
        # Without these, the pages would also ask for all their results from previews.
        for this_or_next in LAMBDAS[step : step + 2]:
            result_of(vectors_task(text, choices_at(this_or_next).method), store)
        for page in pages:
            page.complete(choices_at(value), store)


class UnseenPage:
    """A page that is run for no visitor, with every folded section open."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.app = AppTest.from_function(_script, args=(self,), default_timeout=LONGEST_RUN)
        self._choices: Choices | None = None
        self._sections: set[str] = set()
        self._error: Exception | None = None

    def complete(self, choices: Choices, store: Store) -> None:
        """Run the page until all that it asks for is stored."""
        computed: set[str] = set()  # A store that is too small would lose them again and again.
        while True:
            sections_before = len(self._sections)
            asked = self.tasks(choices, store)
            new = missing(asked, lambda task: task.key in computed or task.key in store)
            if not new and len(self._sections) == sections_before:
                return
            for task in new:  # One at a time, so that memory stays level.
                result_of(task, store)
                computed.add(task.key)

    def tasks(self, choices: Choices, store: Store) -> list[Task[Any]]:
        """Run the page once, and give what it asked for."""
        self._choices, self._error = choices, None
        queue = RecordingQueue(store)
        with using_queue(queue):
            self.app.run()
        if self._error:
            raise self._error
        self._sections.update(box.key for box in self.app.expander if box.key)
        return queue.asked

    def draw(self) -> None:
        """Streamlit calls this on a thread of its own, from which no error would reach us."""
        assert self._choices
        set_visitor("nobody")
        set_choices(self._choices)
        state.hold("step", "handout")  # The one page of the course that shows every step.
        for key in self._sections:
            st.session_state[key] = True
        try:
            with suppress(jobs.NotReady):
                runpy.run_path(str(navigation.script(self.name)))
        except Exception as error:
            self._error = error


def _script(page: "UnseenPage") -> None:
    """Streamlit runs a copy of this function's source, in which no name of this module is known."""
    page.draw()


class RecordingQueue(JobQueue):
    """Notes what it is asked for, and starts no worker."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.asked: list[Task[Any]] = []

    def ask(
        self, visitor: str, slot: str, tasks: Sequence[Task[Any]], *args: Any, **kwargs: Any
    ) -> None:
        self.asked += tasks

    def warm(self, *pools: str) -> None:
        pass
