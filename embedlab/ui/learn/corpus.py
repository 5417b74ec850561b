"""For the steps that use the sidebar's corpus. A whole class shares each result."""

from typing import TypeVar

from embedlab.tasks.task import Task
from embedlab.ui import jobs
from embedlab.ui.sidebar import panel as sidebar
from embedlab.ui.widgets import text
from embedlab.ui.workspace import Workspace, choices

Result = TypeVar("Result")


def lambda_slider() -> None:
    """The same λ as on every other page, unlike that of the small tables."""
    sidebar.lambda_slider("λ for the corpus", sidebar.default_lambda(type(choices().method)))


def result(name: str, task: Task[Result], label: str) -> Result:
    """The step ends here, with a progress bar, until the workers have it."""
    found = jobs.need(f"lesson {name}", [task], label)
    if found is None:
        raise jobs.NotReady
    return found[0]


def settings(space: Workspace, *own: str) -> None:
    parts = [space.option.label, str(space.part), f"{len(space.corpus):,} tokens", *own]
    text.small(f"The sidebar's corpus: {' · '.join(parts)}")
