"""What a job will cost, worked out before it starts."""

from dataclasses import dataclass

import numpy as np

from embedlab.corpus.sizes import format_size
from embedlab.errors import InputError
from embedlab.machine import free_memory
from embedlab.methods.base import Method
from embedlab.threads import thread_count

PROCESS_BYTES = 250e6


@dataclass(frozen=True)
class Cost:
    """An estimate: memory is usually within a third, and time within a factor of two."""

    bytes: float
    seconds: float


def estimate(frequencies: np.ndarray, method: Method) -> Cost:
    """The cost of training on a text whose words have these frequencies."""
    kept = frequencies[frequencies >= method.min_count]
    tokens, cells = int(kept.sum()), expected_cells(kept, method.window)
    memory, seconds = method.cost(tokens, len(kept), cells)
    counting = 5e-8 * tokens * 2 * method.window
    return Cost(PROCESS_BYTES + memory + 8 * cells, (seconds + counting) / min(thread_count(), 8))


def expected_cells(frequencies: np.ndarray, window: int) -> int:
    """About how many cells will not be zero.

    If words were drawn independently, a cell that expects m counts would be empty with chance e⁻ᵐ.
    Real words keep the same company, and fill about four fifths as many cells.
    """
    levels, words = np.unique(frequencies, return_counts=True)
    expected = 2 * window * np.outer(levels, levels / max(frequencies.sum(), 1))
    return int(0.8 * (-np.expm1(-expected) * np.outer(words, words)).sum())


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
    cost, free = estimate(frequencies, method), free_memory()
    if cost.bytes <= free:
        return cost

    remedies = []
    tokens = int(frequencies.sum())
    while (tokens := int(float(f"{tokens / 2:.1g}"))) >= 1000:
        if estimate(frequencies_in(tokens, frequencies), method).bytes <= free:
            remedies.append(f"the first {format_size(tokens)} tokens")
            break
    for least in (2, 3, 5, 10, 20, 50, 100):
        frequent = frequencies[frequencies >= least]
        if len(frequent) and estimate(frequent, method).bytes <= free:
            remedies.append(f"a minimum count of {least}")
            break
    advice = f"It would fit with {' or with '.join(remedies)}." if remedies else "Free some memory."
    raise InputError(
        f"This needs about {cost.bytes / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB are free. "
        + advice
    )


def duration(seconds: float) -> str:
    """A rough time, in words."""
    if seconds < 90:
        return f"about {max(1, float(f'{seconds:.1g}')):.0f} s"
    if seconds < 5400:
        return f"about {seconds / 60:.0f} min"
    return f"about {seconds / 3600:.1f} hours"
