"""A vector for a word from a few sentences that hold it, with no new training."""

from collections.abc import Iterable

import numpy as np

from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.matrix.arrays import unit
from embedlab.vectors.data import VectorData
from embedlab.vectors.ngrams import character_ngrams
from embedlab.vectors.vocabulary import ABSENT, vocabulary_of

PLAIN_WINDOW = 5
"""The context words on each side, for vectors that keep no `contexts`."""

HALF_WEIGHT_SHARE = 1e-3
"""In such vectors, a context that makes up this share of the text counts half."""


def vector_in_sentences(vectors: VectorData, word: str, sentences: Iterable[str]) -> np.ndarray:
    """The mean of the word's contexts. `blend`'s vectors add its spelling, where they know it."""
    tokenizer = vectors.tokenizer or Tokenizer()
    form = tokenizer.normalise(word)
    weights = np.ones(PLAIN_WINDOW) if vectors.contexts is None else vectors.contexts.weights
    counts = _context_counts(vectors, form, _token_lists(tokenizer, form, sentences), weights)
    rows = np.flatnonzero(counts)
    contexts = _plain(vectors, rows) if vectors.contexts is None else vectors.contexts.matrix[rows]
    total = counts[rows] @ contexts
    if not total.any():
        raise InputError(
            f"No word near “{word}” in these sentences has a vector. "
            "Give longer sentences, in the language of the corpus."
        )
    mean = total / np.linalg.norm(total)
    if vectors.contexts is None:
        return mean
    return np.concatenate([_spelling(vectors, form, vectors.dim - len(mean)), mean])


def cosines_by_part(vectors: VectorData, vector: np.ndarray) -> np.ndarray:
    """For `blend`: the cosines in the spelling's dimensions and in the contexts', averaged.

    In a trained word the contexts' part is short, so one cosine over both parts would let the
    spelling outvote the sentences.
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
            f"“{form}” is in none of the sentences. Give some that have this very form."
        )
    return tokens


def _context_counts(
    vectors: VectorData, form: str, sentences: list[list[str]], weights: np.ndarray
) -> np.ndarray:
    """The word's row of counts. A window reaches past unknown words, as past too rare ones."""
    vocabulary, counts = vocabulary_of(vectors.words, vectors.tokenizer), np.zeros(len(vectors))
    for tokens in sentences:
        kept = [token for token in tokens if token == form or vocabulary.row(token) != ABSENT]
        rows, is_word = vocabulary.rows(kept), np.array([token == form for token in kept], bool)
        for distance, weight in enumerate(weights, start=1):
            before, after = is_word[:-distance], is_word[distance:]
            np.add.at(counts, rows[distance:][before & ~after], weight)
            np.add.at(counts, rows[:-distance][after & ~before], weight)
    return counts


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
    if ngrams is None or (mean := ngrams.vector(form)) is None:
        return np.zeros(dim)
    grams = character_ngrams(form, ngrams.shortest, ngrams.longest)
    return mean / np.linalg.norm(mean) * np.mean([gram in ngrams for gram in grams])
