"""Word boundaries, spelling and the languages' own rules."""

import subprocess
import sys
import unicodedata
from unittest.mock import patch

import pandas as pd
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from embedlab.corpus import builder
from embedlab.corpus.read import corpus_from_text, read_corpus
from embedlab.corpus.tokenize import scanner
from embedlab.corpus.tokenize.languages import language_code
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("mt", "ma' ma ta' 'kelma'", "ma' ma ta' kelma"),
        ("mt", "Ta’ taʼ ta'Malta, f’ Malta", "ta' ta' ta' malta f malta"),
        ("mt", "‘il-kelma’ u 'ktieb ta' Marija' jista'", "il kelma u ktieb ta' marija jista'"),
        ("mt", "'jista' jkun', 'ta' u 'ta''", "jista' jkun ta u ta'"),
        ("mt", "'l fuq jista' jmur 'il quddiem", "'l fuq jista' jmur 'il quddiem"),
        ("it", "un po' del Po, 'casa' dell'arte", "un po' del po casa dell arte"),
        ("en", "bʼaqʼ bʼaq ʼ dogs'", "b'aqʼ b'aq dogs"),
        ("quc", "bʼaqʼ b’aq’ b'aq 'b'aq'", "b'aq' b'aq' b'aq b'aq"),
        ("en", "oʻzbek o‘zbek o'zbek", "o'zbek o'zbek o'zbek"),
        ("uzn", "bogʻ bog‘ bog' bog", "bog' bog' bog' bog"),
        ("haw", "ʻāina 'āina, 'aloha' Hawai'i", "ʻāina ʻāina aloha hawaiʻi"),
        ("en", 'צה"ל צה״ל צה”ל "שלום" a"b', "צה״ל צה״ל צה״ל שלום a b"),
        ("he", "ג׳ורג׳ ג'ורג' 'שלום רב'", "ג'ורג' ג'ורג' שלום רב"),
        ("en", "Ինչո՞ւ ինչու", "ինչու ինչու"),
        ("en", "ᠬᠠᠷ\u180eᠠ كت\u061cاب ᠨᠣᠮ\u202fᠤᠨ a\u202fb", "ᠬᠠᠷᠠ كتاب ᠨᠣᠮᠤᠨ a b"),
        ("en", "كتـــاب كتاب ـــ", "كتاب كتاب"),
        ("ro", "şi și Ţara s\u0327i", "și și țara și"),
        ("tr", "șu şu", "şu şu"),
        ("fa", "كتاب کتاب علي علی", "کتاب کتاب علی علی"),
        ("ar", "كتاب", "كتاب"),
        ("de", "Sil\u00ad\nben Sil\u00ad \r\n  ben Auf\u200clage", "silben silben auflage"),
        ("de", "a\u00ad\n\nb c\u00ad d", "a b c d"),
        ("en", "ma˥ ma˩", "ma˥ ma˩"),
    ],
)
def test_spelling(language, text, tokens):
    assert Tokenizer(language=language).tokens(text) == tokens.split()
    assert corpus_from_text(text, language=language).tokens(0, 99) == tokens.split()


def test_no_default_ignorable_character_changes_a_word():
    points = "".join(map(chr, [*range(0x20000), *range(0xE0000, 0xE0200)]))
    # The zero-width space parts words, and the two Khmer vowels belong to their own script.
    ignorable = regex.findall(r"[\p{DI}--[\u200b\u17b4\u17b5]]", points, regex.V1)
    corpus = corpus_from_text(" ".join(f"{each}wo{each}rd{each} {each}" for each in ignorable))
    assert (corpus.words, len(corpus)) == (("word",), len(ignorable))


def test_nor_one_that_a_dictionary_finds():
    pytest.importorskip("icu4py")
    assert corpus_from_text("我喜\ufe00欢苹\u00ad果").tokens(0, 9) == ["我", "喜欢", "苹果"]


