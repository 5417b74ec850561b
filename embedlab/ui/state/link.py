"""Choices as a link spells them. A long one, such as a pasted list, is compressed."""

import base64
import json
import zlib
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlencode

Query = dict[str, list[str]]

LONGEST_PLAIN = 4_000
"""Characters of one choice that a link holds as they were typed."""

LONGEST = 16_000
"""Characters of one choice in a link. Servers refuse much longer ones."""

MOST_UNPACKED = 2**20
PACKED = ".z"
"""Ends the name of a compressed choice."""


def to_query(choices: Query) -> Query:
    """The link's parameters. A choice that is too long even when compressed is left out."""
    query = {}
    for name, texts in choices.items():
        if len(urlencode({name: texts}, doseq=True)) <= LONGEST_PLAIN:
            query[name] = texts
        elif packed := _packed(tuple(texts)):
            query[name + PACKED] = [packed]
    return query


def too_long(choices: Query) -> list[str]:
    """The names of the choices that `to_query` leaves out."""
    held = {name.removesuffix(PACKED) for name in to_query(choices)}
    return [name for name in choices if name not in held]


def from_query(query: Query) -> tuple[Query, list[str]]:
    """The choices, and the names of those that are damaged."""
    choices, damaged = {}, []
    for name, texts in query.items():
        if not name.endswith(PACKED):
            choices[name] = texts
        elif unpacked := _unpacked(texts[-1]):
            choices[name.removesuffix(PACKED)] = unpacked
        else:
            damaged.append(name.removesuffix(PACKED))
    return choices, damaged


@lru_cache(maxsize=32)  # Every run writes the link again.
def _packed(texts: tuple[str, ...]) -> str | None:
    data = json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode()
    if len(data) > MOST_UNPACKED:
        return None
    packed = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    return packed if len(packed) <= LONGEST else None


def _unpacked(packed: str) -> list[str] | None:
    with suppress(ValueError, zlib.error, RecursionError):
        stream = zlib.decompressobj()
        compressed = base64.urlsafe_b64decode(f"{packed}==")
        texts = json.loads(stream.decompress(compressed, MOST_UNPACKED))
        if stream.eof and isinstance(texts, list) and all(isinstance(t, str) for t in texts):
            return texts
    return None
