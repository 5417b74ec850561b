"""The vectors that a visitor has uploaded."""

from embedlab.analysis.importing import VectorFile, importing
from embedlab.analysis.tasks import Task
from embedlab.ui.shelf import label_of, uploads
from embedlab.vectors.vectors import Vectors


def imported_vectors() -> dict[str, Task[Vectors]]:
    """By label, the task that loads each."""
    own = uploads()
    return {
        label_of(upload): importing(VectorFile(str(own.paths(upload)[0]), upload.digests[0]))
        for upload in own.of_kind("vectors")
    }
