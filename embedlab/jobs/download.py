"""A download as a task, so that a rerun of the page cannot interrupt it."""

from embedlab.progress import Progress
from embedlab.storage.downloads import Download
from embedlab.tasks.task import Task


def download_task(download: Download, asked_at: float) -> Task[str]:
    """The time is in the key, so that a file which has since been deleted is fetched again."""
    return Task(_fetch, download, asked_at, local=True)


def _fetch(download: Download, asked_at: float, progress: Progress) -> str:
    return download.fetch(progress).name
