from functools import cache

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from embedlab.vectors.spelling import Spellings
from embedlab.vectors.vectors import Vectors


@cache
def plain_distance(a, b):
    if not a or not b:
        return len(a + b)
    ways = [
        plain_distance(a[1:], b) + 1,
        plain_distance(a, b[1:]) + 1,
        plain_distance(a[1:], b[1:]) + (a[0] != b[0]),
    ]
    if len(a) > 1 and a[:2] == b[:2][::-1]:
        ways.append(plain_distance(a[2:], b[2:]) + 1)
    return min(ways)


@given(st.lists(st.text("abc", max_size=7), max_size=60), st.text("abc", min_size=1, max_size=6))
def test_distances_equal_a_plain_version(words, query):
    rows, distances = Spellings(tuple(words)).near(query)
    plain = {row: plain_distance(query, word) for row, word in enumerate(words)}
    near = {row: edits for row, edits in plain.items() if edits <= min(2, len(query) // 2)}
    assert dict(zip(rows, distances, strict=True)) == near


def test_missing_accents_come_first_and_then_frequent_words():
    words = ("hobs", "hobo", "Ħobż", "bread")
    vectors = Vectors(words, np.eye(4), frequencies=[2, 9, 1, 50])
    assert vectors.near_spellings("hobz") == ["Ħobż", "hobo", "hobs"]
    assert vectors.near_spellings("hobo") == ["hobs", "Ħobż"]
    assert vectors.near_spellings("x" * 100_000) == []
