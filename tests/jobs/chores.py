"""Tasks for the queue's tests. They live in a module of their own, which workers can import."""

import os
import sys
import time
from pathlib import Path

from embedlab.errors import InputError


def gated(folder: str, name: str, *inputs, progress) -> str:
    """Notes that it started, then runs until a file opens its gate."""
    with Path(folder, "started").open("a") as log:
        print(name, file=log)
    while not Path(folder, name).exists():
        progress("Waiting", 0.5)
        time.sleep(0.01)
    return name


def failing(how: str) -> str:
    if how == "die":
        os._exit(9)
    raise {"input": InputError("Bad input."), "memory": MemoryError(), "bug": ZeroDivisionError()}[
        how
    ]


def use_standard_streams() -> str:
    print("A library may print.", flush=True)
    return sys.stdin.read()
