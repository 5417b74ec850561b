"""The planted-word test: make known words rare, and see whether vectors still find their meaning.

A few occurrences of a frequent word stay as they are: that is the *planted word*. All the others
get a new name that tells nothing: that is its *source*. The planted word is now a rare word whose
meaning is known, and its source should be its nearest neighbour. No ratings are needed.

The planted word keeps its spelling, which helps or misleads a method as it does for any real rare
word. The idea of planting is that of Herbelot and Baroni (2017) and Khodak et al. (2018).
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, islice

import numpy as np

from embedlab.corpus.corpus import Corpus, renumber
from embedlab.errors import InputError
from embedlab.evaluation.spearman import RESAMPLES
from embedlab.matrix.panels import single_threaded_blas
from embedlab.message import Message
from embedlab.threads import in_parallel
from embedlab.vectors.vectors import Vectors
from embedlab.works import HERBELOT_2017, KHODAK_2018

TIMES = (1, 2, 5, 10)
"""How often a planted word is seen. Each is given to a quarter of the sources."""

MOST_SOURCES, FEWEST_SOURCES = 1500, 40
COMMONEST = 100
"""So many words are mostly grammar, and are never sources."""

CANDIDATE_COUNT = 5
"""A source is ranked among the words that are seen at least this often."""

TOP = 10
"""A source of this rank or better is *found*."""

_USUAL_TOKENS_NEEDED = 30_000
_BATCH = 250
_FIRST_PRIVATE_CHARACTER = 0xF0000


@dataclass(frozen=True, eq=False)
class Planting:
    """`words[i]` stays at `seen[i]` places. Everywhere else it is the source called `names[i]`."""

    words: tuple[str, ...]
    names: tuple[str, ...]
    seen: np.ndarray
    positions: np.ndarray
    """The tokens that stay: those of the first planted word, then of the second, and so on."""
    candidates: tuple[str, ...]
    """The words that a source is ranked among. Sources are here under their new names."""
    could_be_source: np.ndarray
    """For each candidate, whether it might have been drawn as a source."""

    def places(self, planted: int) -> np.ndarray:
        """The positions at which one planted word stays."""
        start = self.seen[:planted].sum()
        return self.positions[start : start + self.seen[planted]]

    @cached_property
    def readable_candidates(self) -> tuple[str, ...]:
        """The candidates as the original text spells them, to show to a reader."""
        word_of = dict(zip(self.names, self.words, strict=True))
        return tuple(word_of.get(candidate, candidate) for candidate in self.candidates)


@dataclass(frozen=True, eq=False, repr=False)
class SourceRanks:
    """For each planted word, its source's place among its neighbours, from 1."""

    seen: np.ndarray
    ranks: np.ndarray
    source_ranks: np.ndarray
    """Among the possible sources alone, where a mere taste for frequent words gains nothing."""
    without_vector: np.ndarray = field(default_factory=lambda: np.empty(0, np.intp))
    """The numbers of the planted words that have no vector, or whose source has none."""


def source_count(frequencies: np.ndarray) -> int:
    """How often a word must be seen to be a source."""
    return 30 if frequencies.sum() >= 500_000 else 20


def possible_sources(frequencies: np.ndarray) -> np.ndarray:
    """The ids of the words that are frequent enough to be sources."""
    return COMMONEST + np.flatnonzero(frequencies[COMMONEST:] >= source_count(frequencies))


def why_too_small(frequencies: np.ndarray) -> str | None:
    """What a text with these word frequencies lacks for the test, if anything."""
    have = len(possible_sources(frequencies))
    if have >= FEWEST_SOURCES:
        return None
    return (
        f"This text is too small for the planted-word test, which needs {FEWEST_SOURCES} words "
        f"seen {source_count(frequencies)} times or more besides the {COMMONEST} commonest. Its "
        f"{frequencies.sum():,} tokens have {have}. Use about {_tokens_needed(frequencies):,} "
        "tokens or more."
    )


def _tokens_needed(frequencies: np.ndarray) -> int:
    """An estimate of the size at which this text would have enough sources, in whole thousands."""
    tokens = int(frequencies.sum())
    last_place = COMMONEST + FEWEST_SOURCES - 1
    last_count = frequencies[last_place] if last_place < len(frequencies) else 0
    if last_count >= 4:
        # Counts grow in proportion to the text. One standard deviation is taken off, because luck
        # helps to put a word this high in a small text.
        needed = tokens * source_count(frequencies) / (last_count - np.sqrt(last_count))
    else:
        needed = max(_USUAL_TOKENS_NEEDED, 2 * tokens)
    return int(np.ceil(needed / 1000)) * 1000


def planting_procedure(seed: int, consecutive: bool = False) -> list[str]:
    """The test, as sentences for a paper."""
    times = ", ".join(map(str, TIMES[:-1]))
    places = "consecutive" if consecutive else "random"
    return [
        Message("Rare words were tested by planting (after ", HERBELOT_2017, ", and ", KHODAK_2018)
        + f"): each of up to {MOST_SOURCES:,} frequent words was kept at {times} or {TIMES[-1]} "
        f"{places} occurrences (seed {seed}). Its other occurrences, the source, were given a "
        "meaningless name, and vectors were trained on that text.",
        f"Each source was ranked among its planted word's neighbours seen {CANDIDATE_COUNT} times "
        f"or more. We report the geometric mean rank and the share in the top {TOP}, with 95% "
        f"intervals from {RESAMPLES:,} resamples of the planted words (seed 0).",
    ]


