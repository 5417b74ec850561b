"""Forms: the stretches of text that give their tokens whatever stands around them.

Most are a run of letters. The scanner finds the same forms as `Alphabet.forms`, only faster.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import regex

from embedlab.corpus.tokenize.characters import (
    APOSTROPHE_LETTERS,
    APOSTROPHES,
    DOUBLE_QUOTES,
    INNER,
    INVISIBLE,
    MIDDLE,
    UNSPACED,
)
from embedlab.corpus.tokenize.languages import language_of
from embedlab.corpus.tokenize.own_words import END_MARK, START_MARK

LONGEST_UNSPACED_FORM = 1000
LONGEST_QUOTATION = 200
QUOTATION_GAPS = " -"
LINE_JOINERS = "\u00ad \t\r"
"""A form goes on past a line break that follows one of these."""

_HEBREW = "".join(map(chr, [*range(0x591, 0x5F0), *range(0xFB1D, 0xFB50)]))
_MONGOLIAN = "".join(map(chr, range(0x180B, 0x18AB)))


@dataclass(frozen=True)
class Alphabet:
    """The characters of one kind of forms. The first three are sets in the syntax of `regex`."""

    spaced: str
    """Those of scripts that put spaces between words."""
    unspaced: str = ""
    invisible: str = ""
    """Those of `spaced` that do not end an unspaced form."""
    bridges: tuple[tuple[str, str], ...] = ()
    """After one of the first characters, a form also takes one of the second."""
    quotes: str = ""
    """After one of these and a letter, a form takes `QUOTATION_GAPS` too, up to the other end."""
    own_words: bool = False
    """Whether all from a `START_MARK` to the next `END_MARK` on its line is one form."""

    @cached_property
    def forms(self) -> "regex.Pattern[str]":
        bridges = "".join(f"|(?<=[{before}])[{after}]" for before, after in self.bridges)
        pattern = self.spaced
        if self.quotes:
            quoted = f"{self.spaced}{bridges}|[{QUOTATION_GAPS}]"
            opening = f"[{self.quotes}]{self.spaced}"
            pattern = f"(?:{opening}(?:{quoted}){{0,{LONGEST_QUOTATION - 2}}}+|{pattern})"
        pattern += f"(?:{self.spaced}++{bridges})*+"
        if self.unspaced:
            rest = f"[{self.unspaced}{self.invisible}]"
            pattern += f"|{self.unspaced}{rest}{{0,{LONGEST_UNSPACED_FORM - 1}}}"
        if self.own_words:
            pattern += f"|{START_MARK}[^{END_MARK}\n]*+{END_MARK}?"
        return regex.compile(pattern, regex.V1)


_ALPHABETS = {
    "words": Alphabet(
        spaced=f"[[{INNER}{MIDDLE}]--{UNSPACED}]",
        unspaced=UNSPACED,
        invisible=f"[{INVISIBLE}--{UNSPACED}]",
        own_words=True,
        bridges=(
            (_HEBREW, DOUBLE_QUOTES),
            (_MONGOLIAN, "\u202f"),
            # The white space after a soft hyphen, up to an empty line.
            (LINE_JOINERS, " \t\r\n"),
            ("\n", " \t"),
        ),
    ),
    "whitespace": Alphabet(r"[[^\s\p{Cc}\ufeff]\u00a0\u2007\u202f]"),
    "enwik": Alphabet("[A-Za-z0-9]"),
}
_WITH_QUOTATIONS = replace(_ALPHABETS["words"], quotes=APOSTROPHES + APOSTROPHE_LETTERS)


def alphabet_of(kind: str, language: str = "en") -> Alphabet:
    """Only where a word may have an apostrophe at its edge must quotations be told from that."""
    rules = language_of(language)
    quotations = kind == "words" and (rules.initial or rules.final)
    return _WITH_QUOTATIONS if quotations else _ALPHABETS[kind]


@cache
def phrase_breaks(kind: str) -> "regex.Pattern[str]":
    """What no phrase runs across: an empty line, or punctuation between forms.

    Hyphens, underscores and the Tibetan syllable dot join words, and a full stop after two letters
    is that of “St. Louis”. Nor does punctuation inside a name end a phrase: “1,3-butadiene”,
    “N,N-dimethyl”, “benzo[a]pyrene”.
    """
    letter, empty_line = _ALPHABETS[kind].spaced, r"\n[^\S\n]*+\n"
    gershayim = rf"(?<=[{_HEBREW}][{DOUBLE_QUOTES}])[{_HEBREW}]"
    stop = rf"(?<!(?<!{letter}){letter}{{1,2}})\.|[\p{{P}}--[{letter}\-‐‑_.&/'་༌]](?!{gershayim})"
    in_a_name = r"(?<=\d,)\d|(?<=\b\p{Lu},)\p{Lu}\b|(?<=\w[()\[\]])\w"
    if kind == "whitespace":
        return regex.compile(empty_line)
    return regex.compile(f"{empty_line}|(?:{stop})(?!{in_a_name})", regex.V1)
