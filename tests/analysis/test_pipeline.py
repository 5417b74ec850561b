import numpy as np

import embedlab
from embedlab.matrix.counts import count


def test_a_lambda_past_the_last_anchor_is_solved_on_its_own():
    corpus, method = embedlab.read_corpus("toy"), embedlab.Dirichlet(smoothing=10, dim=5)
    direct = method.fit(count(corpus, method.counting))
    np.testing.assert_array_equal(embedlab.train(corpus, method).matrix, direct.matrix)
    assert embedlab.sweep(corpus, method, values=[0, 10], pairs="MEN").values == (0, 10)
