"""Where the words of a form start and end: the rules of UAX 29, tailored to a language."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

import regex

from embedlab.corpus.tokenize.characters import (
    APOSTROPHE_LETTERS,
    APOSTROPHES,
    DOUBLE_QUOTES,
    FIRST_UNSPACED,
    INNER,
    INVISIBLE,
    LETTER,
    MIDDLE,
)
from embedlab.corpus.tokenize.languages import Language
from embedlab.corpus.tokenize.spelling import is_plain, may_begin, may_end, spell, spell_plain

_INVISIBLE = regex.compile(INVISIBLE, regex.V1)
_HEBREW = r"\p{WB=Hebrew_Letter}"
_JOINS = (
    rf"(?<={_HEBREW}\p{{M}}*)(?:[{DOUBLE_QUOTES}]|[{APOSTROPHES}]{{2}})(?={_HEBREW})",  # WB7b, WB7c
    r"(?<=\u00ad)[ \t]*+(?:\r\n?|\n)[ \t]*+",  # A word that was broken at the end of a line.
    r"\u202f(?=\p{Mongolian})",  # The gap before a suffix.
)


@dataclass
class _Word:
    start: int
    end: int
    opened: bool
    """Whether an apostrophe stands before it, and no letter before that."""
    closed: int
    """How many apostrophes stand after it."""
    initial: bool = False
    """Whether its language allows it the apostrophe before it."""
    final: bool = False
    surely_final: bool = False


def word_spans(form: str, language: Language) -> list[tuple[int, int]]:
    """The start and the end of each word in a script with spaces."""
    found = _word_pattern(language.elision).finditer(form)
    words = [_word(match, language) for match in found if match["word"].strip(APOSTROPHE_LETTERS)]
    _leave_out_quotes(words)
    return [(word.start - word.initial, word.end + word.final) for word in words]


def simple_tokens(form: str, language: Language) -> list[str] | None:
    """A short cut for nearly all forms: plain letters, with one apostrophe at most. Else None."""
    head, apostrophe, tail = form.replace("’", "'").partition("'")
    if form >= FIRST_UNSPACED or not is_plain(head):
        return None
    head = spell_plain(head, language)
    if not apostrophe:
        return [head]
    if tail and not (tail.isalpha() and is_plain(tail)):
        return None
    if tail and not language.elision:
        return [spell_plain(form.replace("’", "'"), language).replace("'", language.apostrophe)]
    if may_end(head, language):
        head += language.apostrophe
    return [head, spell_plain(tail, language)] if tail else [head]


def dictionary_spans(form: str) -> list[tuple[int, int]]:
    """The same in a script without spaces, by ICU, which picks its dictionary by the script."""
    visible = _INVISIBLE.sub("", form)  # The dictionaries know no word with a soft hyphen in it.
    edges = icu_edges(visible)
    if visible != form:
        places = [at for at, character in enumerate(form) if not _INVISIBLE.match(character)]
        edges = [*(places[edge] for edge in edges[:-1]), len(form)]
    return list(pairwise(edges))


def icu_edges(text: str) -> list[int]:
    from icu4py.breakers import WordBreaker

    return [0, *accumulate(map(len, WordBreaker(text, "en")))]


def _word(match: "regex.Match[str]", language: Language) -> _Word:
    before, typed, after = match.groups("")
    word = _Word(match.start("word"), match.end("word"), opened=bool(before), closed=len(after))
    if before or after:
        token = spell(typed, language)
        # Before a hyphen, Maltese “il” is the article, and the apostrophe opens a quotation.
        hyphenated = match.string.startswith("-", word.end)
        word.initial = word.opened and not hyphenated and may_begin(token, language)
        word.final = bool(after) and may_end(token, language)
        word.surely_final = token in language.surely_final
    return word


def _leave_out_quotes(words: list[_Word]) -> None:
    """Take from the words those apostrophes that pair up as quotation marks."""
    quoted: list[_Word] = []
    for word in words:
        if word.opened and not word.initial:
            _close(quoted)
            quoted = [word]
        elif quoted:
            quoted.append(word)
        if word.closed > word.final:  # No spelling explains it, so it ends the quotation.
            word.initial &= bool(quoted)
            quoted = []
    _close(quoted)


def _close(quoted: list[_Word]) -> None:
    """End a quotation at the first apostrophe that the word before it can do without."""
    for word in quoted:
        if word.final and (word is quoted[0] or not word.surely_final):
            word.final = False
            return


@cache
def _word_pattern(elision: bool) -> "regex.Pattern[str]":
    apostrophe, letter, inner, middle = f"[{APOSTROPHES}]", LETTER, INNER, MIDDLE
    if elision:  # However it is typed, the apostrophe of “l'eau” is no letter.
        apostrophe = f"[{APOSTROPHES}{APOSTROPHE_LETTERS}]"
        letter, inner, middle = (f"[{each}--{apostrophe}]" for each in (letter, inner, middle))
    joins = "|".join([*_JOINS, middle])
    return regex.compile(
        rf"(?P<before>{apostrophe}(?<!{inner}.))?"
        rf"(?P<word>{letter}(?:[a-z]++|{inner}++|(?:{joins})(?=[\p{{M}}{INVISIBLE}]*+{letter}))*+)"
        rf"(?=(?P<after>{apostrophe}{{0,2}}))",
        regex.V1,
    )
