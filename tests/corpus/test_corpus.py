from collections import Counter
from itertools import accumulate
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedlab.corpus import builder
from embedlab.corpus.corpus import Line
from embedlab.corpus.read import corpus_from_text, read_corpus
from embedlab.corpus.sizes import format_size, parse_size
from embedlab.corpus.slices import Slice
from embedlab.corpus.tokenize import scanner
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError

BITS = [*"aAbIħ5'’-., \n\u0301\u00ad我喜欢ก😀𐐀", " the ", "x" * 60, " word " * 9]
texts = st.lists(st.sampled_from(BITS), max_size=80).map(lambda bits: "go " + "".join(bits))


@given(texts, st.sampled_from(["words", "whitespace", "enwik"]), st.integers(1, 40), st.data())
def test_the_kernel_agrees_with_the_plain_tokenizer_at_any_chunk_size(text, kind, size, data):
    plain = Tokenizer(kind, "fr", ("the",))
    with patch.object(builder, "CHUNK", size), patch.object(scanner, "BATCH", size):
        corpus = corpus_from_text(
            text, language="fr", documents="line", tokenizer=kind, stop_words=["the"]
        )
    documents = [found for line in text.split("\n") if (found := plain.tokens(line))]
    tokens = plain.tokens(text)
    assert corpus.tokens(0, len(corpus)) == tokens
    assert corpus.borders.tolist() == [0, *accumulate(map(len, documents))]
    assert list(zip(corpus.words, corpus.frequencies, strict=True)) == Counter(tokens).most_common()

    start = data.draw(st.integers(0, len(tokens) - 1))
    stop = data.draw(st.integers(start + 1, len(tokens)))
    part, sources = corpus.range(start, stop), [text[a:b] for a, b, _ in plain.spans(text)]
    assert [part.context(i, 2).word for i in range(len(part))] == sources[start:stop]
    expected = Counter(tokens[start:stop]).most_common()
    assert list(zip(part.words, part.frequencies, strict=True)) == expected
    assert len(part.titles) == len(part.borders) - 1 and (np.diff(part.borders) > 0).all()


@pytest.mark.parametrize("text", ["a " * 10_000 + "zebra stripe", "我喜欢吃苹果" * 500 + " end"])
def test_one_giant_line(text, monkeypatch):
    monkeypatch.setattr(builder, "CHUNK", 777)
    corpus = corpus_from_text(text)
    assert corpus.tokens(0, len(corpus)) == Tokenizer().tokens(text)
    assert text.endswith(corpus.context(len(corpus) - 1).word)


def test_forms_with_the_same_code_stay_apart():
    # A Thue–Morse string and its opposite collide in any polynomial hash of 64 bits.
    one = "".join("ab"[n.bit_count() % 2] for n in range(2048))
    other = one.translate(str.maketrans("ab", "ba"))
    text = bytearray(f"{one} {other} {one} ".encode())
    assert scanner.Scanner("words").scan(text, 0)[0].tolist() == [0, 1, 0]


def test_many_distinct_tokens():
    words = [f"w{n}" for n in range(100_000)]
    corpus = corpus_from_text(" ".join(words * 2))
    assert corpus.words == tuple(words)
    assert (corpus.frequencies == 2).all()
    assert (corpus.ids.dtype, corpus.frequencies.dtype) == (np.int32, np.int64)


def test_context_is_the_source_and_stays_in_its_document():
    corpus = corpus_from_text("One two.\n“Hello, World!” she said.\nLast", documents="line")
    assert corpus.context(3) == Line("“Hello, ", "World", "!” she said.", "text, line 2")
    assert corpus.context(4, width=1) == Line("World!” ", "she", " said.", "text, line 2")
    assert corpus.last(3).context(0).before == ""
    assert corpus.text(1, 4) == "two.\n“Hello, World!”"
    with pytest.raises(InputError):
        corpus.context(7)


