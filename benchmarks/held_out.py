"""What the `subword` and `suggest` benchmarks share: their texts, and the halves of the pairs."""

from collections.abc import Iterable

import numpy as np

from embedlab.corpus.corpus import Corpus
from embedlab.corpus.read import read_corpus
from embedlab.corpus.sizes import parse_size
from embedlab.evaluation.datasets.pairs import Pairs

TEXTS = "Each is FILE[@A:B][@LANGUAGE], such as wiki.txt@2M:2.5M or news.txt@mt."


def open_text(argument: str) -> Corpus:
    path, *options = argument.split("@")
    language = next((option for option in options if ":" not in option), "en")
    span = next((option for option in options if ":" in option), None)
    if span is None:
        return read_corpus(path, language=language)
    start, stop = map(parse_size, span.split(":"))
    return read_corpus(path, language=language, stop_after=stop).range(start, stop)


def untouched(pairs: Pairs) -> np.ndarray:
    """For each pair, whether it had no say in the design. No translated pair had any."""
    held_out = np.ones(len(pairs), bool)
    if not pairs.translated:
        held_out[np.random.default_rng(0).permutation(len(pairs))[: len(pairs) // 2]] = False
    return held_out


def print_row(cells: Iterable[object]) -> None:
    """One row of a Markdown table."""
    texts = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(titles)
    print("|---" * len(titles) + "|")
