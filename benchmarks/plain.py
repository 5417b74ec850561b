"""The baseline: what one would write with SciPy and scikit-learn alone, in float64."""

import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd


def plain_ppmi(path: Path, smoothing: float) -> tuple[list[str], sparse.csr_array]:
    tokens = Path(path).read_text().split()
    words = [word for word, _ in Counter(tokens).most_common()]
    index = {word: n for n, word in enumerate(words)}
    ids, size = np.array([index[token] for token in tokens]), len(words)
    counts = sparse.csr_array((size, size))
    for distance in range(1, 6):
        pairs = (ids[:-distance], ids[distance:])
        counts += sparse.csr_array((np.ones(len(ids) - distance), pairs), shape=(size, size))
    cells = (counts + counts.T).tocoo()
    margins = cells.sum(axis=1) + smoothing * size
    ratio = (cells.data + smoothing) * margins.sum() / (margins[cells.row] * margins[cells.col])
    ppmi = sparse.csr_array((np.log(ratio).clip(min=0), (cells.row, cells.col)), shape=cells.shape)
    ppmi.eliminate_zeros()
    return words, ppmi


def plain_pipeline(path: Path, smoothing: float = 1e-4) -> tuple[list[str], np.ndarray]:
    """Window 5 and 100 dimensions, by `randomized_svd` at its defaults."""
    words, ppmi = plain_ppmi(path, smoothing)
    return words, randomized_svd(ppmi, 100, random_state=0)[0]


if __name__ == "__main__":
    start = time.perf_counter()
    plain_pipeline(Path(sys.argv[1]))
    print(time.perf_counter() - start)
