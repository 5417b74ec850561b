"""Words that a file has marked off itself, and that the tokenizer must not cut again.

A treebank says that `học sinh` and `e-mail` are one word each, and a Chinese text with spaces says
where its words end. Such a word is put between two marks. The marks stay in the corpus's
source text, so that any stretch of it gives the same tokens again, and are taken out for display.
"""

import re

import regex

from embedlab.corpus.tokenize.characters import FIRST_UNSPACED, UNSPACED

# Two of the “noncharacters” that Unicode sets aside for a program's own use.
START_MARK, END_MARK = "\ufdd0", "\ufdd1"

_UNSPACED_RUN = regex.compile(f"{UNSPACED}+", regex.V1)
_MAYBE_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff]")
_SPACE_BETWEEN_RUNS = regex.compile(f"{UNSPACED}[ \u3000]+(?={UNSPACED})", regex.V1)
_SAMPLE = 5000
_ENOUGH_RUNS = 2000


def as_one_word(word: str, tokenizer: str = "words") -> str:
    """The word, written so that this kind of tokenizer takes it as one token."""
    if tokenizer == "whitespace":
        return "_".join(word.split())
    plain = word.isalnum() and (word.isascii() or max(word) < FIRST_UNSPACED)
    if plain or len(word) < 2 or tokenizer != "words":
        return word
    return f"{START_MARK}{word}{END_MARK}"


def without_marks(text: str) -> str:
    return text.replace(START_MARK, "").replace(END_MARK, "")


class SpacedWords:
    """Marks the words of a file in Chinese, Japanese or Thai, if spaces stand between them.

    Such scripts also use spaces for pauses, but then the runs between them are longer than words.
    A row of a table may be too short to tell, so the rows before it count too.
    """

    def __init__(self) -> None:
        self._runs = self._short = self._long = self._spaces = 0

    def mark(self, text: str) -> str:
        if not _MAYBE_UNSPACED.search(text, 0, _SAMPLE):
            return text
        if self._runs < _ENOUGH_RUNS:
            self._measure(text[:_SAMPLE])
        has_spaces = self._spaces >= max(2, self._runs / 3)
        if has_spaces and self._short >= 0.4 * self._runs and self._long <= 0.02 * self._runs:
            return _UNSPACED_RUN.sub(rf"{START_MARK}\g<0>{END_MARK}", text)
        return text

    def _measure(self, text: str) -> None:
        self._spaces += len(_SPACE_BETWEEN_RUNS.findall(text))
        for run in _UNSPACED_RUN.findall(text):
            # Thai and its neighbours are alphabets, and have more characters to a word.
            short, long = (5, 20) if run < "\u3000" else (2, 8)
            self._runs += 1
            self._short += len(run) <= short
            self._long += len(run) > long
