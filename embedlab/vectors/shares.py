"""What the cosine of two words is made of, for the methods that mix several sources."""

import numpy as np

from embedlab.vectors.data import SOURCES, VectorData


def cosine_shares(vectors: VectorData, row: int, other_row: int) -> dict[str, float]:
    """Split the cosine of two rows into parts that add up to it, named by their source.

    Each vector is the sum of what it took from the text and from its n-grams. Where one word's
    spelling meets the other's text, each of the two gets half of the product. The result is empty
    for vectors that do not record their sources.
    """
    length = vectors.norms[row] * vectors.norms[other_row]
    if vectors.source_weights is None or length == 0:
        return {}
    first, second = vectors.matrix[[row, other_row]].astype(float)
    first_text = first - _spelled(vectors, row)
    second_text = second - _spelled(vectors, other_row)
    from_text = (first_text * second + first * second_text) / 2
    shares = {name: from_text[dims].sum() for name, dims in _dimensions(vectors).items()}
    shares["spelling"] = first @ second - from_text.sum()
    return {name: float(share / length) for name, share in shares.items()}


def _dimensions(vectors: VectorData) -> dict[str, slice]:
    """Which dimensions hold what the text says in which way."""
    if vectors.contexts is None:
        return {"contexts": slice(None)}
    if vectors.adjacent is None:
        border = vectors.dim - vectors.contexts.dim
        return {"counts": slice(border), "contexts": slice(border, None)}
    border = vectors.contexts.dim
    return {"contexts": slice(border), "adjacent words": slice(border, None)}


def _spelled(vectors: VectorData, row: int) -> np.ndarray:
    """What its n-grams added to a row: their direction, at the length that training recorded."""
    assert vectors.source_weights is not None
    added = np.zeros(vectors.dim)
    mean = None if vectors.ngrams is None else vectors.ngrams.vector(vectors.words[row])
    if mean is not None:
        length = vectors.source_weights[row, SOURCES.index("spelling")]
        added[: len(mean)] = mean * (length / np.linalg.norm(mean))
    return added
