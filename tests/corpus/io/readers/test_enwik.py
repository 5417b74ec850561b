import time

import pytest

from embedlab.corpus.io.readers.wiki.enwik import enwik_text
from embedlab.corpus.read import read_corpus
from embedlab.corpus.tokenize.tokenizer import Tokenizer


def test_the_sample_has_as_many_tokens_as_the_papers_script_gives():
    assert len(read_corpus("sample", tokenizer="enwik")) == 512_934


@pytest.mark.parametrize(
    ("wikitext", "tokens"),
    [
        ("[[Malta|The island]]s in 42", "the islands in four two"),
        ("[[Image:A.png|thumb|20px|A cat]] [[Category:Pets|key]] [[de:Katze]]", "a cat pets"),
        ("[http://a.b/c label] [https://a.b label]", "label https a b label"),
        ("a<ref name=x>b</ref> <ref>c <i>d</i></ref>", "a c d"),
        ("a {{b|{{c}}|d}} {|\n| e\n|} f", "a d f"),
        ('a&nbsp;b R&D is "new"', "a b r new"),
        ("#REDIRECT [[Malta]]", ""),
    ],
)
def test_the_rules_and_what_they_leave(wikitext, tokens):
    assert Tokenizer("enwik").tokens(enwik_text(wikitext)) == tokens.split()


def test_pages_that_are_no_articles_are_read_too(read):
    page = "<page><title>Talk:Sea</title><ns>1</ns><text>Salt</text></page>"
    assert read("a.xml", f"<mediawiki>{page}</mediawiki>", tokenizer="enwik") == ["salt"]


@pytest.mark.parametrize("opening", ["<", "{{", "&", "[[a:", "[[category:"])
def test_marks_that_never_close_take_no_long_time(opening):
    start = time.process_time()
    enwik_text(opening * 100_000)
    assert time.process_time() - start < 5
