"""Numbers of tokens as people write them: `100_000`, `1e5` or `"100k"`."""

import re
from decimal import Decimal
from numbers import Real

from embedlab.errors import InputError

Size = int | float | str

_UNITS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_SIZE = re.compile(r"(?P<number>[0-9]{1,15}(?:\.[0-9]{1,9})?(?:e[0-9])?) ?(?P<unit>[kmb]?)")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[,_\s][0-9]{3})+")


def token_count(size: Size) -> int:
    """The whole number in `100_000`, `1e5` or `"100k"`."""
    if isinstance(size, str):
        return parse_size(size)
    if isinstance(size, Real) and not isinstance(size, bool) and float(size).is_integer():
        return int(size)
    raise InputError(
        f'{size!r:.60} is not a number of tokens. Give one such as 100_000, 1e5 or "100k".'
    )


def parse_size(text: str) -> int:
    """The number in `2M`, `500k`, `1.5m` or `1,000,000`."""
    written = text.strip().lower()
    if _GROUPED.fullmatch(written):
        return int(re.sub(r"\D", "", written))
    match = _SIZE.fullmatch(written)
    # A bare 1.000 is one to some people and a thousand to others.
    is_ambiguous = "." in written and written.replace(".", "").isdigit()
    if match and not is_ambiguous:
        size = Decimal(match["number"]) * _UNITS[match["unit"]]
        if size == int(size):
            return int(size)
    raise InputError(
        f"“{text}” is not a number of tokens. Write one such as 500k, 1.5M or 2000000."
    )


def format_size(n: int) -> str:
    """The short form of `n`, if it has an exact one: `parse_size` gives `n` back."""
    if n >= 10**6 and n % 10**4 == 0:
        return f"{n / 10**6:.12g}M"
    if 10**3 <= n < 10**6 and n % 100 == 0:
        return f"{n / 10**3:g}k"
    return f"{n:,}"
