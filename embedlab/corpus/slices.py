"""Which part of a corpus to use."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from embedlab.corpus.corpus import Corpus
from embedlab.corpus.fields.where import in_words
from embedlab.corpus.sizes import Size, format_size, token_count
from embedlab.errors import InputError

SliceKind = Literal["whole", "first", "last", "range"]


@dataclass(frozen=True)
class Slice:
    """`Slice()`, `Slice.first(n)`, `Slice.last(n)` or `Slice.range(start, stop)`, in tokens.

    Tokens are counted within the documents that meet the conditions in `where`.
    """

    kind: SliceKind = "whole"
    size: int = 0
    start: int = 0
    where: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.kind not in get_args(SliceKind):
            raise InputError(
                f"“{self.kind}” is not a kind of slice. Choose whole, first, last or range."
            )
        if self.kind != "whole" and (self.size < 1 or self.start < 0):
            raise InputError(
                "The slice holds no tokens. Ask for at least one, and end a range after its start."
            )

    @classmethod
    def first(cls, n: Size) -> "Slice":
        return cls("first", token_count(n))

    @classmethod
    def last(cls, n: Size) -> "Slice":
        return cls("last", token_count(n))

    @classmethod
    def range(cls, start: Size, stop: Size) -> "Slice":
        return cls("range", token_count(stop) - token_count(start), token_count(start))

    @property
    def end(self) -> int | None:
        """The tokens that must be read from the corpus's start, or None for all."""
        if self.kind in ("first", "range") and not self.where:
            return self.start + self.size
        return None

    def apply(self, corpus: Corpus) -> Corpus:
        corpus = corpus.where(*self.where)
        if self.kind in ("first", "range"):
            return corpus.range(self.start, self.start + self.size)
        return corpus.last(self.size) if self.kind == "last" else corpus

    def __str__(self) -> str:
        if self.where:
            parts = [in_words(condition) for condition in self.where]
            if self.kind != "whole":
                parts.append(str(replace(self, where=())))
            return ", ".join(parts)
        if self.kind == "range":
            return f"tokens {format_size(self.start)} to {format_size(self.start + self.size)}"
        if self.kind == "whole":
            return "whole corpus"
        return f"{self.kind} {format_size(self.size)} tokens"
