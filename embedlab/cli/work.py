"""How commands get their results: through the store, with a progress bar."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

from embedlab.analysis.pipeline import Selection, corpus_task, slice_task
from embedlab.cli.output import notify, progress_bar
from embedlab.corpus.catalogue import find_entry
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.storage.atomic import WriteError
from embedlab.storage.client import CONTACT_ADVICE
from embedlab.storage.downloads import Download
from embedlab.storage.store import Store
from embedlab.storage.transfer import DOWNLOADING, WAITING
from embedlab.tasks.plan import FORECAST
from embedlab.tasks.runner import result_of

if TYPE_CHECKING:
    from embedlab.evaluation.datasets.pairs import Pairs


class ForgivingStore(Store):
    """A full or read-only store is no reason to withhold a result."""

    def put(self, key: str, value: Any, uploads: frozenset[str] = frozenset()) -> None:
        self.release()  # A command reads each result once, and a mapped corpus counts as memory.
        try:
            super().put(key, value, uploads)
        except WriteError:
            notify(
                f"Results are not being stored, since {self.folder} is full or read-only. "
                "Free some space, or set EMBEDLAB_HOME to another folder."
            )


@contextmanager
def running(scheduler: str | None = None) -> Iterator[dict[str, Any]]:
    """The `store`, the `progress` and any `executor` with which a command calls the library."""
    cluster: Any = nullcontext()
    if scheduler:
        from embedlab.jobs.cluster import cluster_executor

        cluster = cluster_executor(scheduler)
    with cluster as executor, progress_bar() as bar:

        def progress(stage: str, done: float) -> None:
            if stage.startswith((DOWNLOADING, WAITING)):
                notify(f"{stage}.")  # In a log, too, where no bar is drawn.
            if stage.startswith(FORECAST):
                notify(stage)
            else:
                bar(stage, done)

        arguments = {"store": ForgivingStore(), "progress": progress}
        if scheduler:
            arguments["executor"] = executor
        yield arguments


def read_text(source: Source, part: Slice) -> Corpus:
    _download(source, whole=part.end is None)
    with running() as how:
        corpus = part.apply(result_of(corpus_task(source, part.end), **how))
    notify(*corpus.notices)
    return corpus


def open_text(source: Source, part: Slice) -> Selection:
    """The slice as a task, so that a large text need not stay in memory beside the solver."""
    return Selection.of(read_text(source, part), slice_task(corpus_task(source, part.end), part))


def open_sets(names: Sequence[str], language: str) -> tuple["Pairs", ...]:
    from embedlab.evaluation.datasets.sets import choose_sets  # `train` starts sooner without it.

    with progress_bar() as progress:
        sets = choose_sets(names or None, language, progress)
    notify(*(notice for pairs in sets for notice in pairs.notices))
    return sets


def _download(source: Source, whole: bool) -> None:
    """Fetch any corpus that needs it. This comes first, since a task's key depends on the file."""
    for entry in filter(None, map(find_entry, source.paths)):
        download = entry.location
        if isinstance(download, Download) and entry.needs_download:
            if download.contact == "" and not download.edition:
                notify(f"{CONTACT_ADVICE}.")
            with running() as how:
                if whole or not entry.arriving(how["progress"]):
                    entry.fetch(how["progress"])
