"""`python -m benchmarks.contrast TEXT`: the contrast's time, and both of its errors.

TEXT has a document a line, and its first million tokens are used.
"""

import argparse
import time
from dataclasses import replace
from tempfile import TemporaryDirectory

import numpy as np

import embedlab
from embedlab.corpus.corpus import Corpus, renumber
from embedlab.corpus.fields.fields import Field


def labelled(corpus: Corpus, share: float, seed: int) -> Corpus:
    """With a field `side`, on which this share of the documents is at random."""
    documents = len(corpus.titles)
    codes = np.random.default_rng(seed).permutation(documents) < share * documents
    return replace(corpus, fields=(Field("side", ("a", "b"), codes.astype(np.int32)),))


def swapped(corpus: Corpus, rows: np.ndarray) -> Corpus:
    """Two words change places on the second side."""
    other = np.arange(len(corpus.words), dtype=np.int32)
    other[rows] = rows[::-1]
    on_second = np.repeat(corpus.fields[0].codes == 1, corpus.document_sizes)
    ids = np.where(on_second, other[corpus.ids], corpus.ids)
    words, frequencies = renumber(ids, corpus.words)
    return replace(corpus, ids=ids, words=words, frequencies=frequencies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text")
    parser.add_argument("--runs", type=int, default=20, help="random labellings for each share")
    parser.add_argument("--swaps", type=int, default=5)
    arguments = parser.parse_args()
    corpus = embedlab.read_corpus(arguments.text, documents="line", stop_after="1M").first("1M")
    with TemporaryDirectory() as folder:
        store, start = embedlab.Store(folder), time.perf_counter()
        embedlab.train(corpus, store=store)
        training = time.perf_counter() - start
        for share in (0.5, 0.05):
            seconds, false = [], 0
            for seed in range(arguments.runs):
                start = time.perf_counter()
                found = embedlab.contrast(labelled(corpus, share, seed), by="side", store=store)
                seconds.append(time.perf_counter() - start)
                false += found.words[0].differs
            print(
                f"{share:.0%} of {len(corpus.titles):,} documents, {found.tested:,} words: "
                f"{np.median(seconds):.1f} s, {np.median(seconds) / training:.1f} trainings; "
                f"{false} of {arguments.runs} random labellings flag a word",
                flush=True,
            )
    for seed in range(arguments.swaps):
        rows = np.random.default_rng(seed).choice(np.arange(100, 500), 2, replace=False)
        found = embedlab.contrast(swapped(labelled(corpus, 0.5, seed), rows), by="side")
        top = ", ".join(
            f"{word.word} (change {word.change:.2f}, z {word.z:.1f})" for word in found.words[:3]
        )
        print(f"Swapped {[corpus.words[row] for row in rows]}: {top}; cut {found.cut:.1f}")


if __name__ == "__main__":
    main()
