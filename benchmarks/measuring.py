"""Timing calls and whole processes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Run:
    seconds: float
    gigabytes: float
    output: str


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


# A child's peak counts what it shared with its parent at the fork, so a small process starts it.
_WATCHER = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def process(*words: str | Path) -> Run:
    """`python -m WORDS...` from start to exit, with an empty store."""
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-c", _WATCHER, sys.executable, "-m", *map(str, words)]
        output = subprocess.check_output(
            command, env=os.environ | {"EMBEDLAB_HOME": home}, text=True
        )
    *lines, last = output.splitlines()
    seconds, peak = map(float, last.split())
    return Run(seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e9, "\n".join(lines))


def report(what: str, figure: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else f"  [{'met' if met else 'MISSED'}: {target}]"
    print(f"{what:<52}{figure}{verdict}", flush=True)
