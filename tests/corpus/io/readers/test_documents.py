import io

import docx
import pypdf
import pytest

from benchmarks.readers import as_pdf
from embedlab.corpus.io.readers.documents import office
from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError


def test_html(read):
    page = (
        "<html><head><title>Tab</title><style>p {}</style></head><body><nav><a>Menu</a></nav>"
        "<h1>Caf&eacute;</h1><p>un<b>broken</b>\nword<br>next<!-- note --><script>x()</script>"
        "<table><tr><td>one<td>two</table><p hidden>no</p>" + "<div>" * 500 + "deep"
    )
    expected = ["café", "unbroken word next", "one two", "deep"]
    assert read("a.html", page, documents="paragraph") == expected
    assert read("saved.txt", page.encode("utf-16"), documents="paragraph") == expected


def test_markdown(read):
    text = (
        "---\nlayout: post\n---\n# Title\n\nA [link](http://x.org/y) and _more_ ![alt](p.png)\n\n"
        "```python\nimport os\n```\n\n| a | b |\n|---|---|\n| c | d |\n"
    )
    assert read("a.md", text) == ["title a link and more a b c d"]


def test_docx_keeps_tables_in_their_place(read):
    document, out = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("un")
    paragraph.add_run("broken\tword").bold = True
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("one", "two"), strict=True):
        cell.text = text
    document.add_paragraph("end")
    document.save(out)
    expected = ["unbroken word", "one", "two", "end"]
    assert read("a.docx", out.getvalue(), documents="paragraph") == expected


def test_office_limits(read, zipped, monkeypatch):
    with pytest.raises(InputError, match="XML entities"):
        read("a.docx", zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}))
    monkeypatch.setattr(office, "LARGEST_OFFICE_XML", 1000)
    with pytest.raises(InputError, match="limit for xlsx"):
        read("a.xlsx", zipped({"xl/sheet.xml": " " * 2000}))


def test_pdf_joins_broken_words(read):
    lines = ["An exam-", "ple of a well-", "known word, well."]
    assert read("a.pdf", as_pdf(lines)) == ["an example of a well known word well"]


def test_a_scanned_pdf(read):
    with pytest.raises(InputError, match=r"a\.pdf.*scanned.*OCR"):
        read("a.pdf", as_pdf([""]))


def test_conllu(read):
    def word(number, form):
        return f"{number}\t{form}\tlemma" + "\t_" * 7

    first = [word("1-2", "Del"), word(1, "de"), word(2, "el"), word(3, "mar"), word("3.1", "x")]
    lines = ["# newdoc id = a", "# text = no", *first, "", word(1, "Sí"), "", "# newdoc"]
    text = "\n".join([*lines, word(1, "Fin")])
    assert read("a.conllu", text) == ["del mar sí", "fin"]
    assert read("a.txt", text, documents="line") == ["del mar", "sí", "fin"]
    with pytest.raises(InputError, match="Line 13"):
        read("a.conllu", text + "\n2\tcut")


@pytest.mark.parametrize(
    "namespace",
    [
        "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
        "http://purl.oclc.org/ooxml/wordprocessingml/main",
    ],
)
def test_docx_without_its_furigana_and_also_if_strict(read, zipped, namespace):
    ruby = "<ruby><rt><r><t>yomi</t></r></rt><rubyBase><r><t>base</t></r></rubyBase></ruby>"
    link = '<Relationship Type="http://x/relationships/officeDocument" Target="/word/main.xml"/>'
    parts = {
        "_rels/.rels": f"<Relationships>{link}</Relationships>",
        "word/main.xml": f'<document xmlns="{namespace}"><body><p>{ruby}</p></body></document>',
    }
    assert read("a.docx", zipped(parts)) == ["base"]


def test_an_encrypted_pdf(read):
    def encrypted(password):
        writer, out = pypdf.PdfWriter(io.BytesIO(as_pdf(["Open to all."]))), io.BytesIO()
        writer.encrypt(password, "owner", algorithm="AES-128")
        writer.write(out)
        return out.getvalue()

    assert read("a.pdf", encrypted("")) == ["open to all"]
    with pytest.raises(InputError, match="locked with a password"):
        read("a.pdf", encrypted("secret"))


@pytest.mark.parametrize(
    ("line", "garbled"),
    [
        ("7KH TXLFN EURZQ IR[ MXPSV RYHU WKH GRJ", True),
        ("(cid:12)(cid:7) (cid:9)(cid:31) word", True),
        ("\x01\x02\x03 \x04\x05\x06\x02 \x07\x01 a", True),
        ("The PDF of 12 May 2020, p. 3 ... x=y (see HTML).", False),
    ],
)
def test_a_garbled_text_layer(write, line, garbled):
    notices = read_corpus(write("a.pdf", as_pdf([line]))).notices
    assert ["garbled" in notice for notice in notices] == [True] * garbled


def test_hidden_text_in_a_docx(write):
    document = docx.Document()
    document.styles.add_style("Secret", docx.enum.style.WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.add_paragraph("one ").add_run("answer").font.hidden = True
    document.add_paragraph("key ", "Secret").add_run("two").font.hidden = False
    document.save(path := write("a.docx", b""))
    corpus = read_corpus(path)
    assert corpus.words == ("one", "two") and corpus.report.cleaned[0].count == 2
    assert len(read_corpus(path, clean=False)) == 4
