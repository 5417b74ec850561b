"""A few lines that show a word well.

A good line is a whole sentence of moderate length that holds one of the word's collocates, and no
two come from one passage. Sentences are told by their punctuation and line breaks alone.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import IntEnum

import numpy as np
import regex

from embedlab.analysis.entries.collocates import Collocate
from embedlab.analysis.entries.concordance import as_fragment, on_one_line
from embedlab.analysis.entries.occurrences import Occurrences
from embedlab.corpus.corpus import Line

SHORTEST, LONGEST = 6, 35
"""The tokens in a sentence of moderate length."""

FRAGMENT_WIDTH = 12

TRIES_A_LINE = 6
"""Occurrences that are read for each line that is wanted, at most."""

_GAP = regex.compile(
    r"(?P<stop>[\p{Sentence_Terminal}…]++)[\p{Pe}\p{Pf}\"']*+\s++"
    r"|[。！？]++[\p{Pe}\p{Pf}]*+"  # Chinese and Japanese put no space after these.
    r"|\n\s*+"
)
_ABBREVIATION = regex.compile(r"(?r)(?<![\w'’-])(?:\p{Lu}\p{Ll}?|Mrs|Prof|(?:\p{L}\.)+\p{L})")
_WRAPPED_LINE = regex.compile(r"[\p{L},][^\S\n]*\n[^\S\n]*\p{Ll}")


class Quality(IntEnum):
    """The best comes first."""

    WITH_COLLOCATE = 0
    MODERATE_SENTENCE = 1
    OTHER_SENTENCE = 2
    FRAGMENT = 3


def good_lines(
    occurrences: Occurrences, collocates: Mapping[int, Collocate], most: int
) -> tuple[Line, ...]:
    """Up to `most` lines, the best first. `collocates` are given by their rows.

    A rare word may have no good line. It then gets the best that there are.
    """
    best_possible = Quality.WITH_COLLOCATE if collocates else Quality.MODERATE_SENTENCE
    words = {collocate.word for collocate in collocates.values()}
    best_in_passage: dict[int, tuple[Quality, Line]] = {}
    finished: set[int] = set()
    tries = 0
    for number in _most_promising_first(occurrences, list(collocates)):
        if len(finished) == most or tries == TRIES_A_LINE * most:
            break
        passage = int(occurrences.passages[number])
        if passage in finished:
            continue
        tries += 1
        quality, line = _read(occurrences, number, words)
        if any(text_of(line) == text_of(other) for _, other in best_in_passage.values()):
            continue
        if passage not in best_in_passage or quality < best_in_passage[passage][0]:
            best_in_passage[passage] = quality, line
        if quality == best_possible:
            finished.add(passage)
    ranked = sorted(best_in_passage.values(), key=lambda found: found[0])
    if not ranked:
        return ()
    acceptable = max(Quality.MODERATE_SENTENCE, ranked[0][0])
    return tuple(line for quality, line in ranked if quality <= acceptable)[:most]


def _most_promising_first(occurrences: Occurrences, collocates: list[int]) -> Iterator[int]:
    """The collocates take turns, so that the lines do not all show the same one."""
    nearby = occurrences.nearby()
    strongest = np.full(len(occurrences), len(collocates))
    for rank, row in reversed(list(enumerate(collocates))):
        strongest[(nearby == row).any(axis=1)] = rank
    turn = np.full(len(occurrences), len(occurrences))
    for rank in range(len(collocates)):
        with_it = strongest == rank
        turn[with_it] = np.arange(with_it.sum())
    return map(int, np.lexsort((strongest, turn)))


def _read(occurrences: Occurrences, number: int, collocates: set[str]) -> tuple[Quality, Line]:
    corpus, position = occurrences.corpus, occurrences.positions[number]
    document = occurrences.documents[number]
    # A slice may begin or end in the middle of a sentence, and so of a document.
    start, stop = corpus.borders[document : document + 2]
    is_sliced = corpus.start is not None
    opens_document = position - start <= LONGEST and not (start == 0 and corpus.start)
    closes_document = stop - position <= LONGEST + 1 and not (stop == len(corpus) and is_sliced)

    sentence = whole_sentence(occurrences.line(number, LONGEST), opens_document, closes_document)
    if sentence is None:
        line = on_one_line(occurrences.line(number, FRAGMENT_WIDTH))
        return Quality.FRAGMENT, as_fragment(line)
    tokens = corpus.tokenizer.normalise(text_of(sentence)).split(" ")  # With its stop words.
    if not SHORTEST <= len(tokens) <= LONGEST:
        return Quality.OTHER_SENTENCE, sentence
    if collocates.isdisjoint(tokens):
        return Quality.MODERATE_SENTENCE, sentence
    return Quality.WITH_COLLOCATE, sentence


def whole_sentence(line: Line, opens_document: bool, closes_document: bool) -> Line | None:
    """The line cut down to the sentence of its word, or None if that runs past either end."""
    text = text_of(line)
    word_start, word_end = len(line.before), len(line.before) + len(line.word)
    borders = list(_sentence_borders(text))
    if opens_document:
        borders.append(0)
    if closes_document:
        borders.append(len(text))
    start = max((border for border in borders if border <= word_start), default=None)
    end = min((border for border in borders if border >= word_end), default=None)
    if start is None or end is None:
        return None
    before, after = text[start:word_start].lstrip(), text[word_end:end].rstrip()
    return on_one_line(replace(line, before=before, after=after))


def _sentence_borders(text: str) -> Iterator[int]:
    """The places at which a new sentence begins."""
    is_wrapped = _WRAPPED_LINE.search(text) is not None
    has_capitals = text != text.lower()
    for gap in _GAP.finditer(text):
        line_breaks = gap[0].count("\n")
        if line_breaks > 1 or (line_breaks and not is_wrapped):
            yield gap.end()
        elif gap["stop"]:
            goes_on = has_capitals and text[gap.end() : gap.end() + 1].islower()
            is_abbreviation = gap["stop"] == "." and _ABBREVIATION.match(text[: gap.start()])
            if not (goes_on or is_abbreviation):
                yield gap.end()
        elif not line_breaks:
            yield gap.end()


def text_of(line: Line) -> str:
    return f"{line.before}{line.word}{line.after}"
