"""The plan of a map, and the DataFrame in which the library gives it."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from embedlab.analysis.map.layout import GRAPH_NEIGHBOURS, WORDS, Layout, layout_tasks
from embedlab.analysis.pipeline import preview_task, vectors_task
from embedlab.analysis.training import MethodPlan
from embedlab.citation import Citation
from embedlab.message import Message
from embedlab.methods.baselines import baseline_of
from embedlab.methods.dirichlet import ANCHORS
from embedlab.tasks.call import Call
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors
from embedlab.works import MCINNES_2018


@dataclass(frozen=True, eq=False)
class MapPlan(MethodPlan[Layout]):
    words: tuple[str, ...] = ()
    """To be on the map, beside those that are drawn at random."""

    trainings = 2

    @property
    def tasks(self) -> list[Task[Any]]:
        return self.layouts(vectors_task(self.selection.text, self.method))

    def layouts(self, vectors: Task[Vectors], technique: str = "UMAP") -> list[Task[Any]]:
        """The baseline's map, and that of the method's vectors or of a preview of them."""
        baseline = vectors_task(self.selection.text, baseline_of(self.method))
        return list(layout_tasks(baseline, vectors, self.words, technique))

    def anchors(self, technique: str = "UMAP") -> dict[float, Task[Layout]]:
        """The maps of λ = 0 and of the whole decades, between which a browser can glide."""
        methods = {value: self.method.with_lambda(value) for value in ANCHORS}
        vectors = {value: preview_task(self.selection.text, m) for value, m in methods.items()}
        return {value: self.layouts(task, technique)[1] for value, task in vectors.items()}

    @property
    def calls(self) -> list[Call]:
        return [Call("project", self.method, {"words": self.words})]

    @property
    def procedure(self) -> list[str]:
        return [
            *super().procedure,
            f"Up to {WORDS:,} words, drawn equally from each frequency band (seed 0), were laid "
            + Message("out by UMAP (", MCINNES_2018, f") with cosine distance, {GRAPH_NEIGHBOURS} ")
            + "neighbours and seed 0, starting from the layout of the unsmoothed vectors.",
        ]


class MapFrame(pd.DataFrame):
    """A row for each word of a map. With no arguments, `plot()` draws the map itself."""

    _metadata = ["layout"]  # noqa: RUF012
    layout: Layout

    @classmethod
    def of(cls, layout: Layout) -> "MapFrame":
        frame = cls(layout.to_frame())
        frame.layout = layout
        return frame

    @property
    def plot(self) -> "_MapPlot":
        return _MapPlot(self)

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self)

    def cite(self) -> Citation:
        return self.layout.cite()


class _MapPlot(pd.plotting.PlotAccessor):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if arguments or options:
            return super().__call__(*arguments, **options)
        return self._parent.layout.plot()
