"""`blend` against `dirichlet`, `subword` and `fasttext`: `python -m benchmarks.blend`."""

import argparse
from functools import partial
from pathlib import Path

import numpy as np

import embedlab
from benchmarks.held_out import TEXTS, open_text, print_header, print_row, untouched
from benchmarks.real_words import BANDS, choose_real_words, rare_words, score_real_words
from benchmarks.subword import print_costs
from benchmarks.wordnet import DEFAULT_FOLDER, WordNet
from embedlab.corpus.corpus import Corpus
from embedlab.evaluation.datasets.sets import choose_sets
from embedlab.evaluation.planted import (
    TIMES,
    TOP,
    choose_planting,
    plant,
    possible_sources,
    rank_sources,
)
from embedlab.evaluation.scores import Scores, score_set
from embedlab.methods.base import Method

PARTS = ("real", "unseen", "planted", "ratings", "sentences", "costs")


def print_real(corpus: Corpus, methods: list[Method], wordnet: WordNet) -> None:
    test = choose_real_words(corpus, wordnet, rare_words(corpus))
    print_header("Real words", "Hits", "Look-alikes", *(f"Seen {a} to {b}" for a, b in BANDS))
    for method in methods:
        scores = score_real_words(embedlab.train(corpus, method), test)
        by_band = (scores.hits[test.bands == band].mean() for band in range(len(BANDS)))
        print_row([method.name, scores.hits.mean(), scores.look_alikes.mean(), *by_band])


def print_unseen(corpus: Corpus, methods: list[Method], wordnet: WordNet) -> None:
    """Train on one half, and ask for words that only the other half has."""
    half = len(corpus) // 2
    known, new = corpus.first(half), corpus.last(half)
    test = choose_real_words(known, wordnet, [sorted(set(new.words) - set(known.words))])
    print_header("Unseen words", "Hits", "Look-alikes")
    for method in methods:
        if method.uses_spelling:
            scores = score_real_words(embedlab.train(known, method), test)
            print_row([method.name, scores.hits.mean(), scores.look_alikes.mean()])


def print_planted(corpus: Corpus, methods: list[Method], seed: int) -> None:
    plantings = {
        "Separate": choose_planting(corpus, seed),
        "In bursts": choose_planting(corpus, seed, consecutive=True),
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
    parser.add_argument("--wordnet", type=Path, default=DEFAULT_FOLDER, help="WordNet's folder.")
    given = parser.parse_args()
    methods = [embedlab.Blend(), embedlab.Subword(), embedlab.Dirichlet(smoothing=1e-3)]
    methods += [embedlab.FastText()] * given.fasttext
    for text in given.texts:
        print(f"\n## {Path(text).name}")
        if "real" in given.only:
            print_real(open_text(text), methods, WordNet(given.wordnet))
        if "unseen" in given.only:
            print_unseen(open_text(text), methods, WordNet(given.wordnet))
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
