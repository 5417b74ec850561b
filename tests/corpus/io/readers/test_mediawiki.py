from xml.sax.saxutils import escape

import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedlab.corpus.io.readers.wiki import mediawiki
from embedlab.corpus.io.readers.wiki.wikitext import plain_text
from embedlab.corpus.read import read_corpus
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.resources import gensim_data


def dump(*pages):
    names = '<namespace key="0"/><namespace key="1">Diskussjoni</namespace>'
    body = "".join(
        f"<page><title>{title}</title>{extra}<revision><comment>edit</comment>"
        f"<text>{escape(text)}</text></revision></page>"
        for title, extra, text in pages
    )
    return f'<mediawiki xml:lang="mt"><siteinfo>{names}</siteinfo>{body}</mediawiki>'


def test_only_articles_are_read(write):
    text = dump(
        ("Malta", "<ns>0</ns>", "[[Malta|gżira]] u html5 {{x|{{y}}}}<ref>z</ref>"),
        ("Moved", '<ns>0</ns><redirect title="Malta"/>', "#RINDIRIZZA [[Malta]]"),
        ("Diskussjoni:Malta", "<ns>1</ns>", "talk"),
        ("Old redirect", "", "#REDIRECT [[Malta]]"),
        ("Diskussjoni:Old", "", "talk"),
    )
    corpus = read_corpus(write("mtwiki", text))
    assert (corpus.words, corpus.titles) == (("gżira", "u", "html5"), ("Malta",))
    assert corpus.tokenizer.language == "mt"
    assert read_corpus(write("mtwiki", text), language="en").tokenizer.language == "en"


@pytest.mark.parametrize(
    ("wikitext", "tokens"),
    [
        ("a [[File:X.png|thumb|A [[cat]] [http://x.org y]]] b", "a b"),
        ("a [[Εικόνα:X.JPG|μικρο|λεζάντα]] [[Κατηγορία:Y|key]] [[de:Z]] b", "a b"),
        ("[[cat]]s [[Dune: Part Two]] [[wikt:dog|dogs]]", "cats dune part two dogs"),
        ('a\n{| class="x"\n|-\n| {{y\n|}} ||\n{|\n| z\n|}\n| w\n|}\nb', "a b"),
        ("a\n{{start}}\n|- style=x\n| cell\n|}\nb", "a b"),
        ("a {{x\n|y=1\n|}}b {{{1|}}} c", "a b c"),
        ("a<ref name=x/> b<REF>c</ref><!-- {{ --> <math>x}}</math>d", "a b d"),
        ("a {{never closed <ref> b", "a never closed b"),
        (
            "== Head ==\n* '''bold'''ly&nbsp;a<br/>b <span id=x>c</span> __TOC__",
            "head boldly a b c",
        ),
        ("[https://x.org/a label] https://y.org/b ISBN 0-306-40615-2", "label"),
    ],
)
def test_wikitext(wikitext, tokens):
    assert Tokenizer().tokens(plain_text(wikitext, {"κατηγορία"})) == tokens.split()


FLAT = ["cat", "ħobż", "[[dog]]", "[[a|b c]]", "''it''", "&eacute;", "[http://x.org y]", "<!--z-->"]
WRAPS = ["{{{{t|k={} }}}}", "<small>{}</small>", "{} and"]


@given(
    st.recursive(
        st.sampled_from(FLAT),
        lambda inner: st.builds(
            str.format, st.sampled_from(WRAPS), st.lists(inner, max_size=4).map(" ".join)
        ),
    )
)
def test_wikitext_agrees_with_a_full_parser(wikitext):
    expected = mwparserfromhell.parse(wikitext).strip_code()
    assert Tokenizer().tokens(plain_text(wikitext)) == Tokenizer().tokens(expected)


def test_a_real_dump_in_utf_16():
    corpus = read_corpus(gensim_data("bgwiki-latest-pages-articles-shortened.xml.bz2"))
    assert corpus.tokenizer.language == "bg" and "календар" in corpus.words[:20]
    assert not {"ref", "nbsp", "thumb", "px", "jpg", "http", "категория"} & set(corpus.words)


def test_refused_xml(read, monkeypatch):
    entities = '<!DOCTYPE mediawiki [<!ENTITY a "b">]><mediawiki>&a;</mediawiki>'
    for text in (entities, f"<!--{' ' * 5000}-->{entities}"):
        with pytest.raises(InputError, match="XML entities"):
            read("a.xml", text)
    with pytest.raises(InputError, match="not a MediaWiki dump"):
        read("a.xml", "<catalogue>text</catalogue>")
    monkeypatch.setattr(mediawiki, "LARGEST_PAGE", 10_000)
    with pytest.raises(InputError, match="a page of over"):
        read("a.xml", dump(("Long", "", "word " * 5000)))


@pytest.mark.parametrize(
    ("wikitext", "shown"),
    [
        ("-{zh-cn:甲;zh-tw:乙}-", "甲"),
        ("-{A|zh-hans: [[甲]]; zh-hant:乙;}-丙", "甲丙"),
        ("-{H|zh-cn:甲;zh-tw:乙}-丙-{T|zh:丁}-", "丙"),
        ("[[乙|-{甲=>zh-tw:乙}-]]-{}-丙", "甲丙"),
        ("-{sr-ec:реч; sr-el:reč}- -{Note: Linux}-", "реч Note: Linux"),
    ],
)
def test_one_variant_of_a_conversion(wikitext, shown):
    assert plain_text(wikitext) == shown
