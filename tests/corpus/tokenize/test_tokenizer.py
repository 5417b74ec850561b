import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedlab.corpus import builder
from embedlab.corpus.lexicon.word_lists import read_stop_words
from embedlab.corpus.read import corpus_from_text
from embedlab.corpus.tokenize import tokenizer
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("hi", "किताब पानी।", "किताब पानी"),
        ("fr", "café cafe\u0301 CAFÉ", "café café café"),
        ("uk", "м'ята м’ята мʼята", "м'ята м'ята м'ята"),
        ("mt", "il-ħobż f'Malta ta’", "il ħobż f malta ta'"),
        ("lb", "d'Kand", "d kand"),
        ("fr-CA", "L’eau", "l eau"),
        ("en", "'Don’t' use_html5, 3.14!", "don't use html5 3 14"),
        ("tr", "ILIK ılık İlik ilik I\u0307lik", "ılık ılık ilik ilik ilik"),
        ("en", "İstanbul I", "istanbul i"),
        ("el", "ΟΔΟΣ οδος", "οδος οδος"),
        ("de", "Straße Sil\u00adben", "straße silben"),
        ("en", "ﬁrst ＡＢＣ \ufeffword\u200f", "first abc word"),
        ("ca", "col·lecció a · b", "col·lecció a b"),
        ("fa", "می\u200cروم", "می\u200cروم"),
        ("en", "a\u00a0b\u200bc ❤\ufe0f \u0301", "a b c"),
        ("zh", "我喜欢吃苹果。iPhone手机", "我 喜欢 吃 苹果 iphone 手机"),
        ("th", "ฉันกินข้าว", "ฉัน กิน ข้าว"),
    ],
)
def test_words(language, text, tokens):
    if language in ("zh", "th"):
        pytest.importorskip("icu4py")
    assert Tokenizer(language=language).tokens(text) == tokens.split()
    assert corpus_from_text(text, language=language).tokens(0, 99) == tokens.split()


def test_without_icu_a_notice_names_the_extra(monkeypatch):
    for module in (tokenizer, builder):
        monkeypatch.setattr(module, "has_icu", lambda: False)
    corpus = corpus_from_text("我喜欢吃苹果。ฉันกินข้าว")
    assert corpus.words == ("我喜欢吃苹果", "ฉันกินข้าว")
    assert "icu4py" in corpus.notices[0]
    assert not corpus_from_text("plain words").notices


def test_whitespace_only_splits_and_lowers():
    tokens = Tokenizer("whitespace").tokens("New_York , it's\t10\u00a0000\n<unk>")
    assert tokens == ["new_york", ",", "it's", "10\u00a0000", "<unk>"]


def test_enwik_keeps_a_to_z_and_spells_digits():
    assert Tokenizer("enwik").tokens("Ħobż B52's") == ["ob", "b", "five", "two", "s"]


@pytest.mark.parametrize(
    ("word", "form"),
    [(" Rome ", "rome"), ("м’ята", "м'ята"), ("ice-cream", "ice cream"), ("?!", "?!"), ("", "")],
)
def test_normalise(word, form):
    assert Tokenizer().normalise(word) == form


def test_a_stop_word_does_not_turn_a_phrase_into_its_other_word():
    assert Tokenizer(stop_words=("the",)).normalise("The Hague") == "the hague"


@given(st.text(), st.sampled_from(["words", "whitespace", "enwik"]), st.sampled_from(["en", "tr"]))
def test_a_token_is_its_own_normal_form(text, kind, language):
    chosen = Tokenizer(kind, language)
    tokens = chosen.tokens(text)
    assert [chosen.normalise(token) for token in tokens] == tokens


def test_stop_words_are_normalised_and_dropped():
    words = read_stop_words("# mine\r\nThe, A\nof | a comment\n".encode("utf-16"), "stop.txt")
    assert words == ("The", "A", "of")
    corpus = corpus_from_text("The end of a day", stop_words=words)
    assert corpus.tokens(0, 9) == ["end", "day"]
    assert corpus.context(1).before == "end of a "
    with pytest.raises(InputError, match="no stop words"):
        read_stop_words(b"\n", "stop.txt")


def test_long_tokens_are_dropped_and_counted():
    corpus = corpus_from_text(f"{'x' * 100} {'y' * 101} z {'y' * 101}")
    assert corpus.words == ("x" * 100, "z")
    assert corpus.report.long_tokens == 2
    assert "100 characters" in corpus.notices[0]


@pytest.mark.parametrize("options", [{"kind": "bpe"}, {"language": "Maltse"}, {"language": ""}])
def test_wrong_settings(options):
    with pytest.raises(InputError):
        Tokenizer(**options)
