from collections import Counter

import numpy as np
import pytest

import embedlab
from embedlab.analysis.neighbours.lists import Filter, Query
from embedlab.analysis.neighbours.stability import resample, resample_tasks, support, units
from embedlab.analysis.pipeline import Selection
from embedlab.tasks.runner import run


def pieces(corpus):
    return [
        " ".join(corpus.tokens(a, b))
        for a, b in zip(corpus.borders, corpus.borders[1:], strict=False)
    ]


def test_a_resample_of_few_documents_is_made_of_passages(wiki):
    drawn, text = resample(wiki, 1), " ".join(wiki.tokens(0, len(wiki)))
    assert all(passage in text for passage in pieces(drawn))
    assert max(np.diff(drawn.borders)) == 200 and max(Counter(pieces(drawn)).values()) > 1
    assert (np.bincount(drawn.ids) == drawn.frequencies).all()


def test_a_resample_of_many_documents_is_made_of_whole_ones(wiki):
    corpus = embedlab.read_corpus([wiki.tokens(n * 250, n * 250 + 250) for n in range(50)])
    drawn = pieces(resample(corpus, 1))
    assert len(drawn) == 50 and set(drawn) < set(pieces(corpus))
    assert units(Selection.of(corpus)) == "50 documents"


def test_one_book_among_many_notes_is_cut_into_passages():
    corpus = embedlab.read_corpus([*([f"note{n}"] * 10 for n in range(100)), ["book"] * 49_000])
    assert units(Selection.of(corpus)) == "passages of up to 200 tokens"


def test_one_words_support_is_that_of_the_thesaurus(wiki):
    method = embedlab.Dirichlet(dim=8, min_count=2)
    entry = embedlab.thesaurus(wiki, method).to_frame().query("word == 'state'")
    rounds = run(resample_tasks(wiki, method, Query("state", 10, Filter(5))))
    assert support(rounds, entry["neighbour"]) == pytest.approx(entry["support"].tolist())
    assert entry["support"].sum() > 0
