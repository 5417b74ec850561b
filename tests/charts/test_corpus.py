import pandas as pd

from embedlab import read_corpus
from embedlab.charts.corpus import group_sizes, zipf_plot
from embedlab.corpus.statistics import statistics_of


def test_zipf_plot_has_each_words_count_and_the_law_through_the_first():
    words, law = zipf_plot(statistics_of(read_corpus([list("aaaabbc")]))).data
    assert (list(words.x), list(words.y), words.text) == ([1, 2, 3], [4, 2, 1], ("a", "b", "c"))
    assert (law.x, law.y) == ((1, 3), (4, 4 / 3))


def test_group_sizes_show_values_as_text():
    frame = pd.DataFrame({"kind": ["1990", "<b>"], "text": ["a b c", "d e"]})
    chart = group_sizes("kind", read_corpus(frame, column="text").groups("kind"))
    assert list(chart.data[0].y) == [3, 2]
    assert chart.layout.xaxis.ticktext == ("1990", "&lt;b&gt;")
