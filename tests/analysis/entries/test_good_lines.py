import pandas as pd
import pytest

import embedlab
from embedlab.analysis.entries.collocates import collocates_by_row
from embedlab.analysis.entries.good_lines import good_lines, text_of
from embedlab.analysis.entries.occurrences import find_occurrences


def lines_of(corpus, most=3):
    found = find_occurrences(corpus, (corpus.words.index("wug"),))
    return list(map(text_of, good_lines(found, collocates_by_row(found, 1), most)))


def read(*documents):
    return embedlab.read_corpus(pd.DataFrame({"text": documents}))


@pytest.mark.parametrize(
    ("before", "sentence", "after"),
    [
        ("It rained. ", "Dr. J. Smith saw a wug, e.g. in the U.S. Senate.", " Nobody cared."),
        ("“Stop!” ", "“Is that a wug in the garden?” she asked.", " It was."),
        ("A heading\n", "The wug lives in 3.5 square metres", "\nAnother heading"),
        ("It was a long\nday. ", "Then the wug went to\nLondon and stayed\nthere.", " The end."),
        ("all in lower case. ", "a wug sat on the mat.", " then it left."),
        ("ذهب الولد. ", "هل رأيت wug في الحديقة اليوم؟", " نعم."),
        ("他走了。", "我 今天 看见 wug 在 花园。", "很好。"),
        ("", "A wug fills its whole document", ""),
    ],
)
def test_a_line_is_the_whole_sentence_and_no_more(before, sentence, after):
    assert lines_of(read(before + sentence + after)) == [" ".join(sentence.split())]


def test_lines_with_the_collocate_come_first_and_none_is_too_short_or_repeated():
    corpus = read(
        "Wug!",
        "Nobody here has ever seen one wug.",
        "A spotted wug ran across that road. My spotted wug sleeps all day long.",
        "A spotted wug ran across that road.",
        "Her spotted wug eats only fresh leaves.",
    )
    assert lines_of(corpus, most=5) == [
        "A spotted wug ran across that road.",
        "Her spotted wug eats only fresh leaves.",
        "Nobody here has ever seen one wug.",
    ]


def test_text_without_sentences_gives_a_fragment_that_is_marked_as_one():
    [line] = lines_of(read("la " * 80 + "wug " + "la " * 80))
    assert line == "… " + "la " * 12 + "wug" + " la" * 12 + " …"


def test_the_edge_of_a_slice_is_not_the_start_of_a_sentence():
    corpus = read("Long ago and far away a small wug lived by the sea. It was happy.")
    assert lines_of(corpus.range(3, 15))[0].startswith("… far away")
