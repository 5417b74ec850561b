"""Text that remembers the command-line flags and the published works that it names.

A `Message` is a string, so it prints and compares like any other. The app reads its parts to name
its own controls in place of the flags, and a citation reads them to find its BibTeX entries.
An f-string gives a plain string again, so join messages with `Message(...)`, `+` or `joined`.
"""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Flag:
    """A command-line flag, such as `--documents`, with a value to suggest if there is one."""

    name: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.value}".strip()


@dataclass(frozen=True)
class Work:
    """A published work: its key in `references.bib`, and how a sentence names it."""

    key: str
    name: str

    def __str__(self) -> str:
        return self.name


Part = str | Flag | Work


class Message(str):
    """The parts written one after another: `Message("Choose one (", Flag("--column"), ").")`."""

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = tuple(piece for part in parts for piece in parts_of(part))
        return message

    def __str__(self) -> str:
        return self  # So that `str(error)` keeps the parts of the error's message.

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)


def with_flag(advice: str, name: str, value: str = "") -> Message:
    """A sentence that ends in the flag for its advice: `Choose a format (--format).`"""
    return Message(advice, " (", Flag(name, value), ").")


def parts_of(text: Part) -> tuple[Part, ...]:
    """The parts of a message. Anything else is one part."""
    return text.parts if isinstance(text, Message) else (text,)


def joined(texts: Iterable[Part], separator: str = " ") -> Message:
    """Like `separator.join(texts)`, but the result keeps the flags and the works."""
    parts = [part for text in texts for part in (separator, text)]
    return Message(*parts[1:])


def works_in(texts: Iterable[str]) -> list[Work]:
    """The works that the texts name, each once, in the order of their first mention."""
    parts = [part for text in texts for part in parts_of(text)]
    return list(dict.fromkeys(part for part in parts if isinstance(part, Work)))


def with_works(text: str, works: Iterable[Work]) -> str:
    """A message again, from a file that keeps its plain text apart from the works that it names."""
    by_name = {work.name: work for work in works if work.name and work.name in text}
    if not by_name:
        return text
    longest_first = sorted(by_name, key=len, reverse=True)
    pieces = re.split(f"({'|'.join(map(re.escape, longest_first))})", text)
    return Message(*(by_name.get(piece, piece) for piece in pieces))


def message_to_json(text: str) -> str | dict[str, Any]:
    """A plain string stays as it is, and a message becomes an object that lists its parts."""
    if not isinstance(text, Message):
        return text
    return {"parts": [part if isinstance(part, str) else asdict(part) for part in text.parts]}


def message_from_json(data: str | dict[str, Any]) -> str:
    """The text that `message_to_json` was given."""
    if isinstance(data, str):
        return data
    return Message(*map(_part_from_json, data["parts"]))


def _part_from_json(data: str | dict[str, str]) -> Part:
    if isinstance(data, str):
        return data
    return Work(**data) if "key" in data else Flag(**data)
