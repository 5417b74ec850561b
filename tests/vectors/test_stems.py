import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedlab.vectors.stems import shares_stem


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
    ],
)
def test_forms_of_one_word_share_a_stem(pair):
    assert shares_stem(*pair.split())


@pytest.mark.parametrize(
    "pair",
    [
        "violin cello",
        "cat category",
        "cat hat",
        "walking singing",
        "education population",
        "international interesting",
    ],
)
def test_an_affix_or_a_few_letters_are_no_stem(pair):
    assert not shares_stem(*pair.split())


@given(st.text("abc", min_size=1), st.text("abc", min_size=1))
def test_order_does_not_matter_and_a_word_shares_its_own_stem(word, other):
    assert shares_stem(word, other) == shares_stem(other, word)
    assert shares_stem(word, word)
