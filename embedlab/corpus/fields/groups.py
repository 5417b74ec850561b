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
    are_dates = field.order and field.order.is_dates
    only_years_are_sure = field.order and field.order.other_reading
    for detail in (1,) if only_years_are_sure else (3, 2, 1):
        found: dict[str, int] = {}
        for code in field.used:
            key = field.keys[code]
            if key is None:
                continue
            stop = "-".join(f"{n:02}" for n in key[:detail]) if are_dates else field.values[code]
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
    ranges = []
    for part in sorted(set(parts)):
        inside = [end for end, own in zip(ends, parts, strict=True) if own == part]
        ranges.append(inside[0] if len(inside) == 1 else f"{inside[0]}:{inside[-1]}")
    return [quoted(each) for each in ranges]


def natural_groups(field: Field, tokens: np.ndarray, most: int) -> list[str]:
    """Up to `most` values or ranges, each as `--where` takes it."""
    if len(field.used) > most and any(field.keys[code] for code in field.used):
        return equal_ranges(field, tokens, most)
    return largest_values(field, tokens, most)
