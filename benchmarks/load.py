"""`python -m benchmarks.load`: a class of 100 on one loopback server, against a lone visitor.

Each visitor moves λ or changes page about every five seconds. After a change of page, a wait ends
when the page is whole. The browser shows a new λ at once, so after a move of λ the wait ends when
the server has answered: with the rest of the page or, if it is crowded, only with the new link.
A move that has no answer in 30 seconds is unanswered, and counts as a wait of that length.
Waits are taken from the simulated visitors; those in Chromium add real load and are checked for
errors. A real class has its own machines, so on Linux the browsers keep to one core.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from playwright.sync_api import expect

from benchmarks.browser import Server, at_rest, chromium, drag_lambda, go_to, serving
from benchmarks.measuring import report, timed
from benchmarks.visitor import Screen, name_of, visiting
from embedlab.corpus.read import read_corpus
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.web.live.tables import LABELS

PATHS = {"Tune λ": "", "Rare words": "rare_words", "Neighbours": "neighbours", "Map": "map"}
PAGES = tuple(PATHS)
RETRY = 4
"""Seconds, as in the slider's own script."""
PATIENCE = 30
TARGET = 10
"""The most by which a class may multiply the 95th percentile."""


@dataclass
class Record:
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    changes_of_page: list[float] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)
    put_off: list[bool] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)

    def check(self, screen: Screen, page: str, smoothing: str, word: str) -> None:
        """The page names this visitor's word, and its table this visitor's λ."""
        if screen.failed:
            self.errors.append(f"{page}: {screen.texts}")
        elif page in ("Neighbours", "Rare words") and f"“{word}” is seen" not in screen.text:
            self.wrong.append(f"{page} lacks {word}")
        elif page == "Tune λ" and f"Test sets at {name_of(smoothing)}" not in str(screen.steps):
            captions = [step.get("caption") for step in screen.steps if isinstance(step, dict)]
            self.wrong.append(f"At λ = {smoothing}, /{screen.page} has the tables {captions}")

    @contextmanager
    def awaiting_answer(self) -> Iterator[None]:
        """The visitor goes on after a move that gets no answer."""
        try:
            yield
        except TimeoutError as error:
            self.unanswered.append(str(error))

    def percentile(self, percent: float) -> float:
        return float(np.percentile(np.concatenate(list(self.waits.values())), percent))


def moves(seed: int, end: float) -> Iterator[tuple[str, int]]:
    """A page and a step of the slider; each move changes one of them."""
    draw = random.Random(seed)
    page, step = draw.choice(PAGES), 15
    while time.monotonic() < end:
        if draw.random() < 0.3:
            page = draw.choice([other for other in PAGES if other != page])
        else:
            step = draw.choice([other for other in range(len(LAMBDAS)) if other != step])
        yield page, step


def simulated(
    server: Server, record: Record, seed: int, word: str, end: float, pause: float
) -> None:
    with visiting(server.url, PATIENCE) as visitor:
        draw, last = random.Random(-seed), 15
        with record.awaiting_answer():
            visitor.move("", "0.0001", word)
        for page, step in moves(seed, end):
            leave = time.monotonic() + pause * draw.uniform(0.5, 1.5)
            while visitor.put_off:
                retry = time.monotonic() + RETRY * draw.uniform(0.5, 1.5)
                if retry > leave:
                    break
                visitor.linger(retry - time.monotonic())
                with record.awaiting_answer():
                    visitor.rest(last)
            visitor.linger(leave - time.monotonic())
            smoothing, start, last = f"{LAMBDAS[step]:.3g}", time.perf_counter(), step
            moved, answered = visitor.page == PATHS[page], False
            with record.awaiting_answer():
                visitor.rest(step) if moved else visitor.move(PATHS[page], smoothing, word)
                answered = True
            record.waits[page].append(time.perf_counter() - start)
            if moved:
                record.put_off.append(visitor.put_off)
            else:
                record.changes_of_page.append(record.waits[page][-1])
            if answered and not (moved and visitor.put_off):
                record.check(visitor.screen, page, smoothing, word)


def in_chromium(
    server: Server, record: Record, seed: int, word: str, end: float, pause: float
) -> None:
    if hasattr(os, "sched_setaffinity"):  # This thread's, which the browser inherits.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with chromium() as browser:
        tab, shown = browser.new_page(viewport={"width": 1280, "height": 720}), ("", 15)
        tab.set_default_timeout(120_000)
        tab.goto(f"{server.url}/?word={word}")
        for page, step in moves(seed, end):
            time.sleep(pause)
            if page != shown[0]:
                go_to(tab, page)
                at_rest(tab)
            if step != shown[1]:
                drag_lambda(tab, step)
            shown = page, step
            expect(tab.get_by_test_id("stMain")).to_contain_text(LABELS[step], timeout=120_000)
            record.errors += tab.locator(".problem").all_inner_texts()


