"""The natural groups of a field: its values or, where those are many and ordered, ranges."""

import numpy as np

from embedlab.corpus.fields.fields import Field
from embedlab.corpus.fields.where import quoted

MOST_STOPS = 300


def stops(field: Field, tokens: np.ndarray) -> dict[str, int]:
    """Where a range may end, in order, with the tokens of each. Many dates go by month or year.

    `tokens` has each document's.
    """
    totals = field.totals(tokens)
    placed = [(code, key) for code in field.used if (key := field.keys[code])]
    are_dates = any(len(key) > 1 for _, key in placed)
    for detail in (1,) if field.order and field.order.doubt else (3, 2, 1):
        found: dict[str, int] = {}
        for code, key in placed:
            day = "-".join(f"{part:02.0f}" for part in key[:detail])
            stop = day if are_dates else field.values[code]
            found[stop] = found.get(stop, 0) + int(totals[code])
        if len(found) <= MOST_STOPS:
            break
    return found


def largest_values(field: Field, tokens: np.ndarray, most: int) -> list[str]:
    """In the field's order, each as `--where` takes it."""
    totals = field.totals(tokens)
    largest = set(sorted(field.used, key=lambda code: -totals[code])[:most])
    return [quoted(field.values[code]) for code in field.used if code in largest]


def equal_ranges(field: Field, tokens: np.ndarray, count: int) -> list[str]:
    """Up to `count` ranges that have about as many tokens each."""
    ends, sizes = zip(*stops(field, tokens).items(), strict=True)
    middles = np.cumsum(sizes) - np.divide(sizes, 2)
    parts = (middles * count // sum(sizes)).tolist()
    ranges = ([end for end, own in zip(ends, parts, strict=True) if own == n] for n in range(count))
    return [
        quoted(each[0] if len(each) == 1 else f"{each[0]}:{each[-1]}") for each in ranges if each
    ]


def natural_groups(field: Field, tokens: np.ndarray, most: int) -> list[str]:
    if len(field.used) > most and any(field.keys[code] for code in field.used):
        return equal_ranges(field, tokens, most)
    return largest_values(field, tokens, most)
