"""The source text behind a corpus's tokens."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
import regex

from embedlab.corpus.tokenize.own_words import without_marks
from embedlab.corpus.tokenize.tokenizer import Tokenizer

_MARGIN = 12
"""Bytes read on each side of a passage, for the punctuation that clings to it."""
_OPENING = regex.compile(r"(?r)(?<!\w)[\p{Ps}\p{Pi}\"'¿¡]*")
_CLOSING = regex.compile(r"(?:\p{P}+(?![\w\p{P}]))?")


@dataclass(frozen=True, eq=False)
class SourceText:
    """UTF-8 text with a sparse index: tokenizing from byte `offsets[i]` gives token `positions[i]`.

    Each document starts at an entry, and the last marks the end. In a slice, the first position
    may be negative.
    """

    data: np.ndarray
    positions: np.ndarray
    offsets: np.ndarray

    def cut(self, start: int, stop: int) -> "SourceText":
        """The text of tokens `start` to `stop`, which become tokens 0 and onwards."""
        first, last = self._entries(start, stop)
        offsets = self.offsets[first : last + 1]
        low = max(int(offsets[0]) - _MARGIN, 0)
        data = self.data[low : offsets[-1] + _MARGIN]
        return SourceText(data, self.positions[first : last + 1] - start, offsets - low)

    def with_borders(self, borders: np.ndarray, offsets: np.ndarray) -> "SourceText":
        """The same text, in which the one entry for token `borders[i]` is byte `offsets[i]`."""
        others = np.isin(self.positions, borders, invert=True)
        positions = np.concatenate([self.positions[others], borders])
        order = positions.argsort(kind="stable")
        offsets = np.concatenate([self.offsets[others], offsets])
        return SourceText(self.data, positions[order], offsets[order])

    def of_documents(self, borders: np.ndarray, chosen: np.ndarray) -> "SourceText":
        """The text of the `chosen` documents alone, one after another."""
        edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False))
        data, positions, offsets = [], [], []
        tokens = size = 0  # Of the runs of chosen documents so far.
        for start, stop in borders[edges].reshape(-1, 2).tolist():
            first, last = self._entries(start, stop)
            data.append(self.data[self.offsets[first] : self.offsets[last]])
            positions.append(self.positions[first:last] - start + tokens)
            offsets.append(self.offsets[first:last] - self.offsets[first] + size)
            end = self.positions[last] - start + tokens
            tokens, size = tokens + stop - start, size + len(data[-1])
        index = np.concatenate([*positions, [end]]), np.concatenate([*offsets, [size]])
        return SourceText(np.concatenate(data), *index)

    def around(
        self, start: int, position: int, stop: int, tokenizer: Tokenizer
    ) -> tuple[str, str, str]:
        """The source of tokens `start` to `stop`: before, at and after the one at `position`."""
        first, last = self._entries(start, stop)
        low, high = int(self.offsets[first]), int(self.offsets[last])
        lead, body = self.decode(max(low - _MARGIN, 0), low), self.decode(low, high)
        skipped = start - int(self.positions[first])
        spans = list(islice(tokenizer.spans(body), skipped, skipped + stop - start))
        begin, end = spans[0][0], spans[-1][1]
        left, right, _ = spans[position - start]
        opening = _OPENING.match(without_marks(lead + body[:begin]))
        closing = _CLOSING.match(without_marks(body[end:] + self.decode(high, high + _MARGIN)))
        return (
            (opening[0] if opening else "") + without_marks(body[begin:left]),
            without_marks(body[left:right]),
            without_marks(body[right:end]) + (closing[0] if closing else ""),
        )

    def _entries(self, start: int, stop: int) -> tuple[int, int]:
        """The nearest entries of the index that have these tokens between them."""
        first = self.positions.searchsorted(start, "right") - 1
        return int(first), int(self.positions.searchsorted(stop, "left"))

    def decode(self, low: int, high: int) -> str:
        """The text between two bytes."""
        return self.data[low:high].tobytes().decode(errors="ignore")  # A margin may cut a letter.
