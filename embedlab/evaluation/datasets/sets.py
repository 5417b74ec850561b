"""From what a user names to the test sets that are scored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from typing import TypeAlias

from embedlab.errors import InputError
from embedlab.evaluation.datasets.catalogue import credited, default_sets, find_pairs
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.spearman import RESAMPLES
from embedlab.message import Flag, Message, joined
from embedlab.progress import Progress, silent

SetName: TypeAlias = str | PathLike[str] | Pairs
Wanted: TypeAlias = SetName | Iterable[SetName] | None


def choose_sets(wanted: Wanted, language: str, progress: Progress = silent) -> tuple[Pairs, ...]:
    """Catalogue names, files or `Pairs`; by default, the papers' sets for the language."""
    if wanted is None:
        if not default_sets(language):
            raise InputError(
                f"There are no built-in ratings for the language “{language}”. Give a file of "
                + Message("rated word pairs (", Flag("--pairs"), "), ")
                + "or use planted words, which need none: `probe`, "
                "`suggest`, or a sweep with the measure “planted”."
            )
        return tuple(entry.load(progress) for entry in default_sets(language))
    if isinstance(wanted, Iterable) and not isinstance(wanted, str):
        names = list(wanted)
    else:
        names = [wanted]
    if not names or not all(isinstance(name, str | PathLike | Pairs) for name in names):
        raise InputError("Name at least one test set, as in pairs=['MEN', 'my-ratings.csv'].")
    return distinct(
        name if isinstance(name, Pairs) else find_pairs(name, progress) for name in names
    )


def distinct(sets: Iterable[Pairs]) -> tuple[Pairs, ...]:
    """Each set once, and each under a name of its own."""
    seen: Counter[str] = Counter()
    named = []
    for pairs in {(pairs.name, pairs.digest): pairs for pairs in sets}.values():
        seen[pairs.name] += 1
        again = seen[pairs.name]
        named.append(pairs if again == 1 else replace(pairs, name=f"{pairs.name} ({again})"))
    return tuple(named)


def rating_procedure(sets: Sequence[Pairs], missing: str) -> list[str]:
    """The test, as sentences for a paper."""
    names = joined([credited(pairs.name) for pairs in sets], ", ")
    fate = "was skipped" if missing == "skip" else "got a cosine of 0"
    return [
        Message("Cosines were compared with human ratings by Spearman's ρ, on ", names, "."),
        f"A pair with a word that has no vector {fate}. Intervals are 95%, from {RESAMPLES:,} "
        "resamples of the pairs within each set, seeded by its ratings.",
    ]
