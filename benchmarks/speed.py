"""Training, sweeps and previews against the plain pipeline; stages, memory and scaling."""

import compileall
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np
from scipy.sparse import csr_array

from benchmarks.measuring import Run, process, report, timed
from embedlab.analysis.neighbours.explanation import explanation
from embedlab.analysis.pipeline import preview_task
from embedlab.corpus.read import read_corpus
from embedlab.evaluation.datasets.catalogue import default_sets
from embedlab.evaluation.scores import score
from embedlab.matrix import panels
from embedlab.matrix.counts import Counting, count
from embedlab.matrix.kernels.products import WIDTH
from embedlab.matrix.svd import truncated_svd
from embedlab.methods.dirichlet import ANCHORS, LAMBDAS, Dirichlet
from embedlab.resources import ROOT
from embedlab.storage.store import Store
from embedlab.tasks.budget import estimate
from embedlab.tasks.runner import run
from embedlab.threads import in_parallel, thread_count

ENWIK9_TOKENS, ENWIK9_TYPES = 124_301_827, 833_185


def compile_everything(folder: Path, tree: Path = ROOT) -> None:
    """The kernels, and the bytecode that pip makes when it installs a package."""
    compileall.compile_dir(tree / "embedlab", quiet=1)
    process("embedlab", "sweep", "sample", "--first", "20k", "--values", "0,3e-7", "--pairs", "MEN")
    process("embedlab", "train", "toy", "-o", folder / "toy.vec")


def plain(text: Path) -> Run:
    """Without its start-up, which counts against us alone."""
    whole = process("benchmarks.plain", text)
    return replace(whole, seconds=float(whole.output))


def train(text: Path, *flags: str) -> Run:
    return process("embedlab", "train", text, "-o", text.with_suffix(".vec"), *flags)


def sweep(text: Path) -> Run:
    return process("embedlab", "sweep", text)


def planted_sweep(text: Path) -> Run:
    return process("embedlab", "sweep", text, "--measure", "planted")


