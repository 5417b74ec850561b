import base64
import random
import zlib
from urllib.parse import urlencode

import pytest

import embedlab
from embedlab.analysis.map.layout import WORDS
from embedlab.ui.state import link


def test_a_short_choice_stays_readable():
    choices = {"word": ["ħobż"], "methods": ["cds", "pu"]}
    assert link.to_query(choices) == choices


def test_a_lasso_around_a_whole_map_fits(plantable):
    choices = {"lassoed": sorted(random.Random(0).sample(plantable.words, WORDS))}
    query = link.to_query(choices)
    assert len(urlencode(choices, doseq=True)) > link.LONGEST > len(urlencode(query, doseq=True))
    assert link.from_query(query) == (choices, [])


def test_what_cannot_fit_is_named():
    choices = {
        "list": [embedlab.read_corpus("sample", stop_after=20_000).text(0, 20_000)],
        "a": ["b"],
    }
    assert link.to_query(choices) == {"a": ["b"]} and link.too_long(choices) == ["list"]


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    "text",
    ["", "ħ", packed(b'["cut", "short"]')[:-8], packed(b"[1]"), packed(b'["%b"]' % (b"a" * 2**21))],
    ids=["empty", "not base64", "cut short", "no texts", "too large"],
)
def test_a_damaged_choice_is_named_and_the_others_stay(text):
    assert link.from_query({"list.z": [text], "a": ["b"]}) == ({"a": ["b"]}, ["list"])
