from itertools import combinations

import numpy as np

from embedlab import Vectors
from embedlab.analysis.map.layout import first_layout
from embedlab.charts.word_map import place_labels, word_map


def test_every_word_is_drawn_at_its_point_and_stays_text():
    words = ("<b>", *(f"w{n}" for n in range(29)))
    matrix = np.random.default_rng(0).normal(size=(30, 6))
    layout = first_layout(Vectors(words, matrix, np.arange(30, 0, -1)), (), "PCA", None)
    *bands, labels = word_map(layout).data
    drawn = {word: x for band in bands for word, x in zip(band.hovertext, band.x, strict=True)}
    assert [drawn[word] for word in ("&lt;b&gt;", *words[1:])] == layout.points[:, 0].tolist()
    assert set(labels.text) <= set(drawn)


def test_labels_do_not_collide():
    pixels = np.random.default_rng(0).uniform(0, 200, (300, 2))
    sides = place_labels(pixels, ["word"] * 300, range(300), 300)
    shift = {
        "top center": (0, 11),
        "bottom center": (0, -11),
        "middle right": (21, 0),
        "middle left": (-21, 0),
    }
    centres = [pixels[place] + shift[side] for place, side in sides.items()]
    assert 20 < len(centres) < 300
    assert all((abs(a - b) >= (32, 14)).any() for a, b in combinations(centres, 2))
