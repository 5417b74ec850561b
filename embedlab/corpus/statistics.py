"""What a corpus looks like before any training."""

from dataclasses import dataclass

import numpy as np

from embedlab.corpus.corpus import Corpus
from embedlab.corpus.tokenize.own_words import without_marks
from embedlab.wording import shortened

_SHORTEST_REPEATED_LINE = 5
"""Tokens. Shorter lines, such as headings, come again by chance."""
_NOTABLE_SHARE = 0.01
_BLOCK = 1 << 20
_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Repeat:
    """A passage that occurs `times` times: its start, and the title of its first document."""

    text: str
    title: str
    times: int


@dataclass(frozen=True)
class Repeats:
    """The `copies` of passages after their first occurrence, and the `tokens` in those copies."""

    copies: int
    tokens: int
    examples: tuple[Repeat, ...]


@dataclass(frozen=True, eq=False)
class Statistics:
    """`seen_once` is a share of the types. The Zipf points are spread evenly on a log axis."""

    tokens: int
    types: int
    documents: int
    seen_once: float
    zipf_ranks: np.ndarray
    zipf_frequencies: np.ndarray
    zipf_words: tuple[str, ...]
    repeated_documents: Repeats
    repeated_lines: Repeats
    notices: tuple[str, ...]


def statistics_of(corpus: Corpus, examples: int = 5) -> Statistics:
    types = len(corpus.words)
    ranks = np.unique(np.geomspace(1, types, 400).round().astype(np.int64))
    documents = _repeated_documents(corpus, examples)
    lines = _repeated_lines(corpus, examples)
    notices = []
    # Reading has already reported the documents that are copies.
    if lines.tokens > documents.tokens + _NOTABLE_SHARE * len(corpus):
        notices.append(
            f"Lines that repeat an earlier one: {lines.copies:,}, with "
            f"{lines.tokens / len(corpus):.1%} of the tokens. Repeated text inflates the PMI of "
            "its words, so remove boilerplate and copies."
        )
    return Statistics(
        tokens=len(corpus),
        types=types,
        documents=len(corpus.titles),
        seen_once=float(np.mean(corpus.frequencies == 1)),
        zipf_ranks=ranks,
        zipf_frequencies=corpus.frequencies[ranks - 1],
        zipf_words=tuple(corpus.words[rank - 1] for rank in ranks.tolist()),
        repeated_documents=documents,
        repeated_lines=lines,
        notices=tuple(notices),
    )


def _repeated_documents(corpus: Corpus, examples: int) -> Repeats:
    """Those whose copies have the most tokens are the examples."""
    is_copy = corpus.is_copy
    originals, sizes = corpus.originals[is_copy], corpus.document_sizes[is_copy]
    copies, tokens = np.bincount(originals), np.bincount(originals, sizes)
    shown = []
    for document in np.argsort(-tokens, kind="stable")[:examples].tolist():
        if copies[document]:
            start, stop = corpus.borders[document : document + 2].tolist()
            opening = corpus.text(start, min(stop, start + 30))
            shown.append(Repeat(opening, corpus.titles[document], 1 + int(copies[document])))
    return Repeats(len(originals), int(sizes.sum()), tuple(shown))


def _repeated_lines(corpus: Corpus, examples: int) -> Repeats:
    """Lines with the same source text, which is what boilerplate is."""
    source = corpus.source
    # The first and last entries of a slice's index may lie outside it.
    inside = source.offsets[(source.positions >= 0) & (source.positions <= len(corpus))]
    low, high = (int(inside[0]), int(inside[-1])) if len(inside) else (0, 0)
    starts, stops = _long_lines(source.data, low, high)
    first, times = _repeats(source.data, starts, stops)
    copies = tokens = 0
    shown: list[Repeat] = []
    for line, n in zip(first.tolist(), times.tolist(), strict=True):
        text = source.data[starts[line] : stops[line]].tobytes().decode(errors="ignore").strip()
        size = len(corpus.tokenizer.tokens(text))
        if size >= _SHORTEST_REPEATED_LINE:
            copies, tokens = copies + n - 1, tokens + (n - 1) * size
            if len(shown) < examples:
                start = shortened(without_marks(text), 200)
                shown.append(Repeat(start, _title(corpus, int(starts[line])), n))
    return Repeats(copies, tokens, tuple(shown))


def _title(corpus: Corpus, offset: int) -> str:
    """The title of the document with the first token from a byte of the source on."""
    source = corpus.source
    entry = source.offsets.searchsorted(offset, "right") - 1
    before = source.data[source.offsets[entry] : offset].tobytes().decode(errors="ignore")
    position = source.positions[entry] + len(corpus.tokenizer.tokens(before))
    return corpus.titles[corpus.borders[:-1].searchsorted(position, "right") - 1]


def _long_lines(data: np.ndarray, low: int, high: int) -> tuple[np.ndarray, np.ndarray]:
    """Where the lines start and stop that have room for enough tokens."""
    starts, stops, start = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)], low
    for at in range(low, high, _BLOCK):
        block = data[at : min(at + _BLOCK, high)]
        edges = np.append(start - 1, at + np.flatnonzero((block == 10) | (block == 13)))
        long = np.diff(edges) > 3 * _SHORTEST_REPEATED_LINE
        starts.append(edges[:-1][long] + 1)
        stops.append(edges[1:][long])
        start = edges[-1] + 1
    return np.concatenate(starts), np.concatenate(stops)


def _repeats(
    values: np.ndarray, starts: np.ndarray, stops: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The first of each set of equal passages and the size of the set, most repeated text first."""
    sizes = stops - starts
    # Only passages that agree in length and in a few places need to be compared in full.
    sketch = sizes.astype(np.uint64)
    for sixteenth in range(17):
        sketch = sketch * _MIX + values[starts + (sizes - 1) * sixteenth // 16].astype(np.uint64)
    _, group, members = np.unique(sketch, return_inverse=True, return_counts=True)
    equal: dict[bytes, list[int]] = {}
    for index in np.flatnonzero(members[group] > 1).tolist():
        equal.setdefault(values[starts[index] : stops[index]].tobytes(), []).append(index)
    repeated = [(found[0], len(found)) for found in equal.values() if len(found) > 1]
    first, times = np.array(repeated, np.int64).reshape(-1, 2).T
    order = np.argsort(-(times - 1) * sizes[first], kind="stable")
    return first[order], times[order]
