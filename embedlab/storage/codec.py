"""Turn a result into JSON and arrays, and back.

Decoding follows the type that the caller expects, never a name in the file, so a stored file cannot
make us import or run anything.
"""

import dataclasses
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np

from embedlab.message import message_from_json, message_to_json


def encode(value: Any, arrays: list[np.ndarray]) -> Any:
    """The value as JSON. Each array is appended to `arrays` and stands as its place there."""
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return len(arrays) - 1
    if isinstance(value, str):
        return message_to_json(value)
    if dataclasses.is_dataclass(value):
        return {f.name: encode(getattr(value, f.name), arrays) for f in dataclasses.fields(value)}
    if isinstance(value, tuple):
        all_text = set(map(type, value)) == {str}  # A vocabulary: too long to walk word by word.
        return value if all_text else [encode(item, arrays) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def decode(data: Any, kind: Any, arrays: list[np.ndarray]) -> Any:
    """The value of type `kind` that `encode` turned into `data`."""
    if data is None:
        return None
    if kind is str:
        return message_from_json(data)
    if kind is np.ndarray:
        return arrays[data]
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        without_none = next(part for part in parts if part is not NoneType)
        return decode(data, without_none, arrays)
    if origin is tuple:
        if parts == (str, ...):
            is_vocabulary = len(data) > 1000 and set(map(type, data)) == {str}
            return (
                shared_words(tuple(data)) if is_vocabulary else tuple(map(message_from_json, data))
            )
        has_any_length = parts[-1] is ...
        kinds = [parts[0]] * len(data) if has_any_length else parts
        return tuple(decode(item, part, arrays) for item, part in zip(data, kinds, strict=True))
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        hints = _field_types(kind)
        return kind(**{name: decode(item, hints[name], arrays) for name, item in data.items()})
    return data


@lru_cache(maxsize=4)
def shared_words(words: tuple[str, ...]) -> tuple[str, ...]:
    """The vectors of every λ have the same words, and need only one copy of them."""
    return words


_field_types = cache(get_type_hints)
