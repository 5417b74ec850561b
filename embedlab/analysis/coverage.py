"""How much of each test set a text has the words for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from embedlab.analysis.pipeline import Text
from embedlab.corpus.corpus import Corpus
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.matrix.counts import vocabulary_size
from embedlab.tasks.task import Task
from embedlab.vectors.vocabulary import ABSENT, vocabulary_of


@dataclass(frozen=True)
class Coverage:
    pairs: int
    covered: int
    missing: tuple[str, ...]
    """The words that the text lacks, those in most pairs first."""


def coverage_task(text: Text, sets: Sequence[Pairs], min_count: int) -> Task[tuple[Coverage, ...]]:
    return Task(coverage, text, tuple(sets), min_count, pool="quick")


def coverage(corpus: Corpus, sets: Sequence[Pairs], min_count: int) -> tuple[Coverage, ...]:
    vocabulary = vocabulary_of(corpus.words[: vocabulary_size(corpus, min_count)], corpus.tokenizer)
    found = []
    for pairs in sets:
        words = pairs.firsts + pairs.seconds
        absent = vocabulary.rows(words) == ABSENT
        lacking = Counter(word for word, lacks in zip(words, absent, strict=True) if lacks)
        covered = len(pairs) - int(absent.reshape(2, -1).any(axis=0).sum())
        found.append(
            Coverage(len(pairs), covered, tuple(word for word, _ in lacking.most_common()))
        )
    return tuple(found)
