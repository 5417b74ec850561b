"""The first edition of the `words` tokenizer's rules, which must never change.

No text is read with it any more. Vectors that were saved with it spell their queries with it.
"""

from itertools import pairwise

import regex

from embedlab.corpus.tokenize.characters import UNSPACED
from embedlab.corpus.tokenize.forms import Alphabet
from embedlab.corpus.tokenize.spelling import lower_case, plain_letters
from embedlab.corpus.tokenize.words import icu_edges

_APOSTROPHES = "'’ʼ‘´"
_INVISIBLE = r"\u00ad\u200e\u200f\u2060\ufeff\ufe00-\ufe0f\U000e0100-\U000e01ef"
_JOINERS = _APOSTROPHES + r"·׳״\u200c\u200d"
_LETTER = r"[[\p{L}\p{N}]--ʼ]"
_WORD = rf"{_LETTER}(?:[{_LETTER}\p{{M}}{_INVISIBLE}]++|[{_JOINERS}](?=[{_LETTER}\p{{M}}]))*+"
_ELISION = {"az", "ca", "co", "fr", "ga", "it", "lb", "mt", "oc", "rm", "tr"}

DOTLESS_I = {"az", "crh", "gag", "tr"}
ALPHABET = Alphabet(rf"[[\p{{L}}\p{{M}}\p{{N}}{_JOINERS}{_INVISIBLE}]--{UNSPACED}]", UNSPACED)


def word_spans(form: str, language: str, by_dictionary: bool) -> list[tuple[int, int]]:
    if by_dictionary:
        return list(pairwise(icu_edges(form)))
    words = [word.span() for word in regex.finditer(_WORD, form, regex.V1)]
    if language not in _ELISION:
        return words
    parts = regex.compile(f"[^{_APOSTROPHES}]+")
    return [part.span() for start, end in words for part in parts.finditer(form, start, end)]


def spell(word: str, language: str) -> str:
    word = regex.sub(f"[{_INVISIBLE}]", "", regex.sub(f"[{_APOSTROPHES}]", "'", word))
    return lower_case(plain_letters(word), language in DOTLESS_I)
