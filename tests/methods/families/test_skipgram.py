import threading

import numpy as np
import pytest
from gensim import models

import embedlab
from embedlab.corpus.read import corpus_from_text
from embedlab.errors import InputError
from embedlab.methods import FastText, Sgns
from embedlab.methods.families.skipgram import Sentences


@pytest.fixture(scope="module")
def corpus():
    ranks = np.random.default_rng(0).zipf(1.3, 10_000) % 300
    return corpus_from_text(" ".join(f"ħobż{rank}" for rank in ranks))


@pytest.mark.parametrize("padding", [9_994, 9_999, 10_000, 25_000])
def test_a_long_document_loses_no_pair(padding):
    corpus = corpus_from_text("a " * padding + "zebra b c d e stripe")
    pieces = list(Sentences(corpus, min_count=1, overlap=5))
    assert max(map(len, pieces)) <= 10_000
    assert any("zebra" in piece and "stripe" in piece for piece in pieces)


def test_sgns_trains_on_words_past_gensims_limit():
    corpus = corpus_from_text("a " * 10_000 + "zebra stripe")
    brief, long = (Sgns(epochs=n, threads="one").fit(corpus) for n in (1, 5))
    assert not np.allclose(brief["zebra"], long["zebra"])  # Untrained, both are the same start.


def test_pieces_never_cross_documents():
    corpus = corpus_from_text("a b rare a\nb a\nb", documents="line")
    assert list(Sentences(corpus, min_count=2, overlap=5)) == [["a", "b", "a"], ["b", "a"], ["b"]]


def directly(kind, corpus, **options):
    tokens = corpus.tokens(0, len(corpus))
    model = kind(sg=1, vector_size=10, min_count=1, sorted_vocab=0, workers=1, **options)
    model.build_vocab([sorted(tokens, key=corpus.words.index)])  # So that both start alike.
    model.train([tokens], total_examples=1, epochs=5)
    return model.wv


def test_sgns_is_gensims(corpus):
    expected = directly(models.Word2Vec, corpus, min_alpha=0.025e-4)
    assert Sgns(dim=10, threads="one").fit(corpus).matrix == pytest.approx(expected.vectors)


def test_fasttext_is_gensims_and_spells_unseen_words_after_loading(corpus, tmp_path):
    options = {"alpha": 0.05, "min_alpha": 0.05e-4, "sample": 1e-4, "ns_exponent": 0.5}
    expected = directly(models.FastText, corpus, bucket=100 * len(corpus.words), **options)
    FastText(dim=10, threads="one").fit(corpus).save(tmp_path / "spelled.embedlab")
    vectors = embedlab.load(tmp_path / "spelled.embedlab")
    assert vectors.matrix == pytest.approx(expected.vectors)
    assert vectors.is_spelled("ħobżna") and "qqq" not in vectors
    word = corpus.words[0]
    hashes = models.fasttext.ft_ngram_hashes(word, 3, 6, expected.bucket)
    spelled = expected.vectors_ngrams[hashes].mean(axis=0)
    assert vectors.ngrams.vector(word) == pytest.approx(spelled, abs=1e-6)


def test_cancelling_in_mid_training_leaves_no_thread_at_work(corpus):
    def cancel(stage, done):
        if 0 < done < 1:
            raise KeyboardInterrupt

    Sgns(epochs=1).fit(corpus)  # This starts the shared pool, whose threads do stay.
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        Sgns(epochs=1000).fit(corpus, cancel)
    for thread in set(threading.enumerate()) - before:
        thread.join(1)
        assert not thread.is_alive() or thread.name.startswith("embedlab")


def test_ngram_sizes_must_ascend():
    with pytest.raises(InputError, match="from 7 to 6"):
        FastText(shortest=7)
