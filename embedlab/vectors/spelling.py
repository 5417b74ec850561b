"""Which words are spelled almost like a given one."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import numpy as np


@cache
def _plain_letter(code: int) -> int:
    """The letter without its case and accent, so that `hobz` finds `Ħobż`."""
    letter = unicodedata.normalize("NFD", chr(code).lower())[0]
    # A stroke, as in ħ, ø and ł, does not decompose, but the letter's name gives it away.
    with suppress(KeyError, ValueError):
        letter = unicodedata.lookup(unicodedata.name(letter).partition(" WITH ")[0])[0]
    return ord(letter)


def without_accents(words: Sequence[str]) -> list[str]:
    table = {ord(letter): _plain_letter(ord(letter)) for letter in set("".join(words))}
    return [word if word.isascii() else word.translate(table) for word in words]


def _plain_letters(text: str) -> np.ndarray:
    """The code point of each letter, without its case and accent."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    present = np.flatnonzero(np.bincount(codes))
    table = np.zeros(codes.max(initial=0) + 1, dtype=np.uint32)
    table[present] = [_plain_letter(code) for code in present.tolist()]
    return table[codes]


def _edit_distances(query: np.ndarray, letters: np.ndarray) -> np.ndarray:
    """Edits from `query` to each column of `letters`; swapping two letters counts as one.

    This is the usual table of optimal string alignment, filled for all the words at once.
    """
    length, words = letters.shape
    previous = np.tile(np.arange(length + 1, dtype=np.int16)[:, None], words)
    before = previous  # The row before the previous one, from which a swap is reached.
    for i, letter in enumerate(query):
        current = np.empty_like(previous)
        current[0] = i + 1
        current[1:] = np.minimum(previous[:-1] + (letters != letter), previous[1:] + 1)
        if i > 0:
            swapped = (letters[:-1] == letter) & (letters[1:] == query[i - 1])
            np.minimum(current[2:], before[:-2] + 1, out=current[2:], where=swapped)
        for j in range(length):
            np.minimum(current[j + 1], current[j] + 1, out=current[j + 1])
        before, previous = previous, current
    return previous[-1]


class Spellings:
    """The letters of a vocabulary, laid end to end."""

    LONGEST_QUERY = 100

    def __init__(self, words: tuple[str, ...]) -> None:
        self._letters = _plain_letters("".join(words))
        self._lengths = np.fromiter(map(len, words), dtype=np.intp, count=len(words))
        self._starts = np.cumsum(self._lengths) - self._lengths

    def near(self, word: str) -> tuple[np.ndarray, np.ndarray]:
        """The rows within two edits of `word` (fewer for a short one), and their distances."""
        allowed = min(2, len(word) // 2)
        if not 0 < len(word) <= self.LONGEST_QUERY:
            return np.empty(0, dtype=np.intp), np.empty(0, dtype=np.int16)
        query = _plain_letters(word)
        distances = np.full(len(self._lengths), allowed + 1, dtype=np.int16)
        for length in range(len(word) - allowed, len(word) + allowed + 1):
            rows = np.flatnonzero(self._lengths == length)
            letters = self._letters[self._starts[rows] + np.arange(length)[:, None]]
            distances[rows] = _edit_distances(query, letters)
        rows = np.flatnonzero(distances <= allowed)
        return rows, distances[rows]
