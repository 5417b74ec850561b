import pytest

import embedlab
from embedlab.analysis.neighbours.lookup import look_up, split_words

MALTESE = ["Il-ħaddiema jaħdmu fil-port. Hu ħadem ma' leaving group tal-ħaddiema."]


@pytest.fixture
def lemmatised(tmp_path):
    (tmp_path / "lemmas.txt").write_text("ħadem -> jaħdmu, taħdem", encoding="utf-8")
    return embedlab.read_corpus(MALTESE, language="mt", lemmas=tmp_path / "lemmas.txt")


def test_a_form_names_its_lemma(lemmatised):
    found = look_up(lemmatised, "Jaħdmu")
    assert found.word == "ħadem"
    assert found.note == "“Jaħdmu” is counted with the other forms of its lemma, “ħadem”."
    assert look_up(lemmatised, " Ħadem ").note == ""


def test_a_form_without_its_accents_is_suggested_though_only_its_lemma_is_counted(lemmatised):
    assert look_up(lemmatised, "jahdmu").suggestions[0] == "jaħdmu"


def test_an_article_that_is_split_off_is_named(lemmatised):
    found = look_up(lemmatised, "il-ħaddiema")
    assert found.row is None
    assert "is split into “il” and “ħaddiema”" in found.note
    assert set(found.suggestions) == {"il", "ħaddiema"}


def test_two_words_point_to_phrases_until_they_are_one():
    assert "--phrases" in look_up(embedlab.read_corpus(MALTESE), "leaving group").note
    joined = look_up(embedlab.read_corpus(MALTESE, phrases=["leaving group"]), "Leaving group")
    assert joined.note == "“Leaving group” is counted as “leaving_group”."


def test_stop_words_are_named():
    corpus = embedlab.read_corpus(MALTESE, language="mt", stop_words=["il"])
    assert "stop word" in look_up(corpus, "Il").note
    assert look_up(corpus, "il-ħaddiema").word == "ħaddiema"


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("a b  a c\n", ["a", "b", "c"]),
        ("苯，甲苯、丙酮；水", ["苯", "甲苯", "丙酮", "水"]),
        (
            "acetic acid, 1,3-butadiene;ether\r\n\r\nwater",
            ["acetic acid", "1,3-butadiene", "ether", "water"],
        ),
        (" ", []),
    ],
)
def test_a_pasted_list_is_split_as_it_was_meant(text, items):
    assert split_words(text) == items
