"""`python -m benchmarks.release [COMMIT]`: start-up and the first visit, beside an earlier commit.

Each side starts with its kernels and its bytecode compiled, and with an empty store.
"""

import argparse
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.browser import chromium, serving
from benchmarks.measuring import process, report
from benchmarks.speed import compile_everything

HERE = Path(__file__).resolve().parents[1]

_WHOLE = (
    "document.querySelector('.st-key-{}-curve .js-plotly-plot')"
    "?.data?.some(trace => trace.customdata?.length === 44)"
)
VERDICT = "document.querySelector('.st-key-verdict')?.textContent.includes('Smoothing')"
WHOLE_CURVES = f"{_WHOLE.format('mean')} && {_WHOLE.format('planted')}"
FINAL_VERDICT = "document.querySelector('.st-key-verdict button')"


@contextmanager
def running_from(tree: Path) -> Iterator[None]:
    """The processes that start meanwhile import embedlab from this folder."""
    with patch.dict(os.environ, PYTHONPATH=str(tree), PYTHONSAFEPATH="1"):
        yield


def fixed_cost(tree: Path, scratch: Path) -> float:
    with running_from(tree):
        return process("embedlab", "train", "toy", "-o", scratch / "toy.vec").seconds


def first_visit(tree: Path, *conditions: str) -> list[float]:
    """The seconds from opening the app until each condition holds in turn."""
    with (
        running_from(tree),
        TemporaryDirectory() as scratch,
        serving(Path(scratch, "home")) as server,
        chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        start, waits = time.perf_counter(), []
        page.goto(server.url, wait_until="commit")
        for condition in conditions:
            page.wait_for_function(condition, polling=100, timeout=600_000)
            waits.append(time.perf_counter() - start)
        return waits


def compare(what: str, ours: float, theirs: float, target: float | None = None) -> None:
    share = ours / theirs
    figure = f"{ours:.2f} s against {theirs:.2f} s: {share:.2f}"
    report(what, figure, str(target), share <= target if target else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default="1380270")
    parser.add_argument("--visits", type=int, default=3, help="to take the median of")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        earlier, archive = scratch / "earlier", scratch / "earlier.zip"
        subprocess.run(["git", "archive", "-o", archive, arguments.commit], cwd=HERE, check=True)
        shutil.unpack_archive(archive, earlier)
        for tree in (HERE, earlier):
            with running_from(tree):
                compile_everything(scratch, tree)

        rounds = [[fixed_cost(tree, scratch) for tree in (HERE, earlier)] for _ in range(9)]
        compare("embedlab train toy", *map(median, zip(*rounds, strict=True)), target=0.5)

        visits = [
            first_visit(HERE, VERDICT, WHOLE_CURVES, FINAL_VERDICT) + first_visit(earlier, VERDICT)
            for _ in range(arguments.visits)
        ]
        first, whole, final, theirs = map(median, zip(*visits, strict=True))
        compare("A first verdict, against its verdict", first, theirs, target=0.25)
        compare("Both whole curves, against its verdict", whole, theirs, target=0.5)
        compare("The final verdict", final, theirs)


if __name__ == "__main__":
    main()
