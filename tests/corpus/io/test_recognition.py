import json
import tarfile

import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as some

import embedlab
from benchmarks.readers import WRITERS
from embedlab.cli import main
from embedlab.corpus.io.formats import FORMATS
from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError
from embedlab.tabular.writers import as_csv
from embedlab.web.page import page

SEA = {"id": "7", "url": "https://x.org/?curid=7", "title": 'The "Sea"'}
SKY = {"id": "8", "url": "https://x.org/?curid=8", "title": "A rather long name for the sky"}
ARTICLES = [(SEA, 'Salt &lt;a href="Water"&gt;water&lt;/a&gt;.'), (SKY, "Air."), (SKY, "")]


@pytest.mark.parametrize("as_json", [False, True])
def test_wikiextractor(write, as_json):
    tagged = '<doc id="{id}" url="{url}" title="{title}">\n{title}\n\n{text}\n</doc>\n'
    records = [about | {"text": text} for about, text in ARTICLES]
    text = "".join(f"{json.dumps(r)}\n" if as_json else tagged.format(**r) for r in records)
    corpus = read_corpus(write("wiki_00", text))
    assert corpus.tokens(0, 9) == ["salt", "water", "air"]
    assert corpus.titles == (SEA["title"], SKY["title"])
    assert corpus.where(id="8").words == ("air",)
    with pytest.raises(InputError, match="cut short"):
        read_corpus(write("wiki_00", text[:-4]))


