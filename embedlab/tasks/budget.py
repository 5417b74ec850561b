"""What a job will cost, worked out before it starts."""

from dataclasses import dataclass

import numpy as np

from embedlab.corpus.sizes import format_size
from embedlab.errors import InputError
from embedlab.machine import free_memory
from embedlab.methods.base import Method
from embedlab.threads import thread_count

PROCESS_BYTES = 250e6
"""What Python and the libraries take before any work starts."""


@dataclass(frozen=True)
class Cost:
    """An estimate: memory is usually within a third, and time within a factor of two."""

    bytes: float
    seconds: float


def estimate(frequencies: np.ndarray, method: Method) -> Cost:
    """The cost of training on a text whose words have these frequencies."""
    kept = frequencies[frequencies >= method.min_count]
    tokens = int(kept.sum())
    cells = expected_cells(kept, method.window)
    memory, seconds = method.cost(tokens, len(kept), cells)
    counts_bytes = 8 * cells
    counting_seconds = 2e-8 * tokens * 2 * method.window
    useful_cores = min(thread_count(), 8)
    return Cost(PROCESS_BYTES + memory + counts_bytes, (seconds + counting_seconds) / useful_cores)


def expected_cells(frequencies: np.ndarray, window: int) -> int:
    """About how many cells will not be zero.

    If words were drawn independently, a cell that expects m counts would be empty with chance e⁻ᵐ.
    Real words repeat their contexts, and fill about four fifths as many cells.
    """
    # Words with the same frequency are taken together, which keeps these tables small.
    levels, words = np.unique(frequencies, return_counts=True)
    expected_count = 2 * window * np.outer(levels, levels / max(frequencies.sum(), 1))
    chance_of_a_count = -np.expm1(-expected_count)
    return int(0.8 * (chance_of_a_count * np.outer(words, words)).sum())


def frequencies_in(tokens: int, frequencies: np.ndarray) -> np.ndarray:
    """About how often each word is seen in so many of a text's tokens, the commonest first."""
    if tokens >= frequencies.sum():
        return frequencies
    drawn = np.random.default_rng(0).binomial(frequencies, tokens / frequencies.sum())
    return -np.sort(-drawn[drawn > 0])


def check_fit(frequencies: np.ndarray, method: Method) -> Cost:
    """The job's cost, or a refusal that names a slice or a minimum count that would fit."""
    if frequencies[0] < method.min_count:
        raise InputError(
            f"No word occurs {method.min_count:,} times; the most frequent occurs "
            f"{frequencies[0]:,} times. Lower the minimum count."
        )
    cost = estimate(frequencies, method)
    free = free_memory()
    if cost.bytes <= free:
        return cost
    remedies = _remedies(frequencies, method, free)
    advice = f"It would fit with {' or with '.join(remedies)}." if remedies else "Free some memory."
    raise InputError(
        f"This needs about {cost.bytes / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB are free. "
        + advice
    )


def _remedies(frequencies: np.ndarray, method: Method, free: float) -> list[str]:
    """The largest slice and the lowest minimum count with which the job fits in `free` bytes."""
    remedies = []
    tokens = _to_one_digit(frequencies.sum() / 2)
    while tokens >= 1000:
        if estimate(frequencies_in(tokens, frequencies), method).bytes <= free:
            remedies.append(f"the first {format_size(tokens)} tokens")
            break
        tokens = _to_one_digit(tokens / 2)
    for least in (2, 3, 5, 10, 20, 50, 100):
        frequent = frequencies[frequencies >= least]
        if len(frequent) and estimate(frequent, method).bytes <= free:
            remedies.append(f"a minimum count of {least}")
            break
    return remedies


def duration(seconds: float) -> str:
    """A rough time, in words."""
    if seconds < 90:
        return f"about {max(1, _to_one_digit(seconds))} s"
    if seconds < 5400:
        return f"about {seconds / 60:.0f} min"
    return f"about {seconds / 3600:.1f} hours"


def _to_one_digit(number: float) -> int:
    """The number rounded to one significant digit: 3,742 becomes 4,000."""
    return int(float(f"{number:.1g}"))
