"""`blend` against `dirichlet`, `subword` and `fasttext`: `python -m benchmarks.blend`."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

import embedlab
from benchmarks.held_out import TEXTS, open_text, print_header, print_row, untouched
from benchmarks.subword import print_costs
from embedlab.corpus.corpus import Corpus
from embedlab.evaluation.datasets.sets import choose_sets
from embedlab.evaluation.planted import (
    TIMES,
    TOP,
    Planting,
    choose_planting,
    plant,
    possible_sources,
    rank_sources,
)
from embedlab.evaluation.scores import Scores, score_set
from embedlab.methods.base import Method

PARTS = ("planted", "ratings", "sentences", "costs")


def misspelled(corpus: Corpus, planting: Planting) -> Planting:
    """The planting, with each name one letter longer than an unrelated word that is seen once.

    The usual names say nothing, so a method can tell that their spelling is no evidence. These
    mislead it, which is the worst that a real word's spelling can do.
    """
    once = np.random.default_rng(0).permutation(np.flatnonzero(corpus.frequencies == 1))
    taken = set(corpus.words)
    longer = (corpus.words[row] + corpus.words[row][-1] for row in once)
    names = [name for name in longer if name not in taken][: len(planting.names)]
    return replace(planting, names=(*names, *planting.names[len(names) :]))


def print_planted(corpus: Corpus, methods: list[Method], seed: int) -> None:
    separate = choose_planting(corpus, seed)
    plantings = {
        "Separate": separate,
        "Consecutive": choose_planting(corpus, seed, consecutive=True),
        "Misleading names": misspelled(corpus, separate),
    }
    by_count = (f"Seen {times}" for times in TIMES)
    print_header("Planting", "Method", "Found", "Among sources", "Rank", *by_count)
    for title, planting in plantings.items():
        text = plant(corpus, planting)
        for method in methods:
            ranks = rank_sources(embedlab.train(text, method), planting)
            found = ranks.ranks <= TOP
            shares = found.mean(), np.mean(ranks.source_ranks <= TOP)
            rank = round(np.exp(np.log(ranks.ranks).mean()))
            each = (found[ranks.seen == times].mean() for times in TIMES)
            print_row([title, method.name, *shares, rank, *each])


def print_ratings(corpus: Corpus, methods: list[Method]) -> None:
    sets = choose_sets(None, corpus.tokenizer.language)
    cosines = {}
    for method in methods:
        vectors = embedlab.train(corpus, method)
        cosines[method.name] = [vectors.cosines(pairs.firsts, pairs.seconds) for pairs in sets]
    selections = {
        "All pairs": [np.ones(len(pairs), bool) for pairs in sets],
        "Untouched pairs": [untouched(pairs) for pairs in sets],
    }
    for title, masks in selections.items():
        print_header(title, *(pairs.name for pairs in sets), "Mean", "Weighted", "blend's gain")
        means = {}
        for name, own in cosines.items():
            parts = zip(sets, own, masks, strict=True)
            by_set = tuple(score_set(s.name, s.ratings[m], c[m], "zero") for s, c, m in parts)
            scores = Scores(by_set, "zero")
            if scores.plain and scores.weighted:
                means[name] = scores.plain
                gain = means["blend"].minus(scores.plain) if name != "blend" else ""
                rhos = (*(s.spearman for s in by_set), scores.plain.value, scores.weighted.value)
                print_row([name, *rhos, gain])


def print_sentences(corpus: Corpus, methods: list[Method]) -> None:
    """Train on one half. Lines of the other half then show a frequent word under a new name."""
    half, random = len(corpus) // 2, np.random.default_rng(0)
    known, new = corpus.first(half), corpus.last(half)
    rows = {word: row for row, word in enumerate(new.words) if new.frequencies[row] >= 5}
    sources = [known.words[row] for row in random.permutation(possible_sources(known.frequencies))]
    lines = {
        word: [
            " ".join("qxzqj" if token == word else token for token in new.tokens(at - 12, at + 13))
            for at in random.choice(np.flatnonzero(new.ids == rows[word]), 5, replace=False)
        ]
        for word in [word for word in sources if word in rows][:500]
    }
    print_header("Found from pasted lines", "1", "2", "5")
    for method in methods:
        vectors = embedlab.train(known, method)
        near = partial(vectors.neighbours, "qxzqj", min_count=5)
        found = (
            np.mean([word in dict(near(sentences=own[:number])) for word, own in lines.items()])
            for number in (1, 2, 5)
        )
        print_row([method.name, *found])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", help=TEXTS)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--fasttext", action="store_true", help="Train it too, which is slow.")
    parser.add_argument("--seed", type=int, default=1, help="Of the plantings. The design used 0.")
    parser.add_argument("--repeats", type=int, default=3, help="Timed runs of each method.")
    given = parser.parse_args()
    methods = [embedlab.Blend(), embedlab.Subword(), embedlab.Dirichlet(smoothing=1e-3)]
    methods += [embedlab.FastText()] * given.fasttext
    for text in given.texts:
        print(f"\n## {Path(text).name}")
        if "planted" in given.only:
            print_planted(open_text(text), methods, given.seed)
        if "ratings" in given.only:
            print_ratings(open_text(text), methods)
        if "sentences" in given.only:
            print_sentences(open_text(text), methods)
        if "costs" in given.only:
            print_costs(text, given.repeats, "blend")


if __name__ == "__main__":
    main()
