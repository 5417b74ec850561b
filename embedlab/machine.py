"""The memory and the cores that this process may use.

In a container, the system still reports the host's. The limits are those of the process's control
group and of the groups above it, in either version of Linux's interface.
"""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

PROC = Path("/proc/self")

_MEMORY_FILES = (
    ("memory.max", "memory.current", ""),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
)
"""In version 2 and in version 1: the limit, the usage, and the prefix in `memory.stat`."""


def free_memory() -> int:
    """The bytes that can be taken without swapping or being killed."""
    import psutil

    return min([psutil.virtual_memory().available, *_memory_left()])


def cores() -> int:
    """How many threads can run at once."""
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([visible or 1, *_core_quotas()])


def limit_blas_threads() -> None:
    """BLAS would start a thread for each of the host's cores. It reads this when it is loaded."""
    if _core_quotas():
        os.environ.setdefault("OMP_NUM_THREADS", str(cores()))


def _memory_left() -> Iterator[int]:
    """The bytes left under each memory limit that applies to this process."""
    for group in _groups("memory"):
        for limit_file, usage_file, prefix in _MEMORY_FILES:
            with suppress(OSError, ValueError):  # No such file, or a limit of "max".
                limit = int(_words(group / limit_file)[0])
                usage = int(_words(group / usage_file)[0])
                yield max(limit - usage + _cached_bytes(group, prefix), 0)


def _cached_bytes(group: Path, prefix: str) -> int:
    """The usage counts cached files, which the kernel drops before it kills anything."""
    words = _words(group / "memory.stat")
    stat = dict(zip(words[::2], map(int, words[1::2]), strict=True))
    return stat.get(f"{prefix}active_file", 0) + stat.get(f"{prefix}inactive_file", 0)


@cache  # It is asked for at every parallel step.
def _core_quotas() -> tuple[int, ...]:
    """The cores allowed by each limit that applies to this process, rounded up."""
    quotas = []
    for group in _groups("cpu"):
        for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(OSError, ValueError):
                quota, period = (int(word) for file in files for word in _words(group / file))
                if quota > 0:
                    quotas.append(math.ceil(quota / period))
    return tuple(quotas)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's control group and of those above it, as far as they show."""
    with suppress(OSError, ValueError):  # Only Linux has these files.
        own_groups = _own_groups()
        for line in _lines(PROC / "mountinfo"):
            fields = line.split()
            root, folder = fields[3], Path(fields[4])
            kind, options = fields[-3], fields[-1].split(",")
            group = None
            if kind == "cgroup2":
                group = own_groups.get("")
            elif kind == "cgroup" and controller in options:
                group = own_groups.get(controller)
            if group is not None and group.is_relative_to(root):
                inner = group.relative_to(root)
                for part in (inner, *inner.parents):
                    yield folder / part


def _own_groups() -> dict[str, PurePosixPath]:
    """This process's group for each controller. Version 2 has one group, under the name ""."""
    groups = {}
    for line in _lines(PROC / "cgroup"):
        _, controllers, path = line.split(":", 2)
        for controller in controllers.split(","):
            groups[controller] = PurePosixPath(path)
    return groups


def _lines(path: Path) -> list[str]:
    return os.fsdecode(path.read_bytes()).splitlines()


def _words(path: Path) -> list[str]:
    return path.read_text(encoding="ascii").split()
