"""Finding the forms in UTF-8 text and numbering the distinct ones, with no string a token."""

from functools import cache

import numpy as np
import regex
from numba import njit

from embedlab.corpus.tokenizer import ALPHABETS, LONGEST_UNSPACED_FORM

_OUTSIDE, _SPACED, _UNSPACED = 0, 1, 2
_CODE_POINTS = 0x110000
BATCH = 1 << 16
"""The most forms that one call finds."""


class Scanner:
    """Numbers forms in order of first occurrence, in a text that may grow between calls."""

    def __init__(self, kind: str) -> None:
        self._classes = _character_classes(kind)
        self._table = np.zeros((0, 4), np.int64)
        self._known = 0

    def scan(self, text: bytearray, start: int) -> tuple[np.ndarray, np.ndarray, list[str], int]:
        """The next forms' numbers and offsets, the new forms among them, and where to go on.

        A form that touches the end of `text` is left for later, since more of it may follow.
        """
        room = min(BATCH, len(text) - start)
        needed = 3 * (self._known + room) // 2
        if needed >= len(self._table):
            self._table = _grown(self._table, 1 << needed.bit_length())
        data = np.frombuffer(text, np.uint8)
        numbers, offsets, new, stop = _scan(
            data, start, room, self._classes, self._table, self._known
        )
        self._known += len(new)
        forms = [text[low:high].decode() for low, high in new.tolist()]
        return numbers, offsets, forms, stop


@cache
def _character_classes(kind: str) -> np.ndarray:
    """The class of every code point, taken from the tokenizer's own patterns."""
    points = np.arange(_CODE_POINTS, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    classes = np.zeros(_CODE_POINTS, np.uint8)
    for value, alphabet in zip((_SPACED, _UNSPACED), ALPHABETS[kind], strict=True):
        for run in regex.finditer(f"{alphabet}+", points, regex.V1) if alphabet else ():
            classes[run.start() : run.end()] = value
    return classes


@njit(nogil=True, cache=True, inline="always")
def _character(data: np.ndarray, at: int) -> tuple[int, int]:
    """The code point that starts at a byte, and its length in bytes."""
    lead = np.int64(data[at])
    if lead < 0x80:
        return int(lead), 1
    length = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    point = lead & (0x7F >> length)
    for index in range(at + 1, at + length):
        point = point << 6 | data[index] & 0x3F
    return int(point), length


@njit(nogil=True, cache=True)
def _scan(
    data: np.ndarray, at: int, room: int, classes: np.ndarray, table: np.ndarray, known: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
    """`table` is a hash table whose rows are a form's hash, offset, length and number."""
    numbers = np.empty(room, np.int64)
    offsets = np.empty(room, np.int64)
    new = np.empty((room, 2), np.int64)
    mask = len(table) - 1
    found = added = 0
    while at < len(data) and found < room:
        point, step = _character(data, at)
        kind = classes[point]
        if kind == _OUTSIDE:
            at += step
            continue
        end, letters, code = at, 0, 0
        while classes[point] == kind and (kind == _SPACED or letters < LONGEST_UNSPACED_FORM):
            code = (code + point) * 0x2545F4914F6CDD1D
            code ^= code >> 29
            letters += 1
            end += step
            if end == len(data):
                return numbers[:found], offsets[:found], new[:added], at
            point, step = _character(data, end)
        length, row = end - at, code & mask
        while table[row, 2] != 0:
            if table[row, 0] == code and table[row, 2] == length:
                other, same = table[row, 1], 0
                while same < length and data[other + same] == data[at + same]:
                    same += 1
                if same == length:
                    break
            row = (row + 1) & mask
        if table[row, 2] == 0:
            table[row, 0], table[row, 1], table[row, 2] = code, at, length
            table[row, 3] = known + added
            new[added, 0], new[added, 1] = at, end
            added += 1
        numbers[found], offsets[found] = table[row, 3], at
        found += 1
        at = end
    return numbers[:found], offsets[:found], new[:added], at


@njit(nogil=True, cache=True)
def _rehash(old: np.ndarray, table: np.ndarray) -> None:
    mask = len(table) - 1
    for entry in range(len(old)):
        if old[entry, 2] != 0:
            row = old[entry, 0] & mask
            while table[row, 2] != 0:
                row = (row + 1) & mask
            for field in range(4):
                table[row, field] = old[entry, field]


def _grown(old: np.ndarray, rows: int) -> np.ndarray:
    table = np.zeros((rows, 4), np.int64)
    _rehash(old, table)
    return table