def test_a_leipzig_download(write, read):
    lines = '1\t"First sentence.\n2\tSecond one."\n'
    assert read("a.txt", lines) == ["first sentence", "second one"]
    write("mlt/mlt_news-words.txt", "1\tfirst\t12\n2\tone\t7\n")
    write("mlt/mlt_news-inv_so.txt", "1\t1\n1\t2\n")
    write("mlt/mlt_news-sources.txt", "1\thttp://a.mt/b\t2020-01-01\n2\thttp://a.mt\t2020-01-02\n")
    write("mlt/mlt_news-meta.txt", "1\tSENTENCES\t2\n1\tWORD_TYPES\t4\n")
    corpus = read_corpus(write("mlt/mlt_news-sentences.txt", lines).parent)
    assert (len(corpus), len(corpus.titles), len(corpus.report.skipped)) == (4, 2, 4)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", "<book><p>Some text</p></book>", "XML, but not"),
        ("a.tmx", '<?xml version="1.0"?>\n<tmx>\n<seg>Some text</seg>\n</tmx>', "TMX"),
        ("a.xml", '<!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><seg>Some text</seg></tmx>', "TMX"),
        ("a.xlf", '<xliff version="1.2"><source>Some text</source></xliff>', "XLIFF"),
        ("a.flextext", '<document version="2">\n<interlinear-text>Some text', "FLEx"),
        ("a.lift", '<lift version="0.13"><entry>Some text</entry></lift>', "FLEx"),
        ("a.usx", '<usx version="3.0"><para>Some text</para></usx>', "USX"),
        ("a.xml", "<osis><verse>Some text</verse></osis>", "OSIS"),
        ("a.usfm", "\\c 1\n\\v 1 In the beginning\\f + \\ft a note\\f*", "USFM"),
        ("a.txt", "\\v 1 In the beginning\n\\v 2 And the earth", "USFM"),
        ("a.SFM", "\\id GEN\n\\h Genesis\n\\c 1\n\\p\n\\v 1 In the beginning", "USFM"),
        ("a.sfm", "\\id FRT A Bible\n\\toc1 Preface\n\\ip Some text", "USFM"),
        ("a.txt", "<corpus>\n<w>Some</w>\n<w>text</w>\n</corpus>", "XML, but not"),
        ("a.TextGrid", 'File type = "ooTextFile"\nObject class = "TextGrid"', "Praat"),
        ("a.cha", "@UTF8\n@Begin\n*CHI:\tmore cookie .", "CHAT"),
        ("a.txt", "2 5\ncat 0.1 0.2 0.3 0.4 0.5\ndog 1 0 -0.5 2e-05 1\n", "vectors"),
    ],
)
def test_a_format_that_is_not_known_is_not_read_as_prose(read, name, content, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(name, content)
    assert "--format" not in str(caught.value)  # Any other reader would garble it.
    assert read(name, content, format="text")


@pytest.mark.parametrize(
    "text",
    [
        "<unk> sat down\n<unk> got up",
        "\tAn indented line.\n\tAnother one.\n",
        "1. Boil water\n2. Add salt\n",
        "Well, it rained\nNo, it did not\n",
        "Come here\nGo there\n\nSit down\nStand up\n",
        "12:30 We left\n13:00 We came back\n",
        "A title\twith a tab\nThen prose.\nAnd more of it.\nAnd the end.\n",
    ],
)
def test_prose_stays_prose(write, text):
    assert read_corpus(write("a.txt", text)).report.files[0].format == "text"


def test_a_format_can_be_chosen(write, read):
    assert read("a.xml", "<TEI><p>Some text</p></TEI>", format="HTML") == ["some text"]
    assert read("a.dat", WRITERS["docx"](["Some text"]), format="docx") == ["some text"]
    path = write("a.txt", "id;said\n1;It was warm\n")
    result = CliRunner().invoke(main, ["stats", str(path), "--format", "csv", "--json"])
    assert json.loads(result.stdout)["tokens"] == 3
    with pytest.raises(InputError, match=r"“tmx” is not a format.*subtitles"):
        read_corpus(path, format="tmx")


@pytest.mark.parametrize("suffix", ["txt", "md", "docx", "srt", "xml"])
@pytest.mark.parametrize("option", [{"column": "text"}, {"header_rows": 1}])
def test_an_option_that_cannot_apply_is_refused(write, suffix, option):
    path = write(f"a.{suffix}", WRITERS[suffix](["It was warm.", "We went out."]))
    table = write("b.csv", "id,text\n1,It rained\n")
    assert len(read_corpus(table, path, **option)) == 8
    with pytest.raises(InputError, match=rf"a\.{suffix} is read as .* has no (column|header)"):
        read_corpus(path, **option)


def test_other_options_that_cannot_apply(write):
    path = write("a.docx", WRITERS["docx"](["It was warm."]))
    assert "latin1 was not used" in read_corpus(path, encoding="latin1").notices[0]
    with pytest.raises(InputError, match="Only a file has a `format`"):
        read_corpus(["It was warm today."], format="csv")
    with pytest.raises(InputError, match="not a number of header rows"):
        read_corpus(path, header_rows=-1)


def test_our_own_output_in_a_folder_is_skipped(write):
    folder = write("texts/a.txt", "the cat sat on the mat and the dog sat on the log " * 3).parent
    corpus = read_corpus(folder)
    vectors = embedlab.train(corpus, embedlab.Ppmi(dim=5))
    for name in ("out.vec", "out.bin", "out.embedlab"):
        vectors.save(folder / name)
    write("texts/counts.csv", as_csv(corpus.to_frame()))
    write("texts/near.csv", as_csv(vectors.neighbours("cat").to_frame()))
    write("texts/cover.csv", as_csv(pd.DataFrame({"Test set": ["A"], "Missing": ["a, b, c, d"]})))
    write("texts/lists.csv", as_csv(pd.DataFrame({"Word": ["cat"], "Near": ["dog, mat, log"]})))
    write("texts/report.html", page("A report", ["<p>Some findings</p>"]))
    again = read_corpus(folder)
    assert again.digest == corpus.digest and len(again.report.skipped) == 8


def test_the_report_shows_what_each_line_gave(write):
    [file] = read_corpus(write("a.srt", WRITERS["srt"](["Good night"]))).report.files
    assert [line.text for line in file.opening] == ["", "", "Good night"]
    assert file.opening[2].source == "<i>Good night</i>"


PIECES = [*'\n\n\n\t\t ,;"#<>\\{}[]:_-1', "\r", "\0", "word", "ħ", "<s>", "</s>", '<doc id="1">']
PIECES += ["</doc>", "\\tx ", "\\ref ", "\\id ", "00:01.000 --> 00:02.000", "WEBVTT", "<v A>"]
PIECES += ["-DOCSTART-", "# global.columns = ", "FORM", "ID ", '"text":', "<SAMI>", "<p>", "{1}{2}"]


@pytest.mark.parametrize("name", [None, *(n for n in FORMATS if n not in ("pdf", "docx", "xlsx"))])
@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    content=some.lists(some.sampled_from(PIECES), max_size=30).map("".join) | some.binary(),
    column=some.sampled_from([None, None, "2", "word"]),
)
def test_any_bytes_give_a_corpus_or_a_message(write, name, content, column):
    try:
        corpus = read_corpus(write("a.txt", content), format=name, column=column, encoding="latin1")
    except InputError as error:
        assert "a.txt" in str(error)
    else:
        assert corpus.context(len(corpus) - 1).word


@pytest.mark.parametrize("suffix", ["tar.gz", "tgz", "tar"])
def test_a_leipzig_download_as_it_comes(write, tmp_path, suffix):
    files = {
        "words.txt": "1\t!\t3\n101\tfirst\t12\n102\tNew York City\t7\n",
        "sentences.txt": "1\tFirst sentence.\n2\tSecond one.\n",
        "sources.txt": "1\thttp://a.mt/b\t2020-01-01\n",
        "meta.txt": "1\tbuild date\t2021-05-04\n1\tSENTENCES\t2\n",
        "co_s.txt": "101\t102\t3\t4.56\n101\t103\t2\t7.5\n",
        "import.sql": "CREATE TABLE words",
    }
    path = tmp_path / f"mlt.{suffix}"
    with tarfile.open(path, "w" if suffix == "tar" else "w:gz") as archive:
        for name, content in files.items():
            archive.add(write(name, content), f"./mlt_news/mlt_news-{name}")
    corpus = read_corpus(path)
    assert corpus.tokens(0, 9) == ["first", "sentence", "second", "one"]
    assert corpus.titles[0] == f"mlt.{suffix}/mlt_news/mlt_news-sentences.txt, line 1"
    with pytest.raises(InputError, match="cut short"):
        read_corpus(write(path.name, path.read_bytes()[:100]))
