"""The neighbours and the strongest contexts of all the map's words, at one step of λ."""

from dataclasses import dataclass

import numpy as np

from embedlab.analysis.map.layout import Layout
from embedlab.analysis.neighbours.evidence import as_one_line
from embedlab.analysis.neighbours.lists import NEAREST, nearest_rows
from embedlab.analysis.rare_words.pmi_profile import STRONGEST, strongest_contexts
from embedlab.corpus.corpus import Corpus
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
    pmi, row_of = weigh(counts, method.shifted_pmi), {w: n for n, w in enumerate(counts.words)}
    cells = strongest_contexts(counts.indptr, np.arange(len(pmi), dtype=np.int32), pmi, STRONGEST)
    cells = cells[[row_of[word] for word in layout.words]]
    return Ranking(np.where(cells < 0, -1, counts.contexts[cells]), pmi[cells] * (cells >= 0))


def first_lines(corpus: Corpus, layout: Layout) -> tuple[tuple[str, ...], ...]:
    order = np.argsort(corpus.ids, kind="stable")
    starts = dict(zip(corpus.words, corpus.frequencies.cumsum() - corpus.frequencies, strict=True))
    return tuple(
        tuple(as_one_line(corpus.context(int(at))) for at in order[starts[word] :][:seen][:LINES])
        for word, seen in zip(layout.words, layout.seen, strict=True)
    )