def gigabytes(server: Server) -> float:
    """Of the server and its workers, with pages that they share counted once."""
    total, parent = 0, psutil.Process(server.process.pid)
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total / 1e9


def mapped_gigabytes(server: Server) -> float:
    """The part of `gigabytes` that is files of the store, which the system may drop and reread."""
    total, parent = 0, psutil.Process(server.process.pid)
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess, AttributeError):  # Only Linux tells.
            total += sum(each.pss for each in process.memory_maps() if ".result" in each.path)
    return total / 1e9


def measure(server: Server, minutes: float, browsers: int, visitors: int) -> None:
    words, lone, crowd = read_corpus("sample").words[2000:], Record(), Record()
    words = [word for word in words if word.isascii() and word.isalpha()]
    simulated(server, Record(), 98, words[98], time.monotonic() + 25, pause=0.2)  # Warms up.
    simulated(server, lone, 99, words[99], time.monotonic() + 40, pause=0.3)

    end, memory = time.monotonic() + 60 * minutes, []
    with ThreadPoolExecutor(visitors) as pool:
        running = []
        for n in range(visitors):
            kind = in_chromium if n < browsers else simulated
            running.append(pool.submit(kind, server, crowd, n, words[n], end, 5))
            time.sleep(0.6)
        while time.monotonic() < end:
            memory.append(gigabytes(server))
            time.sleep(10)
    crowd.errors += [repr(future.exception()) for future in running if future.exception()]
    crowd.errors += ["A traceback is in the server's log"] * ("Traceback" in server.log.read_text())

    for name, record in (("A lone visitor", lone), (f"{visitors} visitors", crowd)):
        pages = ", ".join(f"{page} {np.median(record.waits[page] or np.nan):.2f}" for page in PAGES)
        count = sum(map(len, record.waits.values()))
        report(
            f"{name}, {count:,} moves",
            f"95th percentile {record.percentile(95):.2f} s; medians: {pages}",
        )
        median, high = np.percentile(record.changes_of_page, [50, 95])
        report("  Changes of page alone", f"95th percentile {high:.2f} s; median {median:.2f}")
    report("Moves of λ whose server-drawn parts were put off", f"{np.mean(crowd.put_off):.0%}")
    ratio = crowd.percentile(95) / lone.percentile(95)
    report(
        "95th percentile against a lone visitor's", f"{ratio:.1f}×", f"{TARGET}×", ratio <= TARGET
    )
    unanswered = lone.unanswered + crowd.unanswered
    report("Unanswered moves", str(len(unanswered)), "none", not unanswered)
    report(
        "Errors; results that were another's",
        f"{len(crowd.errors)}; {len(crowd.wrong)}",
        "none",
        not crowd.errors + crowd.wrong,
    )
    fifths = " → ".join(f"{part.mean():.2f}" for part in np.array_split(memory, 5))
    report(
        "Memory in each fifth of the run",
        f"{fifths} GB, at most {max(memory):.2f}",
        "2.5 GB",
        max(memory) < 2.5,
    )
    report("  Of that, mapped files of the store", f"{mapped_gigabytes(server):.2f} GB at the end")
    for problem in (unanswered + crowd.errors + crowd.wrong)[:5]:
        print(problem[:600])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="at most 60")
    parser.add_argument("--visitors", type=int, default=100)
    parser.add_argument("--browsers", type=int, default=2, help="visitors in Chromium")
    parser.add_argument("--home", type=Path, help="use this home, and keep it")
    parser.add_argument("--unfilled", action="store_true", help="do not fill the store first")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        home = arguments.home or Path(scratch, "home")
        if not arguments.unfilled:
            fill = [sys.executable, "-m", "embedlab", "cache", "fill", "sample"]
            environment = os.environ | {"EMBEDLAB_HOME": str(home)}
            report(
                "embedlab cache fill sample",
                f"{timed(lambda: subprocess.run(fill, env=environment, check=True))[1]:.0f} s",
            )
        with serving(home, "--shared") as server:
            measure(server, min(arguments.minutes, 60), arguments.browsers, arguments.visitors)


if __name__ == "__main__":
    main()