def in_turn(text: Path, *programs: Callable[[Path], Run], repeats: int) -> list[Run]:
    """Each program's median run. They take turns, so that a slow minute hits them all."""
    rounds = [[program(text) for program in programs] for _ in range(repeats)]
    return [
        sorted(runs, key=lambda run: run.seconds)[repeats // 2]
        for runs in zip(*rounds, strict=True)
    ]


def against_plain(text: Path, theirs: Run, ours: Run, target: float) -> None:
    ratio = theirs.seconds / ours.seconds
    report(f"Plain pipeline, {text.stem}", f"{theirs.seconds:.1f} s, {theirs.gigabytes:.2f} GB")
    figure = f"{ours.seconds:.1f} s, {ours.gigabytes:.2f} GB, {ratio:.1f}× as fast"
    report(f"embedlab train, {text.stem}", figure, f"{target}×", ratio >= target)


def small(text: Path) -> None:
    theirs, ours, swept, planted = in_turn(text, plain, train, sweep, planted_sweep, repeats=3)
    against_plain(text, theirs, ours, target=3)
    sgns = train(text, "--method", "sgns")
    report("gensim's SGNS, 1M", f"{sgns.seconds:.1f} s, {sgns.gigabytes:.2f} GB")
    ratio = len(LAMBDAS) * theirs.seconds / swept.seconds
    figure = (
        f"{swept.seconds:.1f} s, {swept.gigabytes:.2f} GB, {ratio:.1f}× as fast as 44 plain runs"
    )
    report("embedlab sweep, 1M", figure, "20×", ratio >= 20)
    both = 1 + planted.seconds / swept.seconds
    report("Both measures, against ratings alone", f"{both:.2f}×", "2.2×", both <= 2.2)
    previews(text, theirs.seconds)
    stages(text)


def previews(text: Path, baseline: float) -> None:
    corpus, store = read_corpus(text), Store(text.with_name("store"))
    run(preview_task(corpus, Dirichlet(smoothing=1)).needs, store)
    between, times = [value for value in LAMBDAS if value not in ANCHORS], []
    for smoothing in between:
        task = preview_task(corpus, Dirichlet(smoothing=smoothing), kept=False)
        times.append(min(timed(lambda task=task: run([task], store))[1] for _ in range(2)))
    for name, seconds in (("median", median(times)), ("slowest", max(times))):
        figure = f"{seconds:.2f} s, 1/{baseline / seconds:.0f} of a plain run"
        report(
            f"A λ between anchors, {name} of {len(times)}", figure, "1/20", 20 * seconds < baseline
        )
    slow = [
        f"{value:.2g}" for value, time in zip(between, times, strict=True) if 20 * time >= baseline
    ]
    report("Values of λ that take over 1/20", ", ".join(slow) or "none")


def large(text: Path) -> None:
    against_plain(text, plain(text), train(text), target=4)
    bandwidth(stages(text))


def stages(text: Path) -> csr_array:
    method, sets = Dirichlet(), [entry.load() for entry in default_sets("en")]
    seconds = {"start-up": process("embedlab", "train", "--help").seconds}
    corpus, seconds["read"] = timed(lambda: read_corpus(text))
    counts, seconds["count"] = timed(lambda: count(corpus, Counting()))
    matrix, seconds["weigh"] = timed(lambda: method.weigh(counts))
    spectrum, seconds["SVD"] = timed(lambda: truncated_svd(matrix, method.dim))
    vectors = method.embed(counts, spectrum)
    _, seconds["write .vec"] = timed(lambda: vectors.save(text.with_suffix(".vec")))
    cosines = [vectors.cosines(pairs.firsts, pairs.seconds) for pairs in sets]
    score(cosines, sets, "zero")
    _, seconds["bootstrap"] = timed(lambda: score(cosines, sets, "zero"))
    report(
        f"Stages, {text.stem}", ", ".join(f"{name} {time:.2f} s" for name, time in seconds.items())
    )

    training = sum(seconds[stage] for stage in ("count", "weigh", "SVD"))
    for kind, row in (("frequent", 100), ("rare", 20_000)):
        pair = (counts.words[row], vectors.neighbours(counts.words[row], 1)[0].word)
        _, time = timed(lambda pair=pair: explanation(corpus, counts, vectors, method, pair, 10))
        report(
            f"Evidence and lines, a {kind} pair, {text.stem}",
            f"{time:.3f} s, 1/{training / time:.0f} of training",
            "1/10",
            10 * time < training,
        )
    return matrix


def bandwidth(matrix: csr_array) -> None:
    """The sparse product's traffic, beside what all threads can read in a straight line."""
    blocks = [np.ones(10**8 // thread_count(), np.float32) for _ in range(thread_count())]
    streaming = 0.4 / min(timed(lambda: in_parallel(np.max, blocks))[1] for _ in range(5))
    tall, out = panels.empty(1, matrix.shape[1]), panels.empty(1, matrix.shape[0])
    tall[:] = 1
    seconds = min(timed(lambda: panels.sparse_product(matrix, tall, out))[1] for _ in range(5))
    least = (8 * matrix.nnz + 2 * tall.nbytes) / seconds / 1e9
    gathered = (8 + 4 * WIDTH) * matrix.nnz / seconds / 1e9
    report("Memory bandwidth, streaming", f"{streaming:.1f} GB/s")
    report(
        "Sparse kernel, every byte counted once", f"{least:.1f} GB/s, {least / streaming:.0%} of it"
    )
    report(
        "Sparse kernel, with the rows that it gathers",
        f"{gathered:.1f} GB/s, {gathered / streaming:.0%} of it",
    )


def scale(tenth: Path, whole: Path) -> None:
    few, many = train(tenth), train(whole)
    ratio = many.seconds / few.seconds
    report("embedlab train, 3.2M", f"{few.seconds:.1f} s, {few.gigabytes:.2f} GB")
    report(
        "embedlab train, 32M",
        f"{many.seconds:.1f} s, {ratio:.1f}× that of 3.2M",
        "12×",
        ratio <= 12,
    )
    report("Peak memory, 32M", f"{many.gigabytes:.2f} GB", "2.5 GB", many.gigabytes < 2.5)

    corpora = [read_corpus(text) for text in (tenth, whole)]
    guess = estimate(corpora[1].frequencies, Dirichlet())
    report("What embedlab expected for 32M", f"{guess.seconds:.0f} s, {guess.bytes / 1e9:.2f} GB")
    # Cells grow as a power of the tokens. Scale the measured run by the solver's own cost model.
    cells = [count(corpus, Counting()).matrix.nnz for corpus in corpora]
    expected = cells[1] * (ENWIK9_TOKENS / len(corpora[1])) ** np.log10(cells[1] / cells[0])
    here = Dirichlet().cost(len(corpora[1]), len(corpora[1].words), cells[1])
    memory, time = np.divide(Dirichlet().cost(ENWIK9_TOKENS, ENWIK9_TYPES, int(expected)), here)
    figure = f"{time * many.seconds:.0f} s, {memory * many.gigabytes:.1f} GB"
    figure += f", for {expected / 1e6:.0f}M cells"
    report("enwik9: an estimate, not a measurement", figure)
