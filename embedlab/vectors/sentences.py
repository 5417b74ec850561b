"""A vector for a word from a few sentences that hold it, with no new training."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.matrix.arrays import unit
from embedlab.vectors.contexts import OFFSETS, side_by_side
from embedlab.vectors.data import VectorData
from embedlab.vectors.ngrams import character_ngrams
from embedlab.vectors.vocabulary import ABSENT, vocabulary_of

PLAIN_WINDOW = 5
"""The context words on each side, for vectors that keep no `contexts`."""

HALF_WEIGHT_SHARE = 1e-3
"""In such vectors, a context that makes up this share of the text counts half."""

THE_WORD = -1
"""Marks the word itself among the rows of a sentence's tokens."""

SPELLING_WEIGHT = 1.5
"""In `blend`'s vectors, the weight of a new word's spelling against that of its window."""


def vector_in_sentences(vectors: VectorData, word: str, sentences: Iterable[str]) -> np.ndarray:
    """The mean of the word's contexts. `blend` adds its adjacent words and its spelling."""
    tokenizer = vectors.tokenizer or Tokenizer()
    form = tokenizer.normalise(word)
    lines = _lines(vectors, form, _token_lists(tokenizer, form, sentences))
    window = _window_mean(vectors, lines)
    if not window.any():
        raise InputError(
            f"No word near “{word}” in these sentences has a vector. "
            "Give longer sentences, in the language of the corpus."
        )
    if vectors.contexts is None:
        return window
    if vectors.adjacent is None:
        return np.concatenate([_spelling(vectors, form, vectors.dim - len(window)), window])

    by_offset = [_counts_at(offset, lines, len(vectors)) for offset in OFFSETS]
    adjacent = vectors.adjacent.vectors([csr_array(counts[None]) for counts in by_offset])
    seen = sum(np.count_nonzero(line == THE_WORD) for line in lines)
    from_contexts = side_by_side(window[None], adjacent, np.array([seen]))[0]
    return from_contexts + SPELLING_WEIGHT * _spelling(vectors, form, vectors.dim)


def cosines_by_part(vectors: VectorData, vector: np.ndarray) -> np.ndarray:
    """For files of `blend` before version 4: the mean of the cosines in a vector's two parts.

    In those, a trained word's part from contexts is short, so one cosine over both parts would let
    the spelling outvote the sentences.
    """
    assert vectors.contexts is not None
    parts = slice(None, -vectors.contexts.dim), slice(-vectors.contexts.dim, None)
    dots = sum(unit(vectors.matrix[:, part]) @ vector[part] for part in parts)
    return np.divide(dots, sum(np.linalg.norm(vector[part]) for part in parts))


def _token_lists(tokenizer: Tokenizer, form: str, sentences: Iterable[str]) -> list[list[str]]:
    """Each sentence's tokens, among which the word must be."""
    several = isinstance(sentences, Iterable) and not isinstance(sentences, str)
    texts = list(sentences) if several else [sentences]
    tokens = [tokenizer.tokens(text) for text in texts if isinstance(text, str)]
    if len(tokens) < len(texts):
        raise InputError('Give the sentences as strings: sentences=["A wug ran.", "Wugs run."].')
    if form in tokenizer.stop_words:
        raise InputError(
            f"“{form}” has no vector because it is a stop word. Take it off that list."
        )
    if " " in form:
        raise InputError(f"“{form}” is read as several words. Ask for one of them.")
    if not any(form in sentence for sentence in tokens):
        raise InputError(
            f"“{form}” is in none of the sentences. Give sentences that contain exactly this form."
        )
    return tokens


def _lines(vectors: VectorData, form: str, sentences: list[list[str]]) -> list[np.ndarray]:
    """Each sentence as rows. Unknown words are left out, as too rare ones are in training."""
    vocabulary = vocabulary_of(vectors.words, vectors.tokenizer)
    lines = []
    for tokens in sentences:
        rows = vocabulary.rows(tokens)
        is_the_word = np.array([token == form for token in tokens], bool)
        lines.append(np.where(is_the_word, THE_WORD, rows)[is_the_word | (rows != ABSENT)])
    return lines


def _counts_at(offset: int, lines: list[np.ndarray], size: int) -> np.ndarray:
    """How often each other word stands `offset` tokens after the word, or before it."""
    counts = np.zeros(size, np.float32)
    for line in lines:
        places = np.flatnonzero(line == THE_WORD) + offset
        rows = line[places[(places >= 0) & (places < len(line))]]
        np.add.at(counts, rows[rows != THE_WORD], 1)
    return counts


def _window_mean(vectors: VectorData, lines: list[np.ndarray]) -> np.ndarray:
    """The direction of the sum of the contexts in the word's windows, or zeros."""
    weights = np.ones(PLAIN_WINDOW) if vectors.contexts is None else vectors.contexts.weights
    counts = np.zeros(len(vectors))
    for distance, weight in enumerate(weights, start=1):
        for offset in (-distance, distance):
            counts += weight * _counts_at(offset, lines, len(vectors))
    rows = np.flatnonzero(counts)
    contexts = _plain(vectors, rows) if vectors.contexts is None else vectors.contexts.matrix[rows]
    total = counts[rows] @ contexts
    return total / (np.linalg.norm(total) or 1)


def _plain(vectors: VectorData, rows: np.ndarray) -> np.ndarray:
    """Some words as contexts: their centred unit vectors, the commonest weighing least."""
    seen = np.ones(len(vectors)) if vectors.frequencies is None else vectors.frequencies
    shares = seen / max(seen.sum(), 1)
    weights = HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + shares) * vectors.usable
    usual = shares * weights / ((shares @ weights) or 1)
    scales = (usual / np.where(vectors.usable, vectors.norms, 1)).astype(np.float32)
    return weights[rows, None] * (unit(vectors.matrix[rows]) - scales @ vectors.matrix)


def _spelling(vectors: VectorData, form: str, dim: int) -> np.ndarray:
    """The direction of the word's n-grams, as long as the share of them that is known."""
    ngrams = vectors.ngrams
    mean = None if ngrams is None else ngrams.vector(form)
    if ngrams is None or mean is None:
        return np.zeros(dim)
    grams = character_ngrams(form, ngrams.shortest, ngrams.longest)
    return mean / np.linalg.norm(mean) * np.mean([gram in ngrams for gram in grams])
