import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import embedlab
from embedlab import InputError, read_corpus
from embedlab.corpus import builder
from embedlab.corpus.lexicon.lemmas import read_lemmas
from embedlab.corpus.lexicon.lexicon import lexicon_of
from embedlab.corpus.lexicon.normalisation import joined_phrases
from embedlab.corpus.lexicon.word_lists import read_phrases

PAIRS = {("goes", "go"), ("went", "go"), ("dogs", "dog")}


def read(*texts, **options):
    return read_corpus(pd.DataFrame({"text": texts}), column="text", **options)


def tokens(*texts, **options):
    corpus = read(*texts, **options)
    return " ".join(corpus.tokens(0, len(corpus)))


@pytest.mark.parametrize(
    "text",
    [
        "go -> goes, went\ndog -> dogs\n",
        "; A list of lemmas\r\n\r\ngo/2078\t->\tgoes\twent\r\ndog/3->dogs",
        "goes\tgo\nwent\tgo\ndogs\tdog\n",
        "go\tgoes\ngo\twent\n\ndog\tdogs\n",
        "go goes\ngo went\ndog dogs\n",
        "My list\nLemma;Tag;Word form\ngo;V;goes\ngo;V;went\ndog;N;dogs\n",
        '"form","lemma"\n"goes","go"\n"went","go"\n"dogs","dog"\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lists_of_lemmas_as_corpus_tools_write_them(text, encoding):
    assert set(read_lemmas(text.encode(encoding), "list.txt").pairs) == PAIRS


def test_a_list_in_a_workbook(tmp_path):
    pd.DataFrame(PAIRS, columns=["Word", "Lemma"]).to_excel(tmp_path / "a.xlsx", index=False)
    assert tokens("Dogs went", lemmas=tmp_path / "a.xlsx") == "dog go"


def test_a_guess_and_a_line_left_out_are_named():
    notices = read_lemmas(b"dogs\tdog\nlonely\ncats\tcat\n", "a.txt").notices
    assert "“dogs” counts as “dog”" in notices[0] and "line 2" in notices[1]


@pytest.mark.parametrize("data", [b"", b"one\ntwo\n", b"men\tman\n", b"a\tN\tb\nc\tV\td\n"])
def test_what_is_no_list_or_could_be_read_both_ways_is_refused(data):
    with pytest.raises(InputError, match=r"a\.txt"):
        read_lemmas(data, "a.txt")


@given(st.binary(max_size=60) | st.text('ab ,\t\n->;#"', max_size=40).map(str.encode))
def test_any_bytes_give_a_list_or_a_message(data):
    for reader in (read_lemmas, read_phrases):
        try:
            assert reader(data, "a.txt")
        except InputError as error:
            assert "a.txt" in str(error)


def test_coverage_is_reported_and_a_form_with_two_lemmas_stays(tmp_path):
    (tmp_path / "a.txt").write_text("Go -> Goes, went\nleaf -> leaves\nleave -> leaves, left")
    corpus = read("She WENT and goes, he leaves. Go on", lemmas=tmp_path / "a.txt")
    assert corpus.tokens(0, 8) == ["she", "go", "and", "go", "he", "leaves", "go", "on"]
    assert "covers 50% of the tokens and 50% of the types" in corpus.notices[0]
    assert "8 types become 6" in corpus.notices[0] and "“leaves”" in corpus.notices[1]
    assert corpus.context(1).word == "WENT"


def test_the_longest_phrase_wins_and_none_crosses_punctuation_or_a_document():
    phrases = ["United States", "united_states of america", "St. Louis", "new york"]
    text = "The United\nStates of America stood united. States near St. Louis are united"
    assert tokens(text, "States", phrases=phrases, stop_words=["of", "the"]) == (
        "united_states_of_america stood united states near st_louis are united states"
    )
    corpus = read(text, phrases=phrases)
    assert corpus.context(1).word == "United\nStates of America"
    assert "Phrases joined: 2" in corpus.notices[0] and "“new york”" in corpus.notices[0]


def test_a_phrase_is_matched_on_lemmas_and_keeps_its_name():
    lemmas = {"states": "state", "weapons": "weapon"}
    phrases = ["united states", "nuclear weapon"]
    assert tokens("United States nuclear weapons states", lemmas=lemmas, phrases=phrases) == (
        "united_states nuclear_weapon state"
    )


def test_auto_finds_words_that_keep_together():
    random = np.random.default_rng(0)
    words = [f"w{n}" for n in range(30)] * 3 + ["hong kong", "house of commons", "of", "the"]
    corpus = read(" ".join(random.choice(words, 4000)), phrases="auto")
    assert {phrase for phrase, _ in joined_phrases(corpus)} == {"hong_kong", "house_of_commons"}


def test_a_list_of_phrases_with_counts():
    data = b"# Places\nunited states\t41\r\n\r\nNew York, 7\r\nhong kong; cape town\n"
    assert read_phrases(data, "a.txt") == ("united states", "New York", "hong kong", "cape town")


@given(
    st.lists(
        st.lists(
            st.sampled_from([*"abcd    ", "aaa", ". ", ",", "-", "\n", "é'", "x" * 101]),
            max_size=120,
        ),
        max_size=4,
    ),
    st.sampled_from(["words", "whitespace", "enwik"]),
)
def test_ids_and_source_text_agree(documents, kind):
    texts = [" ".join(parts) for parts in documents] + ["end"]
    options = {"lemmas": {"d": "a"}, "phrases": ["a b", "b c", "a b c", "c c", "aaa a"]}
    corpus = read(*texts, tokenizer=kind, stop_words=["b"], **options)
    expected = [token for text in texts for token in corpus.tokenizer.tokens(text)]
    assert corpus.tokens(0, len(corpus)) == expected
    shown = [corpus.context(n).word for n in range(len(corpus))]
    assert list(map(corpus.tokenizer.normalise, shown)) == expected


def test_queries_and_rated_pairs_are_normalised_as_the_text_was_after_saving(tmp_path):
    text = "The United States went to sea. Dogs ran to the United States. A dog goes to sea."
    corpus = read(text, lemmas=dict(PAIRS), phrases=["united states"])
    embedlab.train(corpus, embedlab.Dirichlet(dim=4)).save(tmp_path / "v.embedlab")
    vectors = embedlab.load(tmp_path / "v.embedlab")
    assert vectors.row("United States") == vectors.row("united_states") is not None
    assert vectors.row("Went") == vectors.row("go") is not None
    (tmp_path / "r.tsv").write_text("united states\tsea\t1\ndogs\twent\t2\ndog\tsea\t3\n")
    assert embedlab.evaluate(vectors, tmp_path / "r.tsv").sets[0].covered == 3


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_stop_word_may_be_several_tokens(language):
    stop_words = ["c'est", "peut-être", "new york"]
    corpus = read("c'est peut-être new york new car", stop_words=stop_words, language=language)
    assert corpus.tokens(0, 9) == ["new", "car"] and corpus.text(0, 2) == "new car"
    assert corpus.notices == (
        "Stop words with a space in them are left out only where they stand together: “new york”.",
    )


def test_reading_may_stop_early_with_such_stop_words(monkeypatch):
    monkeypatch.setattr(builder, "CHUNK", 50)
    text = "new york " * 100 + "new car " * 500
    corpus = read(text, stop_words=["new york"], stop_after=20)
    assert not corpus.report.complete and corpus.tokens(0, 20) == ["new", "car"] * 10


@pytest.mark.parametrize("separator", "\t,")
def test_unimorph(tmp_path, separator):
    text = "run\tran\tV;PST\nrun\trun\tV;NFIN\n\ngoose\tgeese\tN;PL\n"
    (tmp_path / "eng").write_text(text.replace("\t", separator))
    assert tokens("Geese ran", lemmas=tmp_path / "eng") == "goose run"


@pytest.mark.parametrize("name", ["1,3-butadiene", "N,N-dimethylamine", "benzo[a]pyrene"])
def test_a_phrase_with_punctuation_inside(tmp_path, name):
    (tmp_path / "a.txt").write_text(f"{name}\n")
    corpus = read(f"Add {name}, slowly", phrases=tmp_path / "a.txt")
    assert len(corpus) == 3 and corpus.context(1).word == name and corpus.count_of(name) == 1


def test_a_long_list_is_prepared_once_and_not_for_each_entry():
    phrases = [f"a{n} b{n}" for n in range(300)]
    lexicon_of.cache_clear()
    assert tokens("a7 b7", phrases=phrases) == "a7_b7"
    calls = lexicon_of.cache_info()
    assert calls.hits + calls.misses < 10  # Each call hashes the whole list.


def test_auto_finds_terms_with_a_common_word_and_no_function_words():
    random = np.random.default_rng(0)
    words = [f"w{n}" for n in range(60)] * 2 + ["acid"] * 9 + ["acetic acid", "such as", "can be"]
    text = " ".join(random.choice([*words, "e.g."], 4000))
    assert [phrase for phrase, _ in joined_phrases(read(text, phrases="auto"))] == ["acetic_acid"]
    french = read(text, phrases="auto", language="fr", stop_words=["as"])
    assert [phrase for phrase, _ in joined_phrases(french)] == ["can_be"]
