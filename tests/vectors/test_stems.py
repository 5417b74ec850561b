import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedlab.vectors.stems import looks_alike


@pytest.mark.parametrize(
    "pair",
    [
        "volcano volcanic",
        "happy unhappiness",
        "cat cats",
        "Haus Krankenhaus",
        "ħobż ħobża",
        "книга книгами",
        "大学 大学生",
        "hygroscopic microscopic",
        "international interesting",
    ],
)
def test_forms_of_one_word_and_words_with_a_long_shared_run_look_alike(pair):
    assert looks_alike(*pair.split())


@pytest.mark.parametrize(
    "pair",
    [
        "violin cello",
        "cat category",
        "cat hat",
        "walking singing",
    ],
)
def test_a_short_affix_or_a_few_letters_are_not_enough(pair):
    assert not looks_alike(*pair.split())


@given(st.text("abc", min_size=1), st.text("abc", min_size=1))
def test_order_does_not_matter_and_a_word_looks_like_itself(word, other):
    assert looks_alike(word, other) == looks_alike(other, word)
    assert looks_alike(word, word)
