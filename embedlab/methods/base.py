"""What every method has in common."""

from abc import ABC, abstractmethod
from collections.abc import Container
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar, Self

from embedlab.corpus.corpus import Corpus
from embedlab.matrix.counts import Counting, Counts
from embedlab.message import Message
from embedlab.progress import Progress, silent
from embedlab.settings import Settings, setting
from embedlab.vectors.vectors import Vectors

LAMBDA_SETTING = "smoothing"
"""The name of the setting λ, for code that handles settings by name."""


@dataclass(frozen=True, kw_only=True)
class Method(Settings, ABC):
    """A way to make vectors, with all its settings. The defaults are the smoothing paper's."""

    name: ClassVar[str]
    """What the command line calls it."""
    title: ClassVar[str]
    """What pages and reports call it."""
    in_brief: ClassVar[str] = ""
    """What it does, in a sentence for a newcomer."""
    summary: ClassVar[str]
    """What a paper would call it, with its source."""
    main_setting: ClassVar[str] = "window"
    """The setting that is most worth a sweep."""
    caveat: ClassVar[str] = ""
    """What the reader of a comparison must know about it."""
    tuned_in_paper: ClassVar[bool] = False
    """Whether the smoothing paper's protocol chooses its λ."""
    cosine_origin: ClassVar[str] = "The vectors are made from the words that stand nearby."
    """What the cosine of two words is made of, in a sentence for whoever asks why they are near."""
    compresses_ppmi: ClassVar[bool] = False
    """Whether its vectors start as PPMI rows, which an SVD compresses."""
    libraries: ClassVar[tuple[str, ...]] = ()
    """The packages that train it. Stored vectors are not reused once one of them is upgraded."""
    authors_settings: ClassVar[dict[str, Any]] = {}
    """Where its authors' settings differ from our defaults. That protocol reports both."""

    window: int = setting(
        5, "Window", "Context words on each side.", low=1, high=50, grid=(1, 2, 3, 5, 7, 10, 15)
    )
    dim: int = setting(
        100, "Dimensions", "The length of a vector.", low=1, high=1000, grid=(25, 50, 100, 200, 300)
    )
    min_count: int = setting(
        1, "Minimum count", "Rarer words are left out.", low=1, high=10**9, grid=(1, 2, 3, 5, 10)
    )

    def __init_subclass__(cls) -> None:
        """Give a subclass its own names, so that tables and files tell it from its parent."""
        cls.name = vars(cls).get("name", cls.__name__.lower())
        cls.title = vars(cls).get("title", cls.__name__)
        cls.summary = vars(cls).get("summary", f"our own method, {cls.title}")

    @property
    def added_count(self) -> float | None:
        """λ, or None for a method that has none."""
        return getattr(self, LAMBDA_SETTING, None)

    @classmethod
    def has_lambda(cls) -> bool:
        """Whether this kind of method adds a count λ to every cell."""
        return LAMBDA_SETTING in cls.rules()

    @property
    def lambda_was_changed(self) -> bool:
        """Whether the method has a λ other than its default."""
        return LAMBDA_SETTING in self.changed()

    def with_lambda(self, value: float) -> Self:
        """The same method with another λ."""
        return self.but(LAMBDA_SETTING, value)

    @property
    def previewed_setting(self) -> str | None:
        """The setting whose values can be previewed between anchors, if there is one."""
        return None

    @abstractmethod
    def fit(self, material: Any, /, progress: Progress = silent) -> Vectors:
        """Make the vectors from counts or from a corpus. `embedlab.train` calls this."""

    def without_spelling(self) -> "Method":
        """The nearest method whose vectors come from the words' contexts alone."""
        return self

    @property
    def uses_spelling(self) -> bool:
        """Whether the letters of a word have a part in its vector."""
        return self.without_spelling() != self

    def unsmoothed(self) -> Self | None:
        """The method with its smoothing turned off, if it has any."""
        off: dict[str, Any] = {}
        for name, rule in self.rules().items():
            if rule.off is not None:
                off[name] = rule.off
        return replace(self, **off) if off else None

    @classmethod
    def like(cls, other: "Method", **own: Any) -> Self:
        """A method of this kind, with the settings that mean the same in the other."""
        shared = {name: getattr(other, name) for name in cls.shared_with(other)}
        return cls(**(shared | own))

    @classmethod
    def shared_with(cls, other: "Method") -> list[str]:
        """The settings of the two methods' nearest common ancestor."""
        family: Any = next(base for base in cls.__mro__ if isinstance(other, base))
        return list(family.rules())

    def describe(self, without: str = "") -> list[str]:
        """The main settings, and any other that is not at its default."""
        shown = {LAMBDA_SETTING, "window", "dim", *self.changed()} - {without}
        rules = self.rules().items()
        return [rule.spell(getattr(self, name)) for name, rule in rules if name in shown]

    @property
    def randomness(self) -> str:
        """Whether a second run gives the same vectors."""
        return f"{self.title} used the random seed 0, so training repeats exactly, up to rounding."

    def procedure(self, varied: Container[str] = ()) -> list[str]:
        """Sentences for a paper, with every setting that is not `varied`."""
        fixed = {name: rule for name, rule in self.rules().items() if name not in varied}
        settings = ", ".join(rule.spell(getattr(self, name), 6) for name, rule in fixed.items())
        made_by = Message("Vectors were made by ", self.summary, f", with {settings}.")
        return [made_by, self.randomness]

    def record(self) -> dict[str, Any]:
        """The settings, as vectors keep them."""
        return {"method": self.name, **asdict(self)}

    def cost(self, tokens: int, types: int, cells: int) -> tuple[float, float]:
        """Roughly the bytes and the seconds on one core that `fit` takes, beyond its input."""
        return 16 * cells + 8 * types * self.dim, 1e-8 * cells * self.dim


@dataclass(frozen=True, kw_only=True)
class CountMethod(Method):
    """A method that needs only the co-occurrence counts."""

    @property
    def counting(self) -> Counting:
        """The settings that decide the counts."""
        return Counting(self.window, self.min_count)

    @abstractmethod
    def fit(self, counts: Counts, progress: Progress = silent) -> Vectors:
        """Make the vectors from the counts that `counting` asks for."""


@dataclass(frozen=True, kw_only=True)
class TextMethod(Method):
    """A method that reads the tokens in order."""

    @abstractmethod
    def fit(self, corpus: Corpus, progress: Progress = silent) -> Vectors:
        """Make the vectors from the text itself."""
