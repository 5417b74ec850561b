"""Rows of float32 to text and back. Python and NumPy take seconds for a whole matrix."""

import numpy as np

from embedlab.jit import kernel

_WIDEST = len(" -1.23456789e-01")
_LOWEST, _HIGHEST = -46, 39  # Powers of ten on either side of all float32 values.
_POWERS = 10.0 ** np.arange(_LOWEST, _HIGHEST + 1)
_SCALES = 10.0 ** (8 - np.arange(_LOWEST, _HIGHEST + 1))
_TRIPLES = np.frombuffer("".join(f"{n:03}" for n in range(1000)).encode(), dtype=np.uint8)
_TENS = 10.0 ** np.arange(100)
_ZERO, _NINE, _POINT, _PLUS, _MINUS, _E, _SPACE, _TAB, _NEWLINE = b"09.+-e \t\n"


def format_rows(labels: list[bytes], matrix: np.ndarray, separator: bytes) -> memoryview:
    """A line for each row: its label, then its finite numbers as `-1.23456789e-01`.

    Nine digits are the fewest that give every float32 back exactly.
    """
    ends = np.cumsum([len(label) for label in labels], dtype=np.int64)
    letters = np.frombuffer(b"".join(labels), dtype=np.uint8)
    text = np.empty(len(letters) + matrix.size * _WIDEST + len(labels), dtype=np.uint8)
    numbers = np.array(matrix, dtype=np.float32, order="C")
    length = _fill(text, letters, ends, numbers, numbers.view(np.uint32), separator[0])
    return text[:length].data


@kernel()
def _fill(
    text: np.ndarray,
    letters: np.ndarray,
    ends: np.ndarray,
    matrix: np.ndarray,
    bits: np.ndarray,
    separator: int,
) -> int:
    """Write the rows into `text`, and return its length. Label i ends at `letters[ends[i]]`."""
    at = 0
    for row in range(len(matrix)):
        for letter in range(ends[row - 1] if row else 0, ends[row]):
            text[at] = letters[letter]
            at += 1
        for column in range(matrix.shape[1]):
            if column:
                text[at] = separator
                at += 1
            # Signs are random, so write one and step over it rather than branch.
            text[at] = _MINUS
            at += int(bits[row, column] >> 31 == 1)
            size = abs(np.float64(matrix[row, column]))
            binary_exponent = np.int64((bits[row, column] >> 23) & 255) - 127
            power = (binary_exponent * 1233 >> 12) - _LOWEST  # 1233 / 4096 is log10(2).
            power += size >= _POWERS[power + 1]  # That estimate may be one too low.
            while 0 < size < _POWERS[power]:
                power -= 1
            digits = np.uint32(size * _SCALES[power] + 0.5)
            if digits == 1_000_000_000:
                digits, power = np.uint32(100_000_000), power + 1
            _write_number(text, np.uint64(at), digits, power + _LOWEST if size else 0)
            at += 14
        text[at] = _NEWLINE
        at += 1
    return at


@kernel(inline="always")
def _write_number(text: np.ndarray, at: np.uint64, digits: np.uint32, exponent: int) -> None:
    """Write `1.23456789e-01`. Unsigned indices spare numba its test for negative ones."""
    u = np.uint64
    high = u(3) * (digits // u(1_000_000))
    middle = u(3) * (digits // u(1000) % u(1000))
    low = u(3) * (digits % u(1000))
    text[at] = _TRIPLES[high]
    text[at + u(1)] = _POINT
    text[at + u(2)] = _TRIPLES[high + u(1)]
    text[at + u(3)] = _TRIPLES[high + u(2)]
    for place in range(3):
        text[at + u(4 + place)] = _TRIPLES[middle + u(place)]
        text[at + u(7 + place)] = _TRIPLES[low + u(place)]
    text[at + u(10)] = _E
    text[at + u(11)] = _MINUS if exponent < 0 else _PLUS
    text[at + u(12)] = _TRIPLES[u(3 * abs(exponent) + 1)]
    text[at + u(13)] = _TRIPLES[u(3 * abs(exponent) + 2)]


def parse_rows(rows: list[str], dimensions: int) -> np.ndarray | None:
    """The matrix, or None unless every row is exactly that many ordinary numbers."""
    text = np.frombuffer("\n".join([*rows, ""]).encode("ascii", "replace"), dtype=np.uint8)
    matrix = np.empty((len(rows), dimensions), dtype=np.float32)
    return matrix if _scan(text, matrix) else None


@kernel()
def _scan(text: np.ndarray, matrix: np.ndarray) -> bool:
    """Fill the matrix from the text, and return whether that worked.

    No index needs a check, since every loop stops at a line break and `text` ends in one.
    """
    at = 0
    for row in range(len(matrix)):
        for column in range(matrix.shape[1]):
            sign, start = _read_sign(text, at)
            digits, at = _read_digits(text, start, 0.0)
            decimals, whole = 0, at - start
            if text[at] == _POINT:
                digits, end = _read_digits(text, at + 1, digits)
                decimals, at = end - at - 1, end
            exponent = 0.0
            if text[at] | 32 == _E:  # `e` or `E`.
                direction, start = _read_sign(text, at + 1)
                exponent, at = _read_digits(text, start, 0.0)
                if at == start:
                    return False
                exponent *= direction
            exponent -= decimals
            if text[at] not in (_SPACE, _TAB, _NEWLINE):
                return False
            if whole + decimals == 0 or abs(exponent) >= len(_TENS):
                return False
            scale = _TENS[int(abs(exponent))]
            matrix[row, column] = sign * (digits / scale if exponent < 0 else digits * scale)
            while text[at] == _SPACE or text[at] == _TAB:
                at += 1
        if text[at] != _NEWLINE:
            return False
        at += 1
    return True


@kernel()
def _read_sign(text: np.ndarray, at: int) -> tuple[float, int]:
    minus = int(text[at] == _MINUS)
    return 1.0 - 2 * minus, at + minus + int(text[at] == _PLUS)


@kernel()
def _read_digits(text: np.ndarray, at: int, value: float) -> tuple[float, int]:
    while _ZERO <= text[at] <= _NINE:
        value = 10 * value + (text[at] - _ZERO)
        at += 1
    return value, at
