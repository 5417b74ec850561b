"""For the steps that use the sidebar's corpus. A whole class shares each result."""

from typing import TypeVar

from embedlab.analysis.tasks import Task
from embedlab.ui import text, waiting
from embedlab.ui.workspace import Workspace

Result = TypeVar("Result")


def result(name: str, task: Task[Result], label: str) -> Result:
    """The step ends here, with a progress bar, until the workers have it."""
    found = waiting.need(f"lesson {name}", [task], label)
    if found is None:
        raise waiting.NotReady
    return found[0]


def settings(space: Workspace, *own: str) -> None:
    parts = [space.book.label, str(space.part), f"{len(space.corpus):,} tokens", *own]
    text.small(f"The sidebar's corpus: {' · '.join(parts)}")
