"""The plan of a map: the layout of a baseline, and that of the method aligned to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from embedlab.analysis.map.layout import WORDS, first_layout, next_layout
from embedlab.analysis.map.projection import GRAPH_NEIGHBOURS
from embedlab.analysis.map.result import Layout
from embedlab.analysis.pipeline import preview_task, vectors_task
from embedlab.analysis.training import MethodPlan
from embedlab.message import Message
from embedlab.methods.baselines import baseline_of
from embedlab.methods.dirichlet import ANCHORS
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors
from embedlab.works import MCINNES_2018


@dataclass(frozen=True, eq=False)
class MapPlan(MethodPlan[Layout]):
    words: tuple[str, ...] = ()
    """Words that must be on the map, beside those that are drawn at random."""
    technique: Literal["UMAP", "PCA"] = "UMAP"
    """The app shows PCA until UMAP has made its first map."""
    imported: Task[Vectors] | None = None
    """Other people's vectors, to be the baseline in place of the unsmoothed ones."""

    trainings = 2

    @property
    def tasks(self) -> list[Task[Any]]:
        return [self.baseline, self.layout]

    def result(self, done: Done) -> Layout | None:
        return done(self.layout)

    @cached_property
    def baseline(self) -> Task[Layout]:
        """The map that the method's is compared with."""
        if self.imported:
            return self._task(next_layout, self.imported, self._first)
        return self._first

    @cached_property
    def layout(self) -> Task[Layout]:
        """The map of the method's vectors."""
        return self._layout_of(vectors_task(self.selection.text, self.method))

    def anchors(self) -> dict[float, Task[Layout]]:
        """The maps of λ = 0 and of the whole decades, between which a browser can glide."""
        layouts = {}
        for value in ANCHORS:
            vectors = preview_task(self.selection.text, self.method.with_lambda(value))
            layouts[value] = self._layout_of(vectors)
        return layouts

    @property
    def calls(self) -> list[Call]:
        return [Call("project", self.method, {"words": self.words})]

    @property
    def procedure(self) -> list[str]:
        words = f"Up to {WORDS:,} words, drawn equally from each frequency band (seed 0)"
        if self.imported:
            words += " among those that the imported vectors have too"
        if self.technique == "PCA":
            return [*super().procedure, f"{words}, were laid out by PCA."]
        start = "" if self.imported else ", starting from the layout of the unsmoothed vectors"
        umap = Message(
            f"{words}, were laid out by UMAP (",
            MCINNES_2018,
            f") with cosine distance, {GRAPH_NEIGHBOURS} neighbours and seed 0{start}.",
        )
        return [*super().procedure, umap]

    @cached_property
    def _first_vectors(self) -> Task[Vectors]:
        """The words are drawn from these. Imported vectors will not do, since they lack counts."""
        method = self.method if self.imported else baseline_of(self.method)
        return vectors_task(self.selection.text, method)

    @cached_property
    def _first(self) -> Task[Layout]:
        vectors = self._first_vectors
        return self._task(first_layout, vectors, self.words, self.technique, self.imported)

    def _layout_of(self, vectors: Task[Vectors]) -> Task[Layout]:
        if vectors.key == self._first_vectors.key:
            return self._first
        return self._task(next_layout, vectors, self._first)

    def _task(self, *call: Any) -> Task[Layout]:
        if self.technique == "UMAP":
            return Task(*call, pool="map", libraries=("umap-learn",))
        return Task(*call, pool="quick")
