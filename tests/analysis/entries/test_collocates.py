import math
from collections import Counter

import pytest

import embedlab
from embedlab.analysis.entries.collocates import collocates
from embedlab.analysis.entries.occurrences import find_each, find_occurrences


def of(corpus, word):
    return find_occurrences(corpus, (corpus.words.index(word),))


def plain_collocates(corpus, word):
    seen, together = Counter(corpus.tokens(0, len(corpus))), Counter()
    for start, stop in zip(corpus.borders, corpus.borders[1:], strict=False):
        tokens = corpus.tokens(start, stop)
        for place, token in enumerate(tokens):
            if token == word:
                together.update(tokens[max(0, place - 5) : place + 6])
    return {
        other: (times, 14 + math.log2(2 * times / (seen[word] + seen[other])))
        for other, times in together.items()
        if other != word and times >= 2 and seen[other] >= 2
    }


@pytest.mark.parametrize("word", ["the", "anarchism", "mutualism", "autism"])
def test_log_dice_equals_a_plain_count(wiki, word):
    found, plain = collocates(of(wiki, word), top=10**6), plain_collocates(wiki, word)
    assert {each.word: each.together for each in found} == {w: n for w, (n, _) in plain.items()}
    scores = [each.log_dice for each in found]
    assert scores == pytest.approx([plain[each.word][1] for each in found])
    assert scores == sorted(scores, reverse=True)


def test_a_word_seen_once_between_two_occurrences_is_no_collocate():
    corpus = embedlab.read_corpus([["tea", "fluke", "tea", "hot"], ["hot", "tea"]])
    assert [each.word for each in collocates(of(corpus, "tea"))] == ["hot"]


def test_one_pass_finds_what_separate_searches_find(wiki):
    wanted = [(500,), (), (0,), (1, 0), (500,), (len(wiki.words) - 1,)]
    for rows, found in zip(wanted, find_each(wiki, wanted), strict=True):
        assert found.positions.tolist() == find_occurrences(wiki, rows).positions.tolist()


def test_a_repeat_nearby_is_no_new_passage():
    corpus = embedlab.read_corpus([["wug", "a", "wug", *"b" * 300, "wug"], ["wug"]])
    assert of(corpus, "wug").passages.tolist() == [0, 0, 1, 2]
    assert find_occurrences(corpus, ()).passage_count == 0
