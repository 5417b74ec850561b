from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from embedlab.methods.rare_words.ngram_table import LONGEST, SHORTEST, ngram_table
from embedlab.vectors.ngrams import character_ngrams


@given(
    st.lists(st.text("abħ語😀<>", min_size=1, max_size=12), min_size=1, unique=True),
    st.integers(0, 4),
)
def test_agrees_with_listing_each_words_ngrams(words, frequent):
    listed = [Counter(character_ngrams(word, SHORTEST, LONGEST)) for word in words]
    totals = sum(listed, Counter())
    kept = {gram for gram in totals if totals[gram] >= 2}.union(*listed[:frequent])

    table = ngram_table(tuple(words), frequent)
    assert sorted(table.grams) == sorted(kept)
    assert table.times.toarray().tolist() == [[own[g] for g in table.grams] for own in listed]
