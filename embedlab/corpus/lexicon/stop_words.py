"""A user's list of stop words."""

import re

from embedlab.corpus.io.decoding import decode
from embedlab.corpus.io.document import lines
from embedlab.errors import InputError


def parse_stop_words(text: str) -> tuple[str, ...]:
    """Words between line breaks, spaces, commas or semicolons. `#` and ` |` start comments."""
    bare = (re.split(r"#|(?:^|\s)\|", line, maxsplit=1)[0] for line in lines(text))
    return tuple(dict.fromkeys(word for line in bare for word in re.findall(r'[^\s,;"]+', line)))


def read_stop_words(data: bytes, name: str) -> tuple[str, ...]:
    """The stop words in the bytes of the file `name`."""
    words = parse_stop_words(decode(data, name)[0])
    if not words:
        raise InputError(f"{name} holds no stop words. Write one word a line.")
    return words
