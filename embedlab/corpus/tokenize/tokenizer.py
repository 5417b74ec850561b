"""From text to tokens.

Text is first cut into *forms* (`forms.py`). A form gives its tokens whatever stands around it, so a
corpus works each distinct form out only once: it finds the words (`words.py`), and gives each one
spelling (`spelling.py`).
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from importlib.util import find_spec
from itertools import groupby, pairwise
from typing import Any, Literal, get_args

import regex

from embedlab.corpus.lexicon.lexicon import Lexicon, lexicon_of
from embedlab.corpus.tokenize import first_edition
from embedlab.corpus.tokenize.characters import FIRST_UNSPACED, UNSPACED
from embedlab.corpus.tokenize.forms import alphabet_of, phrase_breaks
from embedlab.corpus.tokenize.languages import Language, language_code, language_of
from embedlab.corpus.tokenize.own_words import END_MARK, START_MARK
from embedlab.corpus.tokenize.spelling import (
    is_plain,
    lower_case,
    spell,
    spell_plain,
    with_ordinary_letters,
)
from embedlab.corpus.tokenize.words import dictionary_spans, simple_tokens, word_spans
from embedlab.errors import InputError

TokenizerKind = Literal["words", "whitespace", "enwik"]

LONGEST_TOKEN = 100
EDITION = 2
"""Of the spelling rules. If a word would become another token, raise it and the version of
`.embedlab`, and keep the old rules as `first_edition.py` does."""

_UNSPACED_LETTER = regex.compile(UNSPACED, regex.V1)
_SPACES = regex.compile(r"\s+")
_ENWIK_PIECE = regex.compile("[A-Za-z]+|[0-9]")
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(frozen=True)
class Tokenizer:
    """How text becomes lower-case tokens. A corpus and its vectors have one as `tokenizer`.

    Attributes
    ----------
    kind : {"words", "whitespace", "enwik"}
        `words` keeps the letters, marks and digits of any script; `whitespace` only splits at
        spaces; `enwik` keeps a to z and spells digits out.
    language : str
        A code such as `"mt"`. It decides what an apostrophe does, among other things.
    stop_words : tuple of str
        The tokens that are left out.

    Examples
    --------
    >>> embedlab.read_corpus("toy").tokenizer
    Tokenizer(kind='words', language='en', stop_words=())
    """

    kind: TokenizerKind = "words"
    language: str = "en"
    stop_words: tuple[str, ...] = ()
    lemmas: str = field(default="", repr=False)
    """A line for each lemma, with its forms after it between tabs: one string is cheap to store."""
    phrases: tuple[str, ...] = field(default=(), repr=False)
    """Each is tokens between spaces, which become one token with underscores."""
    edition: int = field(default=EDITION, repr=False, compare=False)
    """Saved vectors keep the rules that their words were spelt by."""
    ordinary_letters: bool = field(default=True, repr=False, compare=False)
    """Whether `words` reads `ſ` as `s` and `𝐛` as `b`. Older vectors were made without this."""
    own_words: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """The tokens that a file gave whole and the rules would cut, so that a query can find them."""

    def __post_init__(self) -> None:
        if self.kind not in get_args(TokenizerKind):
            raise InputError(
                f"“{self.kind}” is not a tokenizer. Choose words, whitespace or enwik."
            )
        if self.edition == EDITION:  # To the first edition, `tur` was not Turkish.
            object.__setattr__(self, "language", language_code(self.language))
        stop_words = {self.normalise(word) for word in self.stop_words} - {""}
        object.__setattr__(self, "stop_words", tuple(sorted(stop_words)))

    def __getstate__(self) -> dict[str, Any]:
        """Only the fields go to another process. What was derived from them is much larger."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def settings(self) -> dict[str, Any]:
        """Its fields, with `lemmas` and `phrases` only where it has any."""
        always = {"kind": self.kind, "language": self.language, "stop_words": self.stop_words}
        lists = {"lemmas": self.lemmas, "phrases": self.phrases}
        return always | {name: entries for name, entries in lists.items() if entries}

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.lemmas, self.phrases)

    def tokens(self, text: str) -> list[str]:
        """The tokens of `text`, without stop words and over-long tokens.

        Parameters
        ----------
        text : str
            Taken as it is. Cleaning is a step of `read_corpus`, and comes before this one.

        Returns
        -------
        list of str

        Examples
        --------
        >>> embedlab.read_corpus("toy").tokenizer.tokens("Don’t go, it's well-known!")
        ["don't", 'go', "it's", 'well', 'known']
        """
        return [token for _, _, token in self.spans(text)]

    def normalise(self, word: str) -> str:
        """The form that `word` has in a corpus.

        Parameters
        ----------
        word : str
            As someone would type it.

        Returns
        -------
        str
            Several tokens are joined by spaces, so that they equal no word of any corpus.

        Examples
        --------
        >>> embedlab.read_corpus("toy", lemmas={"went": "go"}).tokenizer.normalise("Went")
        'go'
        """
        tokens = self.split_entry(word)
        if self.lemmas or self.phrases:
            tokens = [token for _, _, token in self.lexicon.tokens(tokens)]
        return " ".join(tokens) or word.strip()

    def split_entry(self, entry: str) -> list[str]:
        """The tokens of a query or of an entry in a list, before lemmas, phrases and stop words."""
        if not self.own_words:
            return self._cut(entry)
        whole = self.split(START_MARK + entry + END_MARK)
        if len(whole) == 1 and whole[0] in self._own_set:
            return whole
        parts = entry.split()
        if len(parts) > 1:
            return [token for part in parts for token in self.split_entry(part)]
        return self._cut(entry)

    def with_own_words(self, tokens: Iterable[str]) -> "Tokenizer":
        """The same tokenizer, which also knows those of a file's tokens that it would have cut."""
        own_words = tuple(sorted(token for token in tokens if self._cut(token) != [token]))
        return replace(self, own_words=own_words) if own_words else self

    def _cut(self, text: str) -> list[str]:
        return [token for form in self._forms.findall(text) for token in self.split(form)]

    def spans(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each token, after the start and the end of its source in `text`."""
        if not (self.lemmas or self.phrases):
            yield from (span for _, span in self._form_spans(text) if self.keeps(span[2]))
            return
        breaks = [found.start() for found in phrase_breaks(self.kind).finditer(text)]
        found = (each for each in self._form_spans(text) if len(each[1][2]) <= LONGEST_TOKEN)
        for _, unbroken in groupby(found, lambda each: bisect_left(breaks, each[0])):
            starts, ends, run = zip(*(span for _, span in unbroken), strict=True)
            for first, last, token in self.lexicon.tokens(run):
                if token not in self._stop_set:
                    yield starts[first], ends[last], token

    def _form_spans(self, text: str) -> Iterator[tuple[int, tuple[int, int, str]]]:
        """Where each token's form starts, and the token's span."""
        for form in self._forms.finditer(text):
            at = form.start()
            for start, end, token in self._spans_in(form[0]):
                yield at, (at + start, at + end, token)

    def split(self, form: str) -> list[str]:
        """The tokens of one form, kept or not."""
        if form.isascii() and form.isalpha() and "I" not in form:
            return [form.lower()]
        if self._reads_ordinary_letters:
            form = with_ordinary_letters(form)
        tokens = simple_tokens(form, self._rules) if self._by_current_rules else None
        return tokens or [token for _, _, token in self._spans_in(form)]

    def keeps(self, token: str) -> bool:
        """Whether a token is neither a stop word nor too long to be a word."""
        return len(token) <= LONGEST_TOKEN and not (self.stop_words and token in self._stop_set)

    @cached_property
    def _stop_set(self) -> frozenset[str]:
        return frozenset(self.stop_words)

    @cached_property
    def _own_set(self) -> frozenset[str]:
        return frozenset(self.own_words)

    @cached_property
    def _reads_ordinary_letters(self) -> bool:
        return self.ordinary_letters and self._by_current_rules

    @cached_property
    def _by_current_rules(self) -> bool:
        return self.kind == "words" and self.edition == EDITION

    @cached_property
    def _rules(self) -> Language:
        if self.edition == EDITION:
            return language_of(self.language)
        return Language(dotless_i=self.language in first_edition.DOTLESS_I)

    @cached_property
    def _forms(self) -> "regex.Pattern[str]":
        if self.kind == "words" and self.edition != EDITION:
            return first_edition.ALPHABET.forms
        return alphabet_of(self.kind, self.language).forms

    def _spans_in(self, form: str) -> list[tuple[int, int, str]]:
        if self.kind == "whitespace":
            token = lower_case(form, self._rules.dotless_i)
            return [] if form.isspace() else [(0, len(form), token)]
        if self.kind == "enwik":
            return [(p.start(), p.end(), _in_letters(p[0])) for p in _ENWIK_PIECE.finditer(form)]
        if form.startswith(START_MARK) and self._by_current_rules:
            return self._own_word(form)
        if self._reads_ordinary_letters:
            form = with_ordinary_letters(form)
        by_dictionary = is_unspaced(form) and has_icu()
        if self.edition != EDITION:
            spans = first_edition.word_spans(form, self.language, by_dictionary)
            return [(a, b, first_edition.spell(form[a:b], self.language)) for a, b in spans]
        if not by_dictionary and is_plain(form):
            return [(0, len(form), spell_plain(form, self._rules))]
        spans = dictionary_spans(form) if by_dictionary else word_spans(form, self._rules)
        return [(a, b, spell(form[a:b], self._rules)) for a, b in spans]

    def _own_word(self, form: str) -> list[tuple[int, int, str]]:
        """One token for all the words of a marked form, with what stands between them."""
        text = form.replace(START_MARK, " ")
        spans = [span for _, span in self._form_spans(text)]
        if not spans or not form.endswith(END_MARK):  # A stray mark in a text joins nothing.
            return spans
        token = spans[0][2]
        for (_, end, _), (start, _, word) in pairwise(spans):
            token += _SPACES.sub("_", text[end:start].replace("’", "'")) + word
        return [(spans[0][0], spans[-1][1], token)]


def _in_letters(piece: str) -> str:
    return _DIGITS[int(piece)] if piece.isdigit() else piece.lower()


def is_unspaced(form: str) -> bool:
    """Whether a form is in a script that puts no spaces between words."""
    return form >= FIRST_UNSPACED and _UNSPACED_LETTER.match(form) is not None


@cache
def has_icu() -> bool:
    """Whether the extra that finds words in such scripts is installed."""
    return find_spec("icu4py") is not None
