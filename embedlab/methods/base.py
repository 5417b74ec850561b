"""What every method has in common."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from embedlab.corpus.corpus import Corpus
from embedlab.matrix.counts import Counting, Counts
from embedlab.progress import Progress, silent
from embedlab.settings import Settings, setting
from embedlab.vectors.vectors import Vectors


@dataclass(frozen=True, kw_only=True)
class Method(Settings, ABC):
    """A way to make vectors, with all its settings. The defaults are the smoothing paper's."""

    name: ClassVar[str]
    """What the command line calls it."""
    title: ClassVar[str]
    """What pages and reports call it."""

    window: int = setting(
        5, "Window", "Context words on each side.", low=1, high=50, grid=(1, 2, 3, 5, 7, 10, 15)
    )
    dim: int = setting(
        100, "Dimensions", "The length of a vector.", low=1, high=1000, grid=(25, 50, 100, 200, 300)
    )
    min_count: int = setting(
        1, "Minimum count", "Rarer words are left out.", low=1, high=10**9, grid=(1, 2, 3, 5, 10)
    )

    def record(self) -> dict[str, Any]:
        """The settings, as vectors keep them."""
        return {"method": self.name, **asdict(self)}

    @abstractmethod
    def cost(self, tokens: int, types: int, cells: int) -> tuple[float, float]:
        """Roughly the bytes and the seconds on one core that `fit` takes, beyond its input."""


@dataclass(frozen=True, kw_only=True)
class CountMethod(Method):
    """A method that needs only the co-occurrence counts."""

    @property
    def counting(self) -> Counting:
        return Counting(self.window, self.min_count)

    @abstractmethod
    def fit(self, counts: Counts, progress: Progress = silent) -> Vectors: ...


@dataclass(frozen=True, kw_only=True)
class TextMethod(Method):
    """A method that reads the tokens in order."""

    @abstractmethod
    def fit(self, corpus: Corpus, progress: Progress = silent) -> Vectors: ...
