"""Import and compile what a worker will need, before anyone waits for it."""

import numpy as np

from embedlab.corpus.read import corpus_from_text
from embedlab.evaluation.spearman import spearman
from embedlab.matrix import panels
from embedlab.matrix.counts import Counting, count
from embedlab.methods.dirichlet import Dirichlet


def warm_up(pool: str) -> None:
    if pool == "map":
        from embedlab.analysis.map.projection import umap_layout

        points = np.random.default_rng(0).standard_normal((60, 5), np.float32)
        umap_layout(points, umap_layout(points, None))
        return
    counts = count(corpus_from_text("one two three four"), Counting())
    matrix = Dirichlet().weigh(counts)
    panels.sparse_product(matrix, panels.as_panels(np.eye(4)))
    spearman(np.arange(3.0), np.arange(3.0))
