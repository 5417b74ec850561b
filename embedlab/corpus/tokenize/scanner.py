"""Finding the forms in UTF-8 text and numbering the distinct ones, with no string a token."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import regex

from embedlab.corpus.tokenize.forms import (
    LONGEST_QUOTATION,
    LONGEST_UNSPACED_FORM,
    QUOTATION_GAPS,
    Alphabet,
    alphabet_of,
)
from embedlab.corpus.tokenize.own_words import END_MARK, START_MARK
from embedlab.jit import kernel

_OUTSIDE, _SPACED, _UNSPACED, _INVISIBLE, _OWN_WORD = 0, 1, 2, 3, 4
_END_MARK, _LINE_BREAK = ord(END_MARK), ord("\n")
_BEFORE, _AFTER = 0, 1
_QUOTATION = 1 << 7
"""Each bridge is a bit, which its characters have on their side of it. This is one more."""
_CODE_POINTS = 0x110000
_IN_USE = ((0, 0x40000), (0xE0000, 0xE1001))
"""Each ends in an unassigned code point, which stands for the unassigned and private ones after."""
_BASE, _EXACT = 251, 8
"""A form's code is its bytes as digits of this base, which is exact for up to eight of them."""
_CODE, _START, _LENGTH = 0, 1, 2
BATCH = 1 << 16
"""The most forms that one call finds."""


class Scanner:
    """Numbers forms in order of first occurrence, in a text that may grow between calls."""

    def __init__(self, kind: str, language: str = "en") -> None:
        self._alphabet = alphabet_of(kind, language)
        self._bridges = _bridge_bits(self._alphabet)
        # A hash table of row numbers. Frequent forms come early, so their rows stay in the cache.
        self._slots = np.zeros(0, np.int32)
        self._known = np.zeros((0, 3), np.int64)
        self._count = 0

    def scan(self, text: bytearray, start: int) -> tuple[np.ndarray, np.ndarray, list[str], int]:
        """The next forms' numbers and offsets, the new forms among them, and where to go on.

        A form that touches the end of `text` is left for later, since more of it may follow.
        """
        data = np.frombuffer(text, np.uint8)
        forms = np.empty((min(BATCH, len(text) - start), 3), np.int64)
        found, stop = _find(data, start, self._classes_for(data[start:]), self._bridges, forms)
        before = self._count
        if before + found > len(self._known):
            rows, old = 1 << (before + found).bit_length(), self._known[:before]
            self._slots, self._known = (
                np.full(2 * rows, -1, np.int32),
                np.empty((rows, 3), np.int64),
            )
            _number(data, old, self._slots, self._known, 0, np.empty(before, np.int64))
        numbers = np.empty(found, np.int64)
        self._count = _number(data, forms[:found], self._slots, self._known, before, numbers)
        starts, lengths = self._known[before : self._count, _START:].T.tolist()
        new = [text[at : at + n].decode() for at, n in zip(starts, lengths, strict=True)]
        return numbers, forms[:found, _START], new, stop

    def _classes_for(self, data: np.ndarray) -> np.ndarray:
        """As many characters' classes as the text needs, since finding them all is slow."""
        # A character's first byte in UTF-8 says how high its code point can be.
        highest_byte = data.max(initial=0)
        if highest_byte < 0xE0:
            limit = 0x800
        elif highest_byte < 0xF0:
            limit = 0x10000
        else:
            limit = _CODE_POINTS
        alphabet = self._alphabet
        sets = alphabet.spaced, alphabet.unspaced, alphabet.invisible
        return _character_classes(sets, alphabet.own_words, limit)


def distinct_forms(text: str) -> Iterator[str]:
    """Each form of the `words` tokenizer that is in the text, once."""
    scanner, at = Scanner("words"), 0
    data = bytearray(f"{text}\n\n".encode(errors="replace"))
    while True:
        found, _, new, at = scanner.scan(data, at)
        if not len(found):
            return
        yield from new


