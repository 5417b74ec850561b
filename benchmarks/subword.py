"""`subword` against `dirichlet`, `fasttext` and spelling alone: `python -m benchmarks.subword`.

Cosines go to the result store, so fastText trains once for each text.
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from threading import Event, Thread

import numpy as np
import psutil

import embedlab
from benchmarks.held_out import TEXTS, open_text, print_header, print_row, untouched
from embedlab.analysis.pipeline import vectors_task
from embedlab.analysis.scoring import cosines_task
from embedlab.corpus.corpus import Corpus
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.datasets.sets import choose_sets
from embedlab.evaluation.scores import Scores, score_set
from embedlab.methods import METHODS
from embedlab.methods.rare_words.ngram_table import LONGEST, SHORTEST
from embedlab.methods.subword import Subword
from embedlab.tasks.runner import result_of
from embedlab.vectors.ngrams import character_ngrams

RIVALS = {
    "dirichlet": embedlab.Dirichlet(),
    "wide dirichlet": embedlab.Dirichlet(dim=Subword().dim, smoothing=Subword().smoothing),
    "fasttext": embedlab.FastText(),
}


def spelling_cosines(corpus: Corpus, pairs: Pairs) -> np.ndarray:
    """The cosine of two words' counts of n-grams, which takes nothing from the text."""

    def cosine(*words: str) -> float:
        forms = map(corpus.tokenizer.normalise, words)
        a, b = (Counter(character_ngrams(form, SHORTEST, LONGEST)) for form in forms)
        dots = [sum(x[gram] * y[gram] for gram in x) for x, y in ((a, b), (a, a), (b, b))]
        return dots[0] / max(dots[1] * dots[2], 1) ** 0.5

    return np.array(list(map(cosine, pairs.firsts, pairs.seconds)))


def both_seen(corpus: Corpus, pairs: Pairs) -> np.ndarray:
    seen, normalise = set(corpus.words), corpus.tokenizer.normalise
    both = zip(pairs.firsts, pairs.seconds, strict=True)
    return np.array([normalise(a) in seen and normalise(b) in seen for a, b in both])


def print_scores(corpus: Corpus) -> None:
    sets, store = choose_sets(None, corpus.tokenizer.language), embedlab.Store()
    cosines = {
        name: result_of(cosines_task(vectors_task(corpus, method, kept=False), sets), store).sets
        for name, method in {"subword": Subword(), **RIVALS}.items()
    }
    cosines["spelling alone"] = tuple(spelling_cosines(corpus, pairs) for pairs in sets)
    selections = {
        "All pairs": [np.ones(len(pairs), bool) for pairs in sets],
        "Untouched pairs": [untouched(pairs) for pairs in sets],
        "Both words seen": [both_seen(corpus, pairs) for pairs in sets],
    }
    for title, masks in selections.items():
        scores = {name: _scores(sets, own, masks) for name, own in cosines.items()}
        names = (f"{s.name} ({s.pairs:,})" for s in scores["subword"].sets)
        print_header(title, *names, "Mean", "Weighted")
        columns = {
            name: [*(s.estimate for s in own.sets), own.plain, own.weighted]
            for name, own in scores.items()
        }
        for name, estimates in columns.items():
            print_row([name, *(e.value if e else "–" for e in estimates)])
        worse = []
        for rival in RIVALS:
            both = zip(columns["subword"], columns[rival], strict=True)
            gains = [ours.minus(theirs) if ours and theirs else None for ours, theirs in both]
            print_row([f"subword − {rival}", *(gain or "–" for gain in gains)])
            by_set = zip(sets, gains, strict=False)
            worse += [f"{s.name} than {rival}" for s, gain in by_set if gain and gain.value < 0]
        print(f"\nWorse on: {'; '.join(worse) or 'no set'}.")


def _scores(
    sets: tuple[Pairs, ...], cosines: tuple[np.ndarray, ...], masks: list[np.ndarray]
) -> Scores:
    parts = zip(sets, cosines, masks, strict=True)
    return Scores(tuple(score_set(s.name, s.ratings[m], c[m], "zero") for s, c, m in parts), "zero")


def print_costs(text: str, repeats: int, name: str = "subword") -> None:
    # A new process for each run, and the methods in turn, so that both meet the same machine.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = list(pool.map(_cost, ("dirichlet", name) * repeats, [text] * 2 * repeats))
    base, ours = ([median(column) for column in zip(*runs[n::2], strict=True)] for n in (0, 1))
    print_header("Cost", "dirichlet", name, "Ratio")
    for title, a, b in zip(("Seconds", "Processor seconds", "Peak MB"), base, ours, strict=True):
        print_row([title, f"{a:.1f}", f"{b:.1f}", f"{b / a:.2f}"])


def _cost(name: str, text: str) -> tuple[float, float, float]:
    """From tokens to vectors, with the kernels loaded. The memory is the whole process's."""
    corpus, process, done = open_text(text), psutil.Process(), Event()
    embedlab.train(corpus.first(10_000), METHODS[name]())
    sizes = [0]

    def watch() -> None:
        while not done.wait(0.005):
            sizes.append(process.memory_info().rss)

    Thread(target=watch, daemon=True).start()
    wall, processor = time.perf_counter(), time.process_time()
    embedlab.train(corpus, METHODS[name]())
    done.set()
    return time.perf_counter() - wall, time.process_time() - processor, max(sizes) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", help=TEXTS)
    parser.add_argument("--only", choices=("scores", "costs"))
    parser.add_argument("--repeats", type=int, default=3, help="Timed runs of each method.")
    given = parser.parse_args()
    for text in given.texts:
        print(f"\n## {Path(text).name}")
        if given.only != "costs":
            print_scores(open_text(text))
        if given.only != "scores":
            print_costs(text, given.repeats)


if __name__ == "__main__":
    main()
