"""One spelling for all the ways to type a word."""

import re
import unicodedata
from functools import cache

import regex

from embedlab.corpus.tokenize.characters import (
    APOSTROPHE_LETTERS,
    APOSTROPHES,
    DOUBLE_QUOTES,
    INVISIBLE,
    ORNAMENTS,
    PRINT_FORMS,
    UNSPACED,
)
from embedlab.corpus.tokenize.languages import HEBREW_WORD, Language

_JOINER = r"[\u200c\u200d]"
_PRINT_FORMS = re.compile(f"[{PRINT_FORMS}]+")
_UNSEEN = regex.compile(rf"[[{INVISIBLE}{ORNAMENTS}\s]--{_JOINER}]+", regex.V1)
# Between letters of Persian and of Indic scripts a joiner is spelling. In others it is print.
_JOINING_LETTER = (
    rf"[\p{{L}}--[\p{{Latin}}\p{{Greek}}\p{{Cyrillic}}\p{{Hebrew}}\p{{Common}}{UNSPACED}]]"
)
_IDLE_JOINER = regex.compile(
    rf"{_JOINER}(?:(?<!{_JOINING_LETTER}\p{{M}}*.)|(?={_JOINER}*+(?:\p{{P}}|$)))", regex.V1
)
_OTHER_LETTER = rf"[[\p{{L}}\p{{N}}]--[{APOSTROPHE_LETTERS}]]"
_APOSTROPHE = regex.compile(
    rf"[{APOSTROPHES}]|[{APOSTROPHE_LETTERS}](?<={_OTHER_LETTER}\p{{M}}*.)(?={_OTHER_LETTER})",
    regex.V1,
)
_GERSHAYIM = regex.compile(rf"(?<=\p{{Hebrew}})(?:[{DOUBLE_QUOTES}]|'')(?=\p{{Hebrew}})")
_WITH_MARKS = regex.compile(r"[\p{L}\p{N}][[\p{L}\p{M}\p{N}]--\p{DI}]*+", regex.V1)
# `re` is much faster than `regex`, and few letters are invisible: the fillers of Hangul.
_ODD_LETTER = re.compile(f"[{APOSTROPHE_LETTERS}{ORNAMENTS}\u115f\u1160\u3164{PRINT_FORMS}]")
_OLD_OR_STYLED = re.compile("[ſẛ\U0001d400-\U0001d7ff]")
# The styled alphabets have gaps, which older symbols such as ℎ and ℝ fill.
_IN_STYLED_WORD = re.compile("[ſẛ\U0001d400-\U0001d7ffℂℊ-ℎℐ-ℒℕℙ-ℝℤℨℬℭℯ-ℱℳℴ]")


def with_ordinary_letters(word: str) -> str:
    """`constitution` for `conſtitution`, and `bold` for `𝐛𝐨𝐥𝐝`. Each letter gives one letter."""
    if word.isascii() or not _OLD_OR_STYLED.search(word):
        return word
    return _IN_STYLED_WORD.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), word)


def is_plain(word: str) -> bool:
    """Whether a word has nothing but letters that stand for themselves, as most have."""
    return bool(word.isalnum() or _WITH_MARKS.fullmatch(word)) and not _ODD_LETTER.search(word)


def spell(word: str, language: Language) -> str:
    """The token for a word as it was typed."""
    word = word.replace("’", "'")
    if is_plain(word.replace("'", "", 1)):
        return spell_plain(word, language).replace("'", language.apostrophe)
    word = _IDLE_JOINER.sub("", _UNSEEN.sub("", plain_letters(word)))
    word = spell_plain(_GERSHAYIM.sub("״", _APOSTROPHE.sub("'", word)), language)
    # At an edge, a letter ʼ is written ' only if ' would be kept there too.
    if word.endswith(tuple(APOSTROPHE_LETTERS)) and may_end(word[:-1], language):
        word = f"{word[:-1]}'"
    if word.startswith(tuple(APOSTROPHE_LETTERS)) and may_begin(word[1:], language):
        word = f"'{word[1:]}"
    return word.replace("'", language.apostrophe)


def spell_plain(word: str, language: Language) -> str:
    """`spell`, for a word that `is_plain`."""
    word = lower_case(word, language.dotless_i)
    return word.translate(_table(language.variants)) if language.variants[0] else word


def lower_case(word: str, dotless_i: bool) -> str:
    """In lower case, with its accents composed."""
    if word.isascii() and not dotless_i:
        return word.lower()
    word = unicodedata.normalize("NFC", word).replace("İ", "i")
    return unicodedata.normalize("NFC", (word.replace("I", "ı") if dotless_i else word).lower())


def plain_letters(word: str) -> str:
    """With ordinary letters for ligatures and full-width ones."""
    return _PRINT_FORMS.sub(
        lambda forms: unicodedata.normalize("NFKC", forms[0]).replace(" ", ""), word
    )


def may_begin(word: str, language: Language) -> bool:
    """Whether an apostrophe before this token can be part of its spelling."""
    return bool(language.initial and _pattern(language.initial).fullmatch(word))


def may_end(word: str, language: Language) -> bool:
    """Whether one after it can. After a Hebrew letter it can in any text (WB7a)."""
    if not word.isascii() and _pattern(HEBREW_WORD).fullmatch(word):
        return True
    return bool(language.final and _pattern(language.final).fullmatch(word))


_pattern = cache(regex.compile)


@cache
def _table(variants: tuple[str, str]) -> dict[int, int]:
    return str.maketrans(*variants)