def test_slices():
    corpus = corpus_from_text("a b b c c c")
    assert Slice.first(3).apply(corpus).words == ("b", "a")
    assert Slice.last(2).apply(corpus).words == ("c",)
    assert Slice.range(2, 4).apply(corpus).tokens(0, 9) == ["b", "c"]
    assert Slice().apply(corpus) is corpus
    assert [s.end for s in (Slice(), Slice.last(2), Slice.range(2, 4))] == [None, None, 4]
    assert str(Slice.range(500_000, 1_500_000)) == "tokens 500k to 1.5M"
    for longer in (corpus.first(7), corpus.last(7)):
        assert len(longer) == 6 and "whole corpus" in longer.notices[0]
    assert "last 2" in corpus.range(4, 9).notices[0]


@pytest.mark.parametrize(
    "cut",
    [
        lambda c: c.first(0),
        lambda c: c.last(0),
        lambda c: c.last(-1),
        lambda c: c.range(3, 9),
        lambda c: c.range(2, 1),
        lambda c: Slice.range(2, 2),
    ],
)
def test_empty_slices(cut):
    with pytest.raises(InputError, match="slice"):
        cut(corpus_from_text("a b c"))


def test_digest_follows_the_content():
    digest = corpus_from_text("a b\nc").digest
    assert corpus_from_text("A, b c! c c d").first(3).digest == digest
    others = [
        corpus_from_text("a b d"),
        corpus_from_text("a b\nc", documents="line"),
        corpus_from_text("a b c", language="mt"),
    ]
    assert digest not in [other.digest for other in others]


def test_stopping_early_gives_the_same_first_tokens(write, monkeypatch):
    monkeypatch.setattr(builder, "CHUNK", 100)
    paths = [write("a.txt", " ".join(f"w{n % 70}" for n in range(999))), write("b.txt", "more")]
    start, whole = read_corpus(paths, stop_after=300), read_corpus(paths)
    assert 300 <= len(start) < 400 and not start.report.complete and whole.report.complete
    assert start.first(300).digest == whole.first(300).digest
    assert start.context(len(start) - 1).word == whole.context(len(start) - 1).word


@pytest.mark.parametrize(
    ("text", "size"),
    [("2M", 2e6), ("500k", 5e5), ("1.5m", 1.5e6), ("1,000,000", 1e6), (" 8 M", 8e6), ("1e6", 1e6)],
)
def test_parse_size(text, size):
    assert parse_size(text) == size


@pytest.mark.parametrize("text", ["", "-1", "many", "1.5", "1.000", "1,5M", "nan", "0.0001k"])
def test_unclear_sizes(text):
    with pytest.raises(InputError, match="500k"):
        parse_size(text)


@given(st.integers(0, 9999), st.integers(0, 7))
def test_sizes_round_trip(digits, zeros):
    assert parse_size(format_size(digits * 10**zeros)) == digits * 10**zeros


@pytest.mark.parametrize("size", [100, 1e2, "0.1k", np.int32(100), np.float32(100)])
def test_a_size_may_be_written_in_any_way(size):
    corpus = corpus_from_text("a " * 100 + "b " * 100)
    assert (corpus.first(size).words, corpus.last(size).words) == (("a",), ("b",))
    assert len(corpus.range(size, "1k")) == 100 and Slice.first(size) == Slice("first", 100)


@pytest.mark.parametrize("size", [0.5, float("nan"), float("inf"), True, None, [1], "ten"])
def test_what_is_no_size_is_shown_one(size):
    with pytest.raises(InputError, match=r"not a number of tokens\. .* such as"):
        corpus_from_text("a b").first(size)


def test_a_corpus_in_a_notebook():
    corpus = corpus_from_text("a <img> b & a").first(9)
    assert repr(corpus) == "<Corpus: 4 tokens, 3 types>"
    shown = corpus._repr_html_()
    assert "1 document<br>“a &lt;img&gt; b &amp; a”<br>The slice asks for 9" in shown
    assert corpus.to_frame().to_dict("list") == {"word": ["a", "img", "b"], "count": [2, 1, 1]}
