from embedlab.wording import shortened


def test_a_preview_ends_between_words():
    assert shortened("the village lies", 16) == "the village lies"
    assert shortened("the village lies", 14) == shortened("the village lies", 11) == "the village …"
    assert shortened("村子在河边", 3) == "村子在 …"
