import pytest
from hypothesis import given
from hypothesis import strategies as some

import embedlab
from embedlab.corpus import builder
from embedlab.corpus.read import corpus_from_text, read_corpus
from embedlab.corpus.tokenize import tokenizer
from embedlab.corpus.tokenize.own_words import END_MARK, START_MARK

WORDS = ["Học sinh", "học", "sinh", ",", "E-mail", "3.14", "(so)", "北京大学生", "T恤"]
TOKENS = ["học_sinh", "học", "sinh", "e-mail", "3.14", "so", "北京大学生", "t恤"]
FILES = {
    "a.conllu": "".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(WORDS, 1)),
    "a.vrt": "<s>\n" + "".join(f"{word}\tN\n" for word in WORDS) + "</s>",
    "bare.vrt": "<s>\n" + "\n".join(WORDS) + "\n</s>",
    "a.xml": f"<TEI><text>{''.join(f'<w>{word}</w>' for word in WORDS)}</text></TEI>",
}


@pytest.mark.parametrize("name", FILES)
def test_a_files_own_words_are_not_cut_again(write, name):
    corpus = read_corpus(write(name, FILES[name]), write("b.txt", "an e-mail"))
    assert corpus.tokens(0, 99) == [*TOKENS, "an", "e", "mail"]
    assert corpus.text(0, 8) == " ".join(WORDS)
    assert corpus.range(3, 6).context(0).word == "E-mail"


def test_other_tokenizers(write):
    path = write("a.conllu", FILES["a.conllu"])
    assert read_corpus(path, tokenizer="whitespace").tokens(0, 4) == [*TOKENS[:3], ","]
    assert read_corpus(path, tokenizer="enwik").tokens(0, 3) == ["h", "c", "sinh"]


def test_queries_find_them_also_after_saving(write, tmp_path):
    corpus = read_corpus(write("a.conllu", FILES["a.conllu"]))
    embedlab.train(corpus, embedlab.Ppmi(dim=2)).save(tmp_path / "a.embedlab")
    vectors = embedlab.load(tmp_path / "a.embedlab")
    for typed, token in [("HỌC SINH", "học_sinh"), ("E-Mail", "e-mail"), ("T恤", "t恤")]:
        assert corpus.count_of(typed) == 1 and vectors.words[vectors.row(typed)] == token


@pytest.mark.parametrize("icu", [True, False])
@pytest.mark.parametrize(
    "text",
    [
        "北京大学生 喜欢 吃 苹果汁 。",
        "中华人民共和国 北京大学 学生 喜欢 机器学习",
        "我 是 研究生院，他 不是",
        "ฉัน กินข้าว ที่ โรงเรียน",
    ],
)
def test_spaces_between_words_are_trusted(write, monkeypatch, text, icu):
    if not icu:
        for module in (tokenizer, builder):
            monkeypatch.setattr(module, "has_icu", lambda: False)
    corpus = read_corpus(write("a.txt", text))
    assert corpus.tokens(0, 9) == text.replace("，", " ").rstrip("。").split()
    assert not corpus.notices


def test_spaces_for_pauses_are_not(read):
    pytest.importorskip("icu4py")
    assert read("a.txt", "我喜欢吃苹果 你喜欢吃什么 好") == ["我 喜欢 吃 苹果 你 喜欢 吃 什么 好"]


def test_a_short_row_is_read_like_those_above_it():
    corpus = read_corpus(["我 喜欢 吃 苹果 和 香蕉", "他 在 学校 看 书", "北京大学生"])
    assert corpus.words[-1] == "北京大学生"


def test_a_stray_mark_joins_nothing():
    assert corpus_from_text(f"a{START_MARK}b c\nd{END_MARK}e").tokens(0, 9) == [*"abcde"]


@given(some.text(f"ab '\n-我\u00ad{START_MARK}{END_MARK}"), some.sampled_from(["en", "mt"]))
def test_the_scanner_agrees_with_the_patterns(text, language):
    corpus = corpus_from_text(f"x {text}", language=language)
    assert corpus.tokens(0, 999) == corpus.tokenizer.tokens(f"x {text}")