def test_boundaries_are_those_of_icu_but_for_the_documented_departures():
    breakers = pytest.importorskip("icu4py.breakers")
    # Besides these, numbers such as ², and code points that the two may not both know yet.
    departures = ".․_‿⁀⁔:“”´֊՚׳¸\u202f"
    for code in [*range(0x20, 0x600), *range(0x2000, 0x2070)]:
        for text in (f"a{chr(code)}b", f"א{chr(code)}ב"):
            if chr(code) not in departures and unicodedata.category(chr(code)) not in ("No", "Cn"):
                words = [w for w in breakers.WordBreaker(text, "en") if any(map(str.isalpha, w))]
                assert [text[a:b] for a, b, _ in Tokenizer().spans(text)] == words


BITS = [*"aablI5''’ʼʻ\"-,   \n\r\u0301\u00ad\u200c\u202f我אבـᠠş", "ta'", "'il ", " word" * 20]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(BITS), min_size=10).map("".join), min_size=2, max_size=2),
    st.sampled_from(["en", "mt", "haw", "he", "quc"]),
    st.sampled_from([None, ["go a", "a b", "word word"]]),
    st.integers(1, 40),
)
def test_ids_spans_and_queries_agree(texts, language, phrases, size):
    texts = [f"go {text}" for text in texts]
    with patch.object(builder, "CHUNK", size), patch.object(scanner, "BATCH", size):
        frame = pd.DataFrame({"text": texts})
        corpus = read_corpus(frame, column="text", language=language, phrases=phrases)
    spans = [(text[a:b], token) for text in texts for a, b, token in corpus.tokenizer.spans(text)]
    sources, tokens = map(list, zip(*spans, strict=True))
    assert corpus.tokens(0, len(corpus)) == tokens
    assert [corpus.context(n, 1).word for n in range(len(corpus))] == sources
    assert phrases or list(map(corpus.tokenizer.normalise, sources + tokens)) == tokens * 2


def test_a_soft_hyphen_never_joins_two_documents():
    corpus = corpus_from_text("one two\u00ad\nthree", documents="line")
    assert (corpus.tokens(0, 9), corpus.borders.tolist()) == (["one", "two", "three"], [0, 2, 3])


@pytest.mark.parametrize(
    ("language", "text", "told"),
    [("en", "བོད་སྐད་ཡིག", "syllables"), ("vi", "tiếng Việt", "syllables"), ("en", "ꦲꦏ꧀ꦱꦫ", "phrases")],
)
def test_a_notice_says_when_tokens_are_not_words(language, text, told):
    (notice,) = corpus_from_text(text, language=language).notices
    assert told in notice


def test_one_tibetan_word_in_other_text_needs_no_notice():
    assert not corpus_from_text("word " * 200 + "བོད").notices


def test_phrases_run_across_syllable_dots_and_abbreviations():
    frame = pd.DataFrame({"text": ['བོད་སྐད། צה"ל הוא']})
    corpus = read_corpus(frame, column="text", phrases=["བོད་སྐད", "צה״ל הוא"])
    assert corpus.tokens(0, 9) == ["བོད_སྐད", "צה״ל_הוא"]


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("tr", "tur Turkish TR tr-TR Türkçe"),
        ("mt", "mlt maltese Malti"),
        ("de", "ger deu de_AT"),
        ("tl", "tl tgl Tagalog"),
        ("sh", "sh hbs Serbo-Croatian"),
        ("fa", "Farsi Persian"),
        ("als", "als"),
        ("en", "simple"),
    ],
)
def test_a_language_has_one_code(code, names):
    assert {Tokenizer(language=name).language for name in names.split()} == {code}


@pytest.mark.parametrize("name", ["Romanien", "Turkish delight", "t", "\udcff"])
def test_a_name_is_never_guessed(name):
    with pytest.raises(InputError, match="not a known language code or name"):
        language_code(name)


def test_a_plain_code_loads_no_names():
    script = (
        "import sys; from embedlab.corpus.tokenize.tokenizer import Tokenizer;"
        "Tokenizer(language='en').tokens('é'); sys.exit('langcodes' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
