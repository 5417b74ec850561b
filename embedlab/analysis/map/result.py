"""A map of words, and the DataFrame in which the library gives it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from embedlab.analysis.neighbours.lists import NEAREST, share_kept
from embedlab.citation import Citation
from embedlab.result import Result, records
from embedlab.wording import counted


@dataclass(frozen=True, eq=False, repr=False)
class Layout(Result):
    """Words as points in a plane. The arrays have a row for each of `words`."""

    technique: str
    """UMAP or PCA."""
    words: tuple[str, ...]
    seen: np.ndarray
    points: np.ndarray
    nearest: np.ndarray
    """For each word, the places in `words` of its true nearest words among these."""
    faithful: float
    """The share of those that are also its nearest on the map."""
    clusters: np.ndarray

    @property
    def contents(self) -> str:
        return f"On this map of {counted(len(self.words), 'word')}, those used alike lie together."

    @property
    def sentence(self) -> str:
        return (
            f"{self.contents} Any map distorts: this one ({self.technique}) keeps "
            f"{self.faithful:.0%} of a word's {NEAREST} true neighbours next to it."
        )

    def to_json(self) -> dict[str, Any]:
        return {"words": records(self.to_frame())}

    def to_frame(self) -> pd.DataFrame:
        x, y = self.points.T.astype(float)
        return pd.DataFrame(
            {"Word": self.words, "Seen": self.seen, "Cluster": self.clusters + 1, "x": x, "y": y}
        )

    def change_from(self, other: "Layout") -> np.ndarray:
        """The share of each word's true neighbours that it does not have in the other layout."""
        return 1 - share_kept(self.nearest, other.nearest)


@dataclass(frozen=True, eq=False)
class Marks:
    """Words to mark, such as one and its neighbours. The layout itself may lack them."""

    words: tuple[str, ...]
    seen: tuple[int | None, ...]
    nearby: np.ndarray
    """For each word, the places in the layout of the words between which it lies."""
    weights: np.ndarray
    """Its position is the mean of theirs, with these weights."""

    def to_frame(self, layout: Layout) -> pd.DataFrame:
        x, y = np.einsum("wn,wnd->dw", self.weights, layout.points[self.nearby]).astype(float)
        cluster = layout.clusters[self.nearby[:, 0]] + 1
        seen = pd.array(self.seen, "Int64")
        return pd.DataFrame({"Word": self.words, "Seen": seen, "Cluster": cluster, "x": x, "y": y})


class MapFrame(pd.DataFrame):
    """A DataFrame with a row for each word of a map. `embedlab.project` returns it.

    Its columns are `Word`, `Seen` (the word's count), `Cluster`, `x` and `y`. With no arguments,
    `plot()` draws the map itself; with any, it is pandas' own.

    Examples
    --------
    >>> corpus = embedlab.read_corpus("toy").first(12)
    >>> places = embedlab.project(corpus, embedlab.Dirichlet(dim=4))
    >>> list(places.columns)
    ['Word', 'Seen', 'Cluster', 'x', 'y']
    """

    _metadata = ["layout"]  # noqa: RUF012
    layout: Layout

    @classmethod
    def of(cls, layout: Layout) -> "MapFrame":
        """The table of a layout."""
        frame = cls(layout.to_frame())
        frame.layout = layout
        return frame

    @property
    def plot(self) -> "_MapPlot":
        """Call it for the map as a plotly figure."""
        return _MapPlot(self)

    def to_frame(self) -> pd.DataFrame:
        """The same table as a plain DataFrame.

        Returns
        -------
        pandas.DataFrame
            The same rows and columns, without the map's `plot` and `cite`.

        Examples
        --------
        >>> corpus = embedlab.read_corpus("toy").first(12)
        >>> places = embedlab.project(corpus, embedlab.Dirichlet(dim=4))
        >>> type(places.to_frame()).__name__
        'DataFrame'
        """
        return pd.DataFrame(self)

    def cite(self) -> Citation:
        """A methods paragraph for the map, with BibTeX.

        Returns
        -------
        Citation
            Its `paragraph` and its `bibtex`.

        Examples
        --------
        >>> corpus = embedlab.read_corpus("toy").first(12)
        >>> places = embedlab.project(corpus, embedlab.Dirichlet(dim=4))
        >>> "mcinnes2018" in places.cite().keys
        True
        """
        return self.layout.cite()


class _MapPlot(pd.plotting.PlotAccessor):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if arguments or options:
            return super().__call__(*arguments, **options)
        return self._parent.layout.plot()
