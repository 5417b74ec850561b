"""PU-learning against the plain pipeline, and our SGNS and fastText against gensim called directly.

    python -m benchmarks.methods TEXT [pu] [sgns] [fasttext]

The targets are for the first 1M tokens of the benchmark text. Each side runs from the file to the
vectors in a fresh process, which times itself once its imports are done.
"""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from gensim import models

import embedlab
from benchmarks.plain import plain_pipeline
from embedlab.evaluation.datasets.catalogue import default_sets
from embedlab.methods import METHODS
from embedlab.threads import thread_count

Training = Callable[[str, Path], embedlab.Vectors]


class Run(NamedTuple):
    rho: float
    seconds: float
    gigabytes: float


def ours(name: str, path: Path) -> embedlab.Vectors:
    return embedlab.train(embedlab.read_corpus(path), METHODS[name]())


def plain(name: str, path: Path) -> embedlab.Vectors:
    return embedlab.Vectors(*plain_pipeline(path, 1e-4))


def direct(name: str, path: Path) -> embedlab.Vectors:
    tokens = path.read_text().split()
    sentences = [tokens[start : start + 10_000] for start in range(0, len(tokens), 10_000)]
    options = {"sg": 1, "min_count": 1, "workers": thread_count()}
    if name == "sgns":
        keyed = models.Word2Vec(sentences, **options).wv
        return embedlab.Vectors(keyed.index_to_key, keyed.vectors)
    keyed = models.FastText(sentences, alpha=0.05, sample=1e-4, ns_exponent=0.5, **options).wv
    sets = [entry.load() for entry in default_sets("en")]
    rated = sorted({word.lower() for pairs in sets for word in (*pairs.firsts, *pairs.seconds)})
    return embedlab.Vectors(rated, keyed[rated])  # With gensim's own vectors for unseen words.


def measure(train: Training, name: str, path: Path) -> Run:
    start = time.perf_counter()
    vectors = train(name, path)
    seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Run(embedlab.evaluate(vectors).average, seconds, peak * 1024 / 1e9)


def alone(train: Training, name: str, path: Path) -> Run:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, train, name, path).result()


def meets_target(name: str, path: Path) -> bool:
    embedlab.train(embedlab.read_corpus("toy"), METHODS[name]())  # Fills numba's cache.
    baseline = plain if name == "pu" else direct
    own, other = alone(ours, name, path), alone(baseline, name, path)
    if name == "pu":
        met = own.rho >= 0.2 and own.seconds <= 2.5 * other.seconds and own.gigabytes < 1
    else:
        met = abs(own.rho - other.rho) <= 0.04
    for label, run in ((name, own), (baseline.__name__, other)):
        print(f"{label:9} mean ρ {run.rho:.3f} {run.seconds:6.1f} s {run.gigabytes:5.2f} GB")
    print(f"time ratio {own.seconds / other.seconds:.2f}: target {'met' if met else 'MISSED'}\n")
    return met


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    results = [
        meets_target(n, Path(sys.argv[1])) for n in sys.argv[2:] or ("pu", "sgns", "fasttext")
    ]
    sys.exit(not all(results))
