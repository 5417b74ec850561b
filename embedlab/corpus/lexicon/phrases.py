"""Phrases: those that a user lists or a collocation score finds, and where they stand in a text."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import pairwise

import numpy as np

from embedlab.corpus.lexicon.lexicon import Phrases
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError

AUTO = "auto"

MOST_PHRASES = 100_000
LONGEST_PHRASE = 12

LEAST_COUNT = 10
LEAST_NPMI = 0.6
"""Normalised PMI (Bouma 2009) is 0 for words that meet by chance, and 1 if they never part."""
LEAST_NPMI_IN_ENGLISH = 0.45
"""A term with a common word, such as “acetic acid”, scores no higher than “may be”. So the bar can
be this low only where the function words are known."""

_ENGLISH_FUNCTION_WORDS = frozenset(
    """
    a an the this that these those each every either neither some any no all both few many much
    more most less least several such other another own same
    i me my we us our you your he him his she her it its they them their itself themselves
    who whom whose which what when where why how there here
    am is are was were be been being have has had having do does did
    can cannot could may might must shall should will would
    about above across after against along among around as at before behind below between beyond by
    despite down during for from in into like near of off on onto out over per since than through
    to toward towards under until up upon via with within without
    and or nor but so yet if because although though while whereas whether unless
    not also even only just very too quite rather almost often sometimes usually always never
    then now still thus however therefore
    don't doesn't didn't can't won't isn't it's i'm i've that's there's we're you're they're
    """.split()  # noqa: SIM905
)

_MOST_TOKENS_SCORED = 8_000_000


def spelt_by(tokenizer: Tokenizer, typed: Sequence[str]) -> tuple[str, ...]:
    """The `phrases` of a tokenizer. An entry of one word is kept, to be reported as not found."""
    spelt = {" ".join(tokenizer.split_entry(phrase.replace("_", " "))) for phrase in typed} - {""}
    if len(spelt) > MOST_PHRASES or any(each.count(" ") >= LONGEST_PHRASE for each in spelt):
        raise InputError(
            f"A list may have {MOST_PHRASES:,} phrases of up to {LONGEST_PHRASE} words each. "
            "Write one phrase a line."
        )
    return tuple(sorted(spelt))


def collocations(
    ids: np.ndarray, words: Sequence[str], breaks: np.ndarray, language: str, stop_words: Set[str]
) -> tuple[str, ...]:
    """The pairs of words that gensim scores as phrases. In English, “of” or “the” may part them.

    None begins or ends with a function word or a stop word: “such as” is common, but names nothing.
    """
    from gensim.models import phrases as gensim

    english = language == "en"
    step = len(ids) // _MOST_TOKENS_SCORED + 1
    edges = list(pairwise([0, *breaks.tolist(), len(ids)]))[::step]
    model = gensim.Phrases(
        ([words[word] for word in ids[start:stop].tolist()] for start, stop in edges),
        min_count=LEAST_COUNT,
        threshold=LEAST_NPMI_IN_ENGLISH if english else LEAST_NPMI,
        scoring="npmi",
        delimiter=" ",
        connector_words=gensim.ENGLISH_CONNECTOR_WORDS if english else frozenset(),
    )
    scores = model.export_phrases()
    function_words = (_ENGLISH_FUNCTION_WORDS | stop_words) if english else stop_words
    terms = [phrase for phrase in scores if _is_term(phrase.split(" "), function_words)]
    best = sorted(terms, key=scores.__getitem__)[-MOST_PHRASES:]
    return tuple(sorted(best))


def _is_term(words: list[str], function_words: Set[str]) -> bool:
    # The two halves of “e.g.” and of “10,000” always stand together too.
    are_pieces = all(word.isascii() and (len(word) == 1 or word.isdigit()) for word in words)
    at_edge = words[0] in function_words or words[-1] in function_words
    return len(words) <= LONGEST_PHRASE and not are_pieces and not at_edge


def find_phrases(
    ids: np.ndarray, breaks: np.ndarray, named: Iterable[tuple[tuple[int, ...], int]]
) -> Iterator[tuple[int, int, int]]:
    """Each phrase in the text, from left to right: its start, its end and its id."""
    phrases = Phrases(named)
    if not phrases.names:
        return
    # NumPy finds the places where a phrase's first two words stand. Only those are tried in full.
    firsts, seconds = np.array([words[:2] for words in phrases.names]).T
    starts = np.flatnonzero(np.isin(ids[:-1], firsts) & np.isin(ids[1:], seconds))
    starts = starts[
        np.isin(_pair_codes(ids[starts], ids[starts + 1]), _pair_codes(firsts, seconds))
    ]
    limits = np.append(breaks, len(ids))[breaks.searchsorted(starts, "right")]
    done = 0
    for start, limit in zip(starts.tolist(), limits.tolist(), strict=True):
        if start < done:
            continue
        size, name = phrases.opening(ids[start : min(start + phrases.longest, limit)].tolist())
        if size > 1:
            done = start + size
            yield start, done, name


def _pair_codes(firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """One number for each pair of word ids."""
    return (firsts.astype(np.int64) << 31) + seconds
