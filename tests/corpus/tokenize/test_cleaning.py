import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as some

import embedlab
from benchmarks.readers import WRITERS
from embedlab.cli import main
from embedlab.corpus.read import read_corpus
from embedlab.corpus.tokenize import cleaning
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError

START = "*** START OF THE PROJECT GUTENBERG EBOOK A TALE ***"
END = "*** END OF THE PROJECT GUTENBERG EBOOK A TALE ***"
DIRTY = f"Licence\n{START}\nThe Re¬\ngierung is at https://t.co/Ab3x, 𝐛𝐨𝐥𝐝\n{END}\nDonate"


def counts(corpus):
    return {each.name: each.count for each in corpus.report.cleaned}


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("conſtitution 𝐛𝐨𝐥𝐝 𝑇ℎ𝑒 ℝ l'hiſtoire", "constitution bold the ℝ l'histoire"),
        ("Re¬\ngierung Re⸗\ngierung Re¬ gierung RE⸗ \n GIERUNG", "regierung " * 4),
        ("Nord⸗\nAmerika, Haus⸗ und Hof", "nord amerika haus und hof"),
        ("consti-\ntution, Constitution's", "constitution constitution's"),
        ("conſti-\ntution 'constitution'", "constitution constitution"),
        ("well-\nknown and 1990-\n1991 or -\nnot", "well known and 1990 1991 or not"),
        ("in-\n\nto into", "in to into"),
        ("see https://t.co/Ab3x or ann@example.org", "see or"),
        ("(HTTP://a.org/Köln?q=b@c.de), mailto:a.b@c.co.uk. So www.a.org/b is", "so is"),
        ("at https://www.a.org—or “ftp://a.b”then", "at or then"),
        ("@ann and me@home, awww.so cute", "ann and me home awww so cute"),
        (f"Licence\n{START}\nOnce\n{END}\nDonate", "once"),
        (f"Licence\n{START}\nOne\n{END}\nDonate\nLicence\n{START}\nTwo\n{END}", "one two"),
        ("***START OF THIS PROJECT GUTENBERG EBOOK A\nLONG TALE***\nOnce * * * more", "once more"),
        (f"Licence\n{START}\nOnce".replace(" ", "\u00a0"), "once"),
        (f"Once\n{END}\nDonate", "once"),
        ("JOHN: [sic] ((so))", "john sic so"),  # Only in speech are these notes.
    ],
)
def test_prose(read, text, tokens, line_break):
    assert read("a.txt", text.replace("\n", line_break)) == [tokens.strip()]


@pytest.mark.parametrize("suffix", ["srt", "vtt", "ass", "ttml", "eaf", "tbt"])
def test_speech(write, suffix):
    said = ["[door slams]", "JOHN: At home. ((laughs))", "- DR. ROE (V.O.): Note: at 7:30"]
    corpus = read_corpus(write(f"a.{suffix}", WRITERS[suffix](said)))
    assert corpus.tokens(0, 99) == ["at", "home", "note", "at", "7", "30"]
    assert counts(corpus) == {cleaning.SOUNDS: 2, cleaning.SPEAKERS: 2}


def test_a_speaker_on_the_second_line_of_a_cue(read):
    assert read("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nwell\nMARY: Yes") == ["well yes"]


def test_parentheses_are_sounds_in_captions_but_doubtful_words_in_a_transcript(read):
    said = ["(sighs) I came (at last) (APPLAUSE)"]
    assert read("a.srt", WRITERS["srt"](said)) == ["i came at last"]
    assert read("a.eaf", WRITERS["eaf"](said)) == ["sighs i came at last applause"]


@pytest.mark.parametrize("suffix", [name for name in WRITERS if name != "xml"])
def test_every_format_is_cleaned(read, suffix):
    assert read(f"a.{suffix}", WRITERS[suffix](["See https://t.co/Ab3x or ann@a.org now"])) == [
        "see or now"
    ]


def test_the_report_counts_and_quotes(write):
    corpus = read_corpus(write("a.txt", DIRTY))
    assert corpus.text(0, 9) == "The Regierung is at […], 𝐛𝐨𝐥𝐝"
    assert counts(corpus) == {
        cleaning.GUTENBERG: 2,
        cleaning.BROKEN_WORDS: 1,
        cleaning.ADDRESSES: 1,
    }
    [example] = corpus.report.cleaned[-1].examples
    assert (example.removed, example.title) == ("https://t.co/Ab3x", "a.txt")
    assert example.before.endswith("is at ")
    assert "addresses (1)" in corpus.notices[0] and "--no-clean" in corpus.notices[0]


def test_the_preview_shows_the_cleaned_text(write):
    corpus = read_corpus(write("a.srt", WRITERS["srt"](["JOHN: At home"])))
    assert corpus.tokenizer.tokens(corpus.report.files[0].opening[2].text) == ["at", "home"]
    assert counts(corpus) == {cleaning.SPEAKERS: 1}


@pytest.mark.parametrize(
    "options", [{"clean": False}, {"tokenizer": "enwik"}, {"tokenizer": "whitespace"}]
)
def test_without_cleaning_the_tokenizer_sees_all(write, options):
    corpus = read_corpus(write("a.txt", DIRTY), **options)
    plain = Tokenizer(options.get("tokenizer", "words"), ordinary_letters=False)
    assert corpus.tokens(0, 99) == plain.tokens(DIRTY) and not corpus.report.cleaned


def test_the_command(write):
    def stats(*flags):
        arguments = ["stats", str(write("a.txt", "see ann@a.org")), "--json", *flags]
        found = json.loads(CliRunner().invoke(main, arguments).stdout)
        return found["tokens"], found["cleaned"]

    assert stats() == (1, {cleaning.ADDRESSES: 1})
    assert stats("--no-clean") == (4, {})


def test_lines_that_are_documents_are_not_joined(read):
    assert read("a.txt", "into in-\nto", documents="line") == ["into in", "to"]


def test_if_nothing_is_left_the_message_names_cleaning(read):
    with pytest.raises(InputError, match="--no-clean"):
        read("a.eaf", WRITERS["eaf"](["[kif int]"]))


@pytest.mark.parametrize(("clean", "found"), [(True, "most"), (False, "moſt")])
def test_saved_vectors_keep_their_rules(tmp_path, clean, found):
    corpus = read_corpus(["the most and the moſt of all the cats"], clean=clean)
    embedlab.train(corpus, embedlab.Ppmi(dim=2)).save(tmp_path / "a.embedlab")
    vectors = embedlab.load(tmp_path / "a.embedlab")
    assert vectors.words[vectors.row("Moſt")] == found


PIECES = [*"ab A-¬⸗\n.@/:[]()*\u00ad", "http://", "www.", "a.bc", START, END]


@given(
    some.lists(some.sampled_from(PIECES), max_size=40).map("".join),
    some.sampled_from(["prose", "typeset", "captions"]),
)
def test_edits_are_in_order_and_do_not_overlap(text, kind):
    for rule in cleaning.rules_for(kind, "words", lines_apart=False):
        places = [place for edit in rule.find(text) for place in (edit.start, edit.end)]
        assert [0, *places, len(text)] == sorted([0, *places, len(text)])
