"""Paired differences behind the papers' claims: that smoothing helps, and which method wins.

    python -m benchmarks.claims TEXT [LANGUAGE [RATINGS...]]

The ratings default to the language's own test sets.
"""

import sys

import embedlab
from embedlab.evaluation.datasets.catalogue import default_sets
from embedlab.evaluation.intervals import Estimate
from embedlab.methods.pu import AUTHORS_COUNTING

LAMBDAS = (1e-4, 1e-3, 1e-2, 0.1, 1)
METHODS = {
    "ppmi": embedlab.Ppmi(),
    **{f"λ = {value:g}": embedlab.Dirichlet(smoothing=value) for value in LAMBDAS},
    "pu": embedlab.Pu(),
    "pu, authors' counting": embedlab.Pu(**AUTHORS_COUNTING),
    "sgns": embedlab.Sgns(),
    "glove": embedlab.Glove(),
}
DIFFERENCES = [
    *((f"λ = {value:g}", "ppmi") for value in LAMBDAS),
    ("λ = 0.0001", "sgns"),
    ("λ = 0.0001", "pu"),
    ("λ = 0.0001", "pu, authors' counting"),
    ("ppmi", "pu, authors' counting"),
    ("pu", "pu, authors' counting"),
    ("pu, authors' counting", "sgns"),
    ("pu", "sgns"),
    ("pu", "glove"),
]


def main(text: str, language: str = "en", *ratings: str) -> None:
    corpus = embedlab.read_corpus(text, language=language)
    sets = [*map(embedlab.read_pairs, ratings)] or [s.load() for s in default_sets(language)]
    estimates: dict[str, dict[str, Estimate]] = {}
    for label, method in METHODS.items():
        scores = embedlab.evaluate(embedlab.train(corpus, method), sets)
        named = {one.name: one.estimate for one in scores.sets} | {"Mean": scores.plain}
        estimates[label] = {name: estimate for name, estimate in named.items() if estimate}
        print(label, *(f"{n} {e.interval}" for n, e in estimates[label].items()), sep=" | ")
    for first, second in DIFFERENCES:
        gaps = (f"{n} {e.minus(estimates[second][n])}" for n, e in estimates[first].items())
        print(f"{first} − {second}", *gaps, sep=" | ")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
