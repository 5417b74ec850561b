import pytest

from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError

HEADER = """<teiHeader><fileDesc>
<titleStmt><title>A tale</title><author>Ann Roe</author></titleStmt>
<publicationStmt><date>2020</date></publicationStmt>
<sourceDesc><bibl><date when="1790-01">January 1790</date></bibl></sourceDesc>
</fileDesc></teiHeader>
"""


def tei(text):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{HEADER}<text>{text}</text></TEI>'


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        (
            "ye <choice><orig>olde</orig><reg>old</reg></choice> "
            'sh<lb break="no"/>op<note>x</note>',
            "ye old shop",
        ),
        ('sh-\n  <fw>Page 2</fw><pb break="no"/>\n<lb break="no"/> op<lb/>door', "shop door"),
        ("Re¬<lb/>gierung", "regierung"),
        ("<choice>\n<sic>teh</sic>\n<corr>the</corr>\n</choice>re", "there"),
        ("<app><rdg>a</rdg><lem>b</lem></app> <app><rdg>c</rdg><rdg>d</rdg></app>", "b c"),
        ("<del>a</del><add>b</add><gap><desc>torn</desc></gap>c<!-- d --><?e f?>", "b c"),
        ("<head>A</head><p><hi>W</hi>ord</p><lg><l>b</l><l>c</l></lg>", "a word b c"),
    ],
)
def test_the_running_text(read, text, tokens):
    assert read("a.xml", tei(text)) == [tokens]


def test_the_header_and_the_speakers_give_fields(write):
    play = "<sp><speaker>Ann.</speaker><l>One</l><stage>Exit</stage></sp> <u who='#ben'>Two</u>"
    corpus = read_corpus(
        write("a.tei", f"<teiCorpus>{HEADER}{tei(play)}{tei('Three')}</teiCorpus>")
    )
    assert corpus.where(author="Ann Roe", date="1790-01").tokens(0, 9) == ["one", "two", "three"]
    assert corpus.where(speaker="Ann").words == ("one",)
    assert corpus.where(speaker="ben").words == ("two",)


def test_an_older_file_with_a_dtd_and_a_language(write):
    start = '<?xml version="1.0"?>\n<!DOCTYPE TEI.2 SYSTEM "tei2.dtd">\n'
    text = """<TEI.2><text xml:lang="fr-FR">l'&eacute;t&eacute;&odd;fut</text></TEI.2>"""
    assert read_corpus(write("a.xml", start + text)).tokens(0, 9) == ["l", "été", "fut"]


def test_a_header_alone(read):
    with pytest.raises(InputError, match="no <text>"):
        read("a.xml", f"<TEI>{HEADER}</TEI>")