@cache
def _character_classes(sets: tuple[str, ...], own_words: bool, limit: int) -> np.ndarray:
    """The class of every code point below `limit`, taken from the tokenizer's own patterns."""
    classes = np.zeros(_CODE_POINTS, np.uint8)
    for start, stop in _IN_USE:
        numbers = np.arange(start, min(stop, limit), dtype="<u4")
        points = numbers.tobytes().decode("utf-32-le", "surrogatepass")
        for value, members in zip((_SPACED, _UNSPACED, _INVISIBLE), sets, strict=True):
            for run in regex.finditer(f"{members}+", points, regex.V1) if members else ():
                classes[start + run.start() : start + run.end()] = value
        classes[stop:] = classes[stop - 1]
    if own_words:
        classes[ord(START_MARK)] = _OWN_WORD
    return classes


@cache
def _bridge_bits(alphabet: Alphabet) -> np.ndarray:
    bits = np.zeros((2, _CODE_POINTS), np.uint8)
    bridges = {1 << number: sides for number, sides in enumerate(alphabet.bridges)}
    for bit, sides in (bridges | {_QUOTATION: (alphabet.quotes, QUOTATION_GAPS)}).items():
        for side, characters in enumerate(sides):
            bits[side, list(map(ord, characters))] |= bit
    return bits


@kernel()
def _find(
    data: np.ndarray, at: int, classes: np.ndarray, bridges: np.ndarray, forms: np.ndarray
) -> tuple[int, int]:
    """Fill rows of `forms` from byte `at` on. Gives their number, and the byte to go on from."""
    found = letters = code = current = quoted = previous = 0
    start = at
    while at < len(data):
        point = digits = data[np.uint64(at)] + 0  # Unsigned, an index needs no test for wrapping.
        length, scale = 1, _BASE
        if point >= 0x80:
            length = 2 if point < 0xE0 else 3 if point < 0xF0 else 4
            point &= 0x7F >> length
            for index in range(at + 1, at + length):
                point = point << 6 | data[index] & 0x3F
                digits, scale = digits * _BASE + data[index], scale * _BASE
        kind = classes[np.uint64(point)]
        ends = kind != current or (letters == LONGEST_UNSPACED_FORM and kind == _UNSPACED)
        if current == _OWN_WORD:
            ends = previous == _END_MARK or point == _LINE_BREAK
        elif ends and (kind == _INVISIBLE or bridges[_BEFORE, np.uint64(previous)] | quoted):
            if kind == _INVISIBLE:
                has_room = current == _UNSPACED and letters < LONGEST_UNSPACED_FORM
                kind = _UNSPACED if has_room else _SPACED
                ends = kind != current
            elif current == _SPACED:
                bits = bridges[_BEFORE, np.uint64(previous)] & (_QUOTATION - 1)
                bits |= quoted if 1 < letters < LONGEST_QUOTATION else 0
                ends = not bits & bridges[_AFTER, np.uint64(point)]
        if ends:
            if current != _OUTSIDE:
                forms[found, _CODE], forms[found, _START] = code, start
                forms[found, _LENGTH] = at - start
                found += 1
                if found == len(forms):
                    return found, at
            current, start, letters, code = kind, at, 0, 0
            quoted = bridges[_BEFORE, np.uint64(point)] & _QUOTATION
        code, previous = code * scale + digits, point
        letters += 1
        at += length
    return found, at if current == _OUTSIDE else start


@kernel()
def _number(
    data: np.ndarray,
    forms: np.ndarray,
    slots: np.ndarray,
    known: np.ndarray,
    count: int,
    numbers: np.ndarray,
) -> int:
    """Fill `numbers` with each form's row in `known`, which new ones join. Gives their count."""
    mask = len(slots) - 1
    for form in range(len(forms)):
        code, start, length = forms[form, _CODE], forms[form, _START], forms[form, _LENGTH]
        slot = (code * 0x2545F4914F6CDD1D >> 32) & mask
        while slots[slot] >= 0:
            row = slots[slot]
            if known[row, _CODE] == code and known[row, _LENGTH] == length:
                # With equal codes, equal bytes up to the last eight make those equal too.
                other, same = known[row, _START], 0
                while same < length - _EXACT and data[other + same] == data[start + same]:
                    same += 1
                if same >= length - _EXACT:
                    break
            slot = (slot + 1) & mask
        if slots[slot] < 0:
            slots[slot] = count
            known[count, _CODE], known[count, _START], known[count, _LENGTH] = code, start, length
            count += 1
        numbers[form] = slots[slot]
    return count
