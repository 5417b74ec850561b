import random
from collections import Counter

from embedlab.corpus.read import corpus_from_text
from embedlab.corpus.statistics import Repeat, statistics_of


def test_counts_and_zipf_points():
    found = statistics_of(corpus_from_text("a a a b b c d"))
    assert (found.tokens, found.types, found.documents, found.seen_once) == (7, 4, 1, 0.5)
    assert found.zipf_ranks.tolist() == [1, 2, 3, 4]
    assert found.zipf_frequencies.tolist() == [3, 2, 1, 1]
    assert found.notices == ()


def test_boilerplate_lines():
    footer = "All rights reserved by the owner."
    text = f"First.\n\nSecond text\n{footer}\n\nThird text\n{footer}\n\nFourth\n{footer}"
    found = statistics_of(corpus_from_text(text, documents="paragraph"))
    assert found.repeated_documents.copies == 0
    assert found.repeated_lines.examples == (Repeat(footer, "text, paragraph 2", 3),)
    assert found.repeated_lines.tokens == 12 and "PMI" in found.notices[0]


def test_repeats_equal_a_plain_count():
    rng = random.Random(0)
    lines = [" ".join(["word"] * 30 + rng.choices("ab", k=rng.randint(1, 6))) for _ in range(200)]
    found = statistics_of(corpus_from_text("\n".join(lines), documents="line"))
    tokens = sum((n - 1) * len(line.split()) for line, n in Counter(lines).items())
    for repeats in (found.repeated_documents, found.repeated_lines):
        assert (repeats.copies, repeats.tokens) == (200 - len(set(lines)), tokens)
