"""How commands get their results: through the store, with a progress bar."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, TypeVar

from embedlab.analysis.budget import check_fit, duration
from embedlab.analysis.running import run
from embedlab.analysis.tasks import Task
from embedlab.analysis.training import Text, reading, sliced
from embedlab.cli.output import notify, progress_bar
from embedlab.corpus.catalogue import find_entry
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.evaluation.pairs import Pairs
from embedlab.methods.base import Method
from embedlab.storage.atomic import WriteError
from embedlab.storage.store import Store

Result = TypeVar("Result")

WORTH_ANNOUNCING = 20


class ForgivingStore(Store):
    """A full or read-only store is no reason to withhold a result."""

    def put(self, key: str, value: Any, sources: frozenset[str] = frozenset()) -> None:
        self.release()  # A command reads each result once, and a mapped corpus counts as memory.
        try:
            super().put(key, value, sources)
        except WriteError:
            notify(
                f"Results are not being stored, since {self.folder} is full or read-only. "
                "Free some space, or set EMBEDLAB_HOME to another folder."
            )


def compute(tasks: Sequence[Task[Result]], scheduler: str | None = None) -> list[Result]:
    cluster: Any = nullcontext()
    if scheduler:
        from embedlab.jobs.cluster import cluster_executor

        cluster = cluster_executor(scheduler)
    with cluster as executor, progress_bar() as progress:
        return run(tasks, ForgivingStore(), executor, progress)


def open_text(source: Source, part: Slice) -> tuple[Text, Corpus]:
    """The slice as a task for other tasks to build on, and as it reads now."""
    _download(source)
    whole = reading(source, part.end)
    corpus = part.apply(compute([whole])[0])
    notify(*corpus.notices)
    return sliced(whole, part), corpus


def announce(corpus: Corpus, method: Method, trainings: float = 1) -> None:
    """Refuse what cannot fit, and say so if it will take long."""
    seconds = check_fit(corpus, method).seconds * trainings
    if seconds >= WORTH_ANNOUNCING:
        notify(f"Unless it is stored already, this will take {duration(seconds)}.")


def open_sets(names: Sequence[str], language: str) -> tuple[Pairs, ...]:
    from embedlab.evaluation.choosing import choose_sets

    with progress_bar() as progress:
        sets = choose_sets(names or None, language, progress)
    notify(*(notice for pairs in sets for notice in pairs.notices))
    return sets


def _download(source: Source) -> None:
    for path in source.paths:
        entry = find_entry(path)
        if entry and entry.needs_download:
            size = entry.download_size()
            notify(
                f"Downloading {entry.name}: {f'{size / 1e6:,.0f} MB' if size else 'size unknown'}."
            )
            with progress_bar() as progress:
                entry.fetch(progress)
