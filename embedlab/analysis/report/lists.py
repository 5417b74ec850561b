"""The neighbours and the strongest contexts of all the map's words, at one step of λ."""

from dataclasses import dataclass

import numpy as np

from embedlab.analysis.map.layout import positions_of
from embedlab.analysis.map.result import Layout
from embedlab.analysis.neighbours.evidence import as_one_line
from embedlab.analysis.neighbours.lists import NEAREST, nearest_rows
from embedlab.analysis.rare_words.pmi_profile import STRONGEST, strongest_contexts
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.matrix.counts import Counts
from embedlab.matrix.weighting import weigh
from embedlab.methods.families.factorised import SvdMethod
from embedlab.vectors.data import row_dots
from embedlab.vectors.neighbours import TRUSTED_COUNT
from embedlab.vectors.vectors import Vectors

LINES = 3


@dataclass(frozen=True, eq=False)
class Ranking:
    """For each of the map's words, rows of the vocabulary, best first and padded with -1."""

    rows: np.ndarray
    scores: np.ndarray


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Every word that may be listed, and where it would lie on the map."""

    words: tuple[str, ...]
    seen: np.ndarray
    nearby: np.ndarray
    weights: np.ndarray
    """With `nearby`, the words' positions as `positions_of` gives them."""
    named: np.ndarray
    """The row of each word that the user named; -1 if it has none."""
    lemmas: tuple[tuple[str, str], ...]
    """Each form with its lemma, as far as a search for the map's words and phrases needs them."""
    dotless_i: bool
    """Whether the lower case of I is ı."""


def vocabulary(vectors: Vectors, layout: Layout, named: tuple[str, ...]) -> Vocabulary:
    nearby, weights = positions_of(layout, vectors, vectors.words)
    tokenizer = vectors.tokenizer or Tokenizer()
    lemma = tokenizer.lexicon.lemma
    searchable = {
        *layout.words,
        *(lemma(part) for word in layout.words for part in word.split("_")),
    }
    lemmas = tuple(pair for pair in tokenizer.lexicon.lemma_of.items() if pair[1] in searchable)
    dotless_i = tokenizer.normalise("KIRIK") == tokenizer.normalise("kırık")
    return Vocabulary(
        vectors.words, vectors.seen, nearby, weights, vectors.rows(named), lemmas, dotless_i
    )


def rankings(vectors: Vectors, layout: Layout) -> tuple[Ranking, Ranking]:
    """The neighbours that are seen `TRUSTED_COUNT` times or more, and those of any count."""
    trusted = int(np.count_nonzero(vectors.seen >= TRUSTED_COUNT))
    return _neighbours(vectors, layout, trusted), _neighbours(vectors, layout, len(vectors))


def _neighbours(vectors: Vectors, layout: Layout, among: int) -> Ranking:
    own = vectors.rows(layout.words)
    found = Ranking(np.full((len(own), NEAREST), -1, np.int32), np.zeros((len(own), NEAREST)))
    if vectors.usable[:among].sum() > 1:
        usable = vectors.usable[own]
        for place, near in enumerate(nearest_rows(vectors, own[usable], among=among).T):
            dots = row_dots(vectors.matrix[own[usable]], vectors.matrix[near])
            found.rows[usable, place] = near
            found.scores[usable, place] = dots / vectors.norms[own[usable]] / vectors.norms[near]
    return found


def contexts(counts: Counts, method: SvdMethod, layout: Layout) -> Ranking:
    """The contexts with the highest PMI, for each of the map's words."""
    pmi = weigh(counts, method.shifted_pmi)
    row_of = {word: row for row, word in enumerate(counts.words)}
    # Given the cells' own numbers in place of their contexts, the kernel returns cells.
    cell_numbers = np.arange(len(pmi), dtype=np.int32)
    cells = strongest_contexts(counts.indptr, cell_numbers, pmi, STRONGEST)
    cells = cells[[row_of[word] for word in layout.words]]
    is_padding = cells < 0
    return Ranking(
        np.where(is_padding, -1, counts.contexts[cells]), np.where(is_padding, 0, pmi[cells])
    )


def first_lines(corpus: Corpus, layout: Layout) -> tuple[tuple[str, ...], ...]:
    """The first few lines of the text for each of the map's words."""
    positions_by_word = np.argsort(corpus.ids, kind="stable")
    starts = dict(zip(corpus.words, corpus.frequencies.cumsum() - corpus.frequencies, strict=True))
    lines = []
    for word, seen in zip(layout.words, layout.seen, strict=True):
        positions = positions_by_word[starts[word] : starts[word] + min(seen, LINES)]
        lines.append(tuple(as_one_line(corpus.context(int(at))) for at in positions))
    return tuple(lines)
