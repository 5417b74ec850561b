import numpy as np
import pytest

import embedlab
from embedlab import Dirichlet
from embedlab.analysis.neighbours.evidence import Surroundings
from embedlab.corpus.read import corpus_from_text
from embedlab.matrix.counts import Counting, count
from embedlab.methods import METHODS


@pytest.fixture(scope="module")
def toy():
    return embedlab.read_corpus("toy", documents="paragraph")


def test_shares_are_the_terms_of_the_cosine_of_the_ppmi_rows(toy):
    method, (a, b) = Dirichlet(smoothing=0.01, dim=10), (12, 20)
    why = embedlab.explain(toy, toy.words[a].upper(), toy.words[b], method, top=1000)
    rows = method.weigh(count(toy, Counting())).toarray()[[a, b]]
    terms = rows[0] * rows[1] / np.prod(np.linalg.norm(rows, axis=1))
    assert {c.word: c.share for c in why.contexts} == pytest.approx(
        {toy.words[c]: terms[c] for c in np.flatnonzero(terms)}, rel=1e-5
    )
    assert sum(c.share for c in why.contexts) == pytest.approx(why.ppmi_cosine) != 0
    assert why.cosine == embedlab.train(toy, method).cosine(toy.words[a], toy.words[b])
    for context in why.contexts:
        assert {line.word.lower() for line in context.lines} == {toy.words[a], toy.words[b]}
        for line in context.lines:
            assert context.word in toy.tokenizer.tokens(f"{line.before} {line.after}")


@pytest.mark.parametrize("min_count", [1, 3])
def test_the_lines_are_exactly_those_that_were_counted(toy, min_count):
    counts = count(toy, Counting(3, min_count))
    for row in (0, 9, len(counts.words) - 1):
        contexts = Surroundings(toy, row, 3, len(counts.words)).contexts
        tally = np.bincount(contexts[contexts >= 0], minlength=len(counts.words))
        assert (tally == counts.matrix.toarray()[row]).all()


@pytest.mark.parametrize(
    ("added", "caveat"),
    [
        ("xa xb quokka xc wombat xd xe", "one passage"),
        ("xa xb quokka xc wombat xd xe\nya wombat yb yc", "one passage"),
        ("xa xb quokka xc wombat xd xe the\nthe wombat yb yc", "one passage"),
        ("xa xb quokka xc\nxa xb wombat xc", None),
        ("xa xb quokka xc wombat xd xe\nxa wombat xb xc", None),
        ("xa xb quokka xc\nya yb wombat yc", "share no context"),
    ],
)
def test_a_caveat_for_one_passage_or_for_nothing_shared(toy, added, caveat):
    text = f"{' '.join(toy.tokens(0, 60))} xa ya\n{added}"
    why = embedlab.explain(corpus_from_text(text, documents="line"), "quokka", "wombat")
    for words in ("one passage", "share no context"):
        assert (words in (why.caveat or "")) == (words == caveat)


def test_an_unknown_word_is_named(toy):
    with pytest.raises(KeyError, match="zzz"):
        embedlab.explain(toy, "the", "zzz")


@pytest.fixture(scope="module")
def look_alikes(toy):
    """Two words that are spelled alike and share no context."""
    text = f"{' '.join(toy.tokens(0, len(toy)))} xa ya\nxa xb hygroscopic xc\nya yb macroscopic yc"
    return corpus_from_text(text, documents="line"), "hygroscopic", "macroscopic"


@pytest.mark.parametrize("name", METHODS)
def test_the_svd_is_named_only_for_vectors_that_are_compressed_ppmi(toy, look_alikes, name):
    method = METHODS[name](dim=10)
    is_compressed_ppmi = name in ("dirichlet", "ppmi", "cds", "discount")
    for corpus, *pair in ((toy, "tea", "coffee"), look_alikes):
        why = embedlab.explain(corpus, *pair, method)
        assert ("before the SVD" in why.sentence) == is_compressed_ppmi
        assert is_compressed_ppmi or "SVD" not in (why.caveat or "")
        assert method.compresses_ppmi or "SVD" not in why.background


@pytest.mark.parametrize("name", ["fasttext", "subword", "blend"])
def test_spelling_is_blamed_for_a_pair_that_only_spelling_joins(look_alikes, name):
    why = embedlab.explain(*look_alikes, METHODS[name](dim=20))
    assert why.spelled_alike and why.ppmi_cosine == 0
    assert "spelling" in why.caveat.lower() and "alike" in why.caveat


def test_the_table_of_all_contexts_holds_the_shares_with_and_without_smoothing(toy):
    smoothed, plain = (
        embedlab.explain(toy, "tea", "coffee", Dirichlet(smoothing=value, dim=10), top=1000)
        for value in (0.1, 0)
    )
    table = smoothed.all_contexts.set_index("Context")
    for column, why in (("Share", smoothed), ("No smoothing", plain)):
        listed = table[column][table[column] > 0].to_dict()
        assert listed == pytest.approx({c.word: c.share for c in why.contexts}, rel=1e-5)


def test_a_high_cosine_is_doubted_when_all_vectors_point_one_way(wiki):
    method = embedlab.Sgns(dim=20, threads="one")
    why = embedlab.explain(wiki, "state", "government", method)
    cosines = [near.cosine for near in embedlab.train(wiki, method).neighbours("state", 10**6)]
    assert why.typical_cosine == pytest.approx(np.median(cosines))
    assert "A high cosine means little" in why.caveat
    assert embedlab.explain(wiki, "state", "government").caveat is None


def test_a_faint_context_is_not_given_as_the_reason(plantable):
    why = embedlab.explain(plantable, "planets", "older", Dirichlet(dim=10))
    assert [context.word for context in why.contexts] == ["and"] and why.ppmi_cosine < 0.001
    assert "“and”" not in why.sentence and "share almost no context" in why.caveat


def test_blend_credits_spelling_for_look_alikes_and_the_text_for_other_rare_pairs(plantable):
    method, store = embedlab.Blend(dim=50), embedlab.Store()
    vectors = embedlab.train(plantable, method, store=store)
    text_only = embedlab.train(plantable, method.without_spelling(), store=store)
    by_text, by_spelling = [], []
    for word in np.array(vectors.words)[vectors.seen == 2].tolist():
        other = vectors.neighbours(word, 1, min_count=5)[0].word
        without_spelling = [near.word for near in text_only.neighbours(word, 100, min_count=5)]
        if other in without_spelling[:10]:
            by_text.append((word, other))
        elif other not in without_spelling:
            by_spelling.append((word, other))

    def blames_spelling(pair):
        why = embedlab.explain(plantable, *pair, method, top=1, store=store)
        assert sum(why.parts.values()) == pytest.approx(why.cosine, abs=1e-5)
        return "Spelling joins" in (why.caveat or "") and "share most" not in why.sentence

    assert np.mean([blames_spelling(pair) for pair in by_text[:30]]) < 0.15
    assert np.mean([blames_spelling(pair) for pair in by_spelling[:30]]) > 0.5


def test_words_that_are_not_near_are_said_not_to_be(plantable):
    why = embedlab.explain(plantable, "anarchism", "albedo", Dirichlet(dim=30))
    assert "hardly nearer than words picked at random" in why.caveat
