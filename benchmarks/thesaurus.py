"""What a thesaurus costs, and whether support foretells a pair's return in other text.

`python -m benchmarks.thesaurus TEXT...` times each whole text. It then builds the thesaurus of
the first half, and looks for each pair in the lists that the second half gives. Those lists are
made without spelling, which is the same in both halves and would bring back every look-alike.
"""

import argparse
from pathlib import Path

import pandas as pd

import embedlab
from benchmarks.held_out import TEXTS, open_text, print_header, print_row
from benchmarks.measuring import timed
from embedlab.corpus.corpus import Corpus
from embedlab.methods import as_method

BANDS = {"0 to 30%": 0.35, "40 to 70%": 0.75, "80 to 100%": 1}


def print_returns(corpus: Corpus, method: str) -> None:
    half = len(corpus) // 2
    pairs = embedlab.thesaurus(corpus.first(half), method).to_frame()
    judge = as_method(method).without_spelling()
    other = embedlab.thesaurus(corpus.last(half), judge, resamples=1).to_frame()
    pairs = pairs[pairs["word"].isin(other["word"]) & pairs["neighbour"].isin(other["word"])]
    keys = ["word", "neighbour"]
    returns = pd.Series(pairs.set_index(keys).index.isin(other.set_index(keys).index), pairs.index)
    bands = pd.cut(pairs["support"], [-1, *BANDS.values()], labels=list(BANDS))
    groups = returns.groupby(bands, observed=False)
    print_row([method, *(f"{group.mean():.1%} of {len(group):,}" for _, group in groups)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", help=TEXTS)
    parser.add_argument("--methods", nargs="+", default=["dirichlet", "blend"])
    given = parser.parse_args()
    for text in given.texts:
        corpus = open_text(text)
        print_header(Path(text).name, "Seconds", "Trainings' worth", "Result")
        for method in given.methods:
            embedlab.train("toy", method)  # Loads the kernels.
            one = timed(lambda: embedlab.train(corpus, method))[1]  # noqa: B023
            found, seconds = timed(lambda: embedlab.thesaurus(corpus, method))  # noqa: B023
            print_row([method, f"{seconds:.1f}", f"{seconds / one:.1f}", found.sentence])
        print_header("Pairs that return, by support", *BANDS)
        for method in given.methods:
            print_returns(corpus, method)


if __name__ == "__main__":
    main()
