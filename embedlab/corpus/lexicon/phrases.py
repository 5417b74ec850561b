"""Phrases: a user's list, those that a collocation score finds, and where they stand in a text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from embedlab.corpus.io.decoding import decode
from embedlab.corpus.io.document import lines
from embedlab.corpus.lexicon.lexicon import Phrases
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError

AUTO = "auto"

MOST_PHRASES = 100_000
LONGEST_PHRASE = 12

LEAST_COUNT = 10
LEAST_NPMI = 0.6
"""Normalised PMI (Bouma 2009) is 0 for words that meet by chance, and 1 if they never part."""

_MOST_TOKENS_SCORED = 8_000_000


def parse_phrases(text: str) -> tuple[str, ...]:
    """Phrases between line breaks, commas or semicolons. `#` starts a comment."""
    cells = (cell for line in lines(text) for cell in re.split("[,;]", line.partition("#")[0]))
    return tuple(dict.fromkeys(phrase for cell in cells if (phrase := cell.strip(' \t"'))))


def read_phrases(data: bytes, name: str) -> tuple[str, ...]:
    """The phrases in the bytes of the file `name`. A count after each is no part of it."""
    phrases = parse_phrases(re.sub(r"(?m)[\t,;]\s*[\d.]+\r?$", "", decode(data, name)[0]))
    if not phrases:
        raise InputError(f"{name} holds no phrases. Write one a line, such as “united states”.")
    return phrases


def spelt_by(tokenizer: Tokenizer, typed: Sequence[str]) -> tuple[str, ...]:
    """The `phrases` of a tokenizer. An entry of one word is kept, to be reported as not found."""
    spelt = {" ".join(tokenizer.tokens(phrase.replace("_", " "))) for phrase in typed} - {""}
    if len(spelt) > MOST_PHRASES or any(each.count(" ") >= LONGEST_PHRASE for each in spelt):
        raise InputError(
            f"A list may have {MOST_PHRASES:,} phrases of up to {LONGEST_PHRASE} words each. "
            "Write one phrase a line."
        )
    return tuple(sorted(spelt))


def collocations(
    ids: np.ndarray, words: Sequence[str], breaks: np.ndarray, language: str
) -> tuple[str, ...]:
    """The pairs of words that gensim scores as phrases. In English, “of” or “the” may part them."""
    from gensim.models import phrases as gensim

    step = len(ids) // _MOST_TOKENS_SCORED + 1
    edges = list(pairwise([0, *breaks.tolist(), len(ids)]))[::step]
    model = gensim.Phrases(
        ([words[word] for word in ids[start:stop].tolist()] for start, stop in edges),
        min_count=LEAST_COUNT,
        threshold=LEAST_NPMI,
        scoring="npmi",
        delimiter=" ",
        connector_words=gensim.ENGLISH_CONNECTOR_WORDS if language == "en" else frozenset(),
    )
    scores = model.export_phrases()
    short = (phrase for phrase in scores if phrase.count(" ") < LONGEST_PHRASE)
    return tuple(sorted(sorted(short, key=scores.__getitem__)[-MOST_PHRASES:]))


def find_phrases(
    ids: np.ndarray, breaks: np.ndarray, named: Iterable[tuple[tuple[int, ...], int]]
) -> Iterator[tuple[int, int, int]]:
    """Each phrase in the text, from left to right: its start, its end and its id."""
    phrases = Phrases(named)
    if not phrases.names:
        return
    firsts, seconds = np.array([words[:2] for words in phrases.names]).T
    starts = np.flatnonzero(np.isin(ids[:-1], firsts) & np.isin(ids[1:], seconds))
    width = 1 << 31
    starts = starts[
        np.isin(ids[starts] * np.int64(width) + ids[starts + 1], firsts * width + seconds)
    ]
    limits = np.append(breaks, len(ids))[breaks.searchsorted(starts, "right")]
    done = 0
    for start, limit in zip(starts.tolist(), limits.tolist(), strict=True):
        if start >= done:
            size, name = phrases.opening(ids[start : min(start + phrases.longest, limit)].tolist())
            if size > 1:
                yield start, (done := start + size), name
