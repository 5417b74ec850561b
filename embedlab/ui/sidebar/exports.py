"""The sidebar's downloads. They are always the converged vectors, never a preview."""

import io
import zipfile
from collections.abc import Callable

import streamlit as st

from embedlab.analysis.training import TrainPlan
from embedlab.errors import EmbedlabError
from embedlab.ui import jobs
from embedlab.ui.widgets.reproduce import reproduce_vectors
from embedlab.ui.widgets.text import problem, small
from embedlab.ui.workspace import workspace
from embedlab.vectors.formats import to_bytes
from embedlab.vectors.formats.exports import matrix_to_bytes, projector_files
from embedlab.vectors.vectors import Vectors
from embedlab.wording import counted


def download_menu() -> None:
    menu = st.expander(
        "Download vectors", key="exports", on_change="rerun", icon=":material/download:"
    )
    if menu.open:
        with menu:
            try:
                _downloads()
            except jobs.NotReady:
                pass
            except EmbedlabError as error:
                problem(str(error))


def _downloads() -> None:
    space = workspace("export corpus", quiet=True)  # The page shows the notices.
    plan = TrainPlan(space.selection, space.method)
    tasks = [*plan.tasks, space.counts]
    results = jobs.need("export", tasks, space.working("Training"))
    if results is None:
        return
    vectors, counts = results[0].made_by(plan.provenance), results[1]
    small(f"{counted(int(vectors.usable.sum()), 'word')}, {counted(vectors.dim, 'dimension')}")
    files: dict[str, tuple[str, Callable[[], bytes]]] = {
        "vectors.vec": ("word2vec text (.vec)", lambda: to_bytes(vectors, ".vec")),
        "vectors.bin": ("word2vec binary (.bin)", lambda: to_bytes(vectors, ".bin")),
        "vectors.embedlab": ("For embedlab, with settings", lambda: to_bytes(vectors, ".embedlab")),
        "projector.zip": ("Embedding Projector (.zip)", lambda: _projector_zip(vectors)),
        "counts.npz": (
            "Counts of word pairs (.npz)",
            lambda: matrix_to_bytes(counts.matrix, counts.words),
        ),
        "ppmi.npz": (
            "PPMI of word pairs (.npz)",
            lambda: matrix_to_bytes(space.weighting.weigh(counts), counts.words),
        ),
    }
    for name, (label, make) in files.items():
        st.download_button(
            label, make, name, "application/octet-stream", on_click="ignore", width="stretch"
        )
    reproduce_vectors(space, "Reproduce and cite", "vectors.save('vectors.embedlab')")


def _projector_zip(vectors: Vectors) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in projector_files(vectors).items():
            archive.writestr(name, data)
    return file.getvalue()