def check_plantable(frequencies: np.ndarray) -> None:
    reason = why_too_small(frequencies)
    if reason:
        raise InputError(reason)


def choose_planting(
    corpus: Corpus, seed: int = 0, consecutive: bool = False, words_from: Corpus | None = None
) -> Planting:
    """Draw the words and the places where they stay. `consecutive` places imitate a burst.

    A larger text has more candidates, and so worse ranks. To compare sizes, give each the same
    part of it as `words_from`: the planted words and the candidates are then those of that part.
    """
    pool = corpus if words_from is None else words_from
    check_plantable(pool.frequencies)
    random = np.random.default_rng(seed)
    possible = possible_sources(pool.frequencies)
    chosen = random.permutation(possible)[:MOST_SOURCES]
    words = tuple(pool.words[word_id] for word_id in chosen)
    seen = np.resize(TIMES, len(words))
    names = _new_names(corpus, len(words))

    candidates = list(pool.words[: np.count_nonzero(pool.frequencies >= CANDIDATE_COUNT)])
    for word_id, name in zip(chosen, names, strict=True):
        candidates[word_id] = name
    return Planting(
        words=words,
        names=names,
        seen=seen,
        positions=_draw_places(corpus, _ids_of(corpus, words), seen, consecutive, random),
        candidates=tuple(candidates),
        could_be_source=np.isin(np.arange(len(candidates)), possible),
    )


def _draw_places(
    corpus: Corpus,
    word_ids: np.ndarray,
    seen: np.ndarray,
    consecutive: bool,
    random: np.random.Generator,
) -> np.ndarray:
    """For each word in turn, `seen` of its occurrences."""
    occurrences = np.flatnonzero(np.isin(corpus.ids, word_ids))
    occurrences = occurrences[np.argsort(corpus.ids[occurrences], kind="stable")]
    starts = np.searchsorted(corpus.ids[occurrences], word_ids)
    positions = []
    for start, total, times in zip(starts, corpus.frequencies[word_ids], seen, strict=True):
        if consecutive:
            drawn = random.integers(total - times + 1) + np.arange(times)
        else:
            drawn = np.sort(random.choice(total, times, replace=False))
        positions.append(occurrences[start + drawn])
    return np.concatenate(positions)


def _ids_of(corpus: Corpus, words: tuple[str, ...]) -> np.ndarray:
    id_of = {word: word_id for word_id, word in enumerate(corpus.words)}
    return np.array([id_of[word] for word in words])


def plant(corpus: Corpus, planting: Planting) -> Corpus:
    """The corpus with the sources renamed. Its source text still shows the true words."""
    new_id = np.arange(len(corpus.words), dtype=corpus.ids.dtype)
    new_id[_ids_of(corpus, planting.words)] = len(corpus.words) + np.arange(len(planting.words))
    ids = new_id[corpus.ids]
    ids[planting.positions] = corpus.ids[planting.positions]
    words, frequencies = renumber(ids, corpus.words + planting.names)
    return replace(corpus, ids=ids, words=words, frequencies=frequencies)


def rank_sources(vectors: Vectors, planting: Planting) -> SourceRanks:
    """A word with no vector has a cosine of 0 with all, and so gets the middle rank."""
    planted = unit_rows(vectors, planting.words)
    candidates = unit_rows(vectors, planting.candidates)
    column_of = {word: column for column, word in enumerate(planting.candidates)}
    sources = np.array([column_of[name] for name in planting.names])
    possible = np.flatnonzero(planting.could_be_source)
    among_all, among_sources = np.empty((2, len(planted)))

    def rank_batch(start: int) -> None:
        for number, cosines in enumerate(planted[start : start + _BATCH] @ candidates.T, start):
            own = cosines[sources[number]]
            among_all[number] = _rank(own, cosines)
            among_sources[number] = _rank(own, cosines[possible])

    with single_threaded_blas():  # BLAS's own threads would spin while another task has the core.
        in_parallel(rank_batch, range(0, len(planted), _BATCH))
    has_vector = planted.any(axis=1) & candidates[sources].any(axis=1)
    return SourceRanks(planting.seen, among_all, among_sources, np.flatnonzero(~has_vector))


def unit_rows(vectors: Vectors, words: tuple[str, ...]) -> np.ndarray:
    """The words' vectors at length 1, and zeros for a word that has none."""
    rows = vectors.stack(words)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-30)


def _rank(own: float, cosines: np.ndarray) -> float:
    """The place of `own` among the cosines, which hold it too. Ties share their mean place."""
    above = int(np.count_nonzero(cosines > own))
    tied = int(np.count_nonzero(cosines == own))
    return above + (tied + 1) / 2


def _new_names(corpus: Corpus, wanted: int) -> tuple[str, ...]:
    """One private-use character each, so that a name shares no letter with any other word."""
    used = set("".join(corpus.words))
    unused = (name for name in map(chr, count(_FIRST_PRIVATE_CHARACTER)) if name not in used)
    return tuple(islice(unused, wanted))
