import bz2
import gzip
import lzma
import os
import pickle
import random
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from benchmarks.readers import WRITERS, as_dump
from embedlab.corpus import catalogue, limits
from embedlab.corpus.read import corpus_from_text, read_corpus
from embedlab.corpus.source import Source
from embedlab.errors import InputError
from embedlab.storage.downloads import Download

PROSE = "The café’s crème brûlée was “délicieux”, said the naïve señor — twice. " * 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_encodings(write, encoding):
    corpus = read_corpus(write("a.txt", "ħobż ħobż".encode(encoding)))
    assert (corpus.words, corpus.frequencies.tolist(), corpus.notices) == (("ħobż",), [2], ())


def test_windows_1252_is_read_with_a_notice(write):
    corpus = read_corpus(write("a.txt", PROSE.encode("cp1252")))
    assert corpus.words == corpus_from_text(PROSE).words
    assert "1252" in corpus.notices[0] and "--encoding" in corpus.notices[0]


def test_colour_codes_are_not_text(read):
    assert read("a.txt", f"\x1b[1;32m{PROSE * 2}\x1b[0m") == read("b.txt", PROSE * 2)


def test_a_chosen_encoding(read):
    data = "ħobż".encode("iso8859-3")
    assert read("a.txt", data, encoding="latin3") == ["ħobż"]
    for encoding, cause in (("utf-8", "a.txt is not valid"), ("nope", "not a text encoding")):
        with pytest.raises(InputError, match=cause):
            read("a.txt", data, encoding=encoding)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_borders(read, newline):
    text = "a b\nc\n \nd\n".replace("\n", newline)
    assert read("a.txt", text) == ["a b c d"]
    assert read("a.txt", text, documents="paragraph") == ["a b c", "d"]
    assert read("a.txt", text, documents="line") == ["a b", "c", "d"]
    assert read("a.csv", "id,text\n1,a\n2,b\n", documents="file") == ["a b"]


@pytest.mark.parametrize(
    ("text", "border"),
    [
        ("The cat sat down.\nWhy not?\nIt rained all day in the hills.\n" * 3, "line"),
        ("the cat sat down\nwhy did it not\nit rained all day in the green hills\n" * 3, "line"),
        ("prose that is wrapped at about\nthe same margin on every line\n" * 5, None),
        ("one\ntoken\na\nline\n" * 5, None),
    ],
)
def test_suggested_border(write, text, border):
    assert read_corpus(write("a.txt", text)).report.suggested_border == border


def test_folders_and_zips_list_what_they_skip(write, zipped, picture):
    members = {
        "10.txt": "ten",
        "2.txt": "two",
        "sub/c.md.gz": gzip.compress(b"# three"),
        ".DS_Store": b"\0\0\0\1Bud1",
        "__MACOSX/._2.txt": "junk",
        "photo.png": picture,
        "photo.txt": picture,
        "empty.txt": "",
    }
    paths = [write(f"texts/{name}", content) for name, content in members.items()]
    for source in (paths[0].parent, write("texts.zip", zipped(members))):
        corpus = read_corpus(source)
        assert corpus.tokens(0, 9) == ["two", "ten", "three"]
        assert [file.documents for file in corpus.report.files] == [1, 1, 1]
        assert len(corpus.report.skipped) == 5 and "photo.png" in corpus.notices[0]


def test_links_are_not_followed(write, tmp_path):
    folder = write("texts/a.txt", "inside").parent
    (folder / "file.txt").symlink_to(write("other/b.txt", "outside"))
    (folder / "folder").symlink_to(tmp_path / "other")
    corpus = read_corpus(folder)
    assert corpus.words == ("inside",)
    assert ["leads out" in file.reason for file in corpus.report.skipped] == [True, True]


def test_files_without_text(write, picture, tmp_path):
    for path, cause in [
        (write("empty.txt", ""), "empty.txt.* is empty"),
        (write("dots.txt", "... !"), "dots.txt.* no words"),
        (write("photo.txt", picture), "photo.txt.* picture"),
        (write("old.doc", "text"), "Save it as docx"),
        (write("only/photo.png", picture).parent, "no text in only"),
        (tmp_path / "missing.txt", "no file or folder"),
    ]:
        with pytest.raises(InputError, match=cause) as caught:
            read_corpus(path)
        assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize("suffix", ["txt.gz", "txt.bz2", "txt.xz", "zip", "xml", "docx", "xlsx"])
def test_files_that_end_early(read, suffix):
    data = WRITERS[suffix]([f"passage number {n}" for n in range(99)])
    with pytest.raises(InputError, match=rf"a\.{suffix} .*cut short"):
        read(f"a.{suffix}", data[: len(data) * 2 // 3])


def test_archives_inside_archives(read, zipped):
    inner = zipped({"a.txt": "text"})
    for name, data in [
        ("a.zip", zipped({"b.txt": "text", "inner.zip": inner})),
        ("a.zip.gz", gzip.compress(inner)),
        ("a.gz", gzip.compress(lzma.compress(b"text"))),
    ]:
        with pytest.raises(InputError, match="inside an archive"):
            read(name, data)


def test_too_much_text(write, zipped, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_TEXT", 10_000)
    text = b"word " * 1500
    write("folder/a.txt", text)
    for path in [
        write("a.txt", text * 2),
        write("a.txt.bz2", bz2.compress(text * 2)),
        write("a.zip", zipped({"a.txt": text, "b.txt": text})),
        write("folder/b.txt", text).parent,
    ]:
        with pytest.raises(InputError, match="limit"):
            read_corpus(path)


def test_a_bomb_is_refused_before_it_is_unpacked(read):
    with pytest.raises(InputError, match="limit of 4 GB"):
        read("a.txt.gz", gzip.compress(b"a " * 5_000_000) * 600)


def test_a_file_that_cannot_fit_in_memory(read, monkeypatch):
    monkeypatch.setattr("embedlab.corpus.io.input_file.ENOUGH_TO_PROJECT", 10)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=100))
    with pytest.raises(InputError, match=r"a\.txt needs about .* memory"):
        read("a.txt", "word " * 50)


def test_progress_rises_and_can_cancel(write):
    paths, heard = [write("a.txt", "a " * 600_000), write("b.txt", "b " * 600_000)], []
    read_corpus(*paths, progress=lambda stage, done: heard.append(done))
    assert heard == sorted(heard) and len(set(heard)) > 4 and heard[-1] == 1

    def cancel(stage, done):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        read_corpus(paths, progress=cancel)


def test_offline_corpora():
    sample = read_corpus("sample", stop_after=1000)
    assert sample.titles[0] == "Anarchism" and sample.tokens(0, 3) == ["anarchism", "is", "a"]
    assert 600 < len(read_corpus("toy")) < 900


def test_only_the_enwik9_entry_may_end_early(zipped, monkeypatch):
    entry = catalogue.find_entry("enwik9")
    entry = replace(entry, location=Download("unused", "enwik9.zip"))
    monkeypatch.setitem(catalogue.CATALOGUE, "enwik9", entry)
    assert entry.needs_download
    entry.path.parent.mkdir()
    entry.path.write_bytes(zipped({"enwik9": as_dump(["whole page", "cut page"])[:-50]}))
    assert not entry.needs_download
    assert read_corpus("enwik9").words == ("whole", "page")
    with pytest.raises(InputError, match="cut short"):
        read_corpus(entry.path)


def test_wikipedia_entries():
    entry = catalogue.find_entry("wikipedia:TR")
    assert entry.location.url.endswith("/trwiki/latest/trwiki-latest-pages-articles.xml.bz2")
    entry.path.parent.mkdir()
    entry.path.write_bytes(bz2.compress(as_dump(["ILIK"])))
    assert read_corpus("wikipedia:tr").words == ("ılık",)
    with pytest.raises(InputError, match="wikipedia:mt"):
        catalogue.find_entry("wikipedia:../x")


def test_a_source_is_known_by_bytes_names_and_options(write, tmp_path):
    path = write("one/a.txt", "some text")
    source = Source((str(path),))
    digest = source.digest
    assert pickle.loads(pickle.dumps(source)).read().words == ("some", "text")
    shutil.copytree(path.parent, tmp_path / "two")
    assert Source((str(tmp_path / "two"),)).digest == digest
    assert Source((str(write("b.txt", "some text")),)).digest != digest
    assert replace(source, language="mt").digest != digest
    path.write_text("more text")
    os.utime(path, ns=(1, 1))
    assert source.digest != digest


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_back_its_text(read, suffix):
    rng = random.Random(suffix)
    words = ["cat", "Dog,", '"quoted"', "it's", "null", "x1"]
    words += [] if suffix in ("conllu", "conll", "vrt") else ["a;b", "R&D"]  # Theirs stay whole.
    words += [] if suffix == "pdf" else ["ħobż", "किताब", "м’ята"]
    for _ in range(4):
        count = rng.randint(2, 25)
        passages = [" ".join(rng.choices(words, k=rng.randint(4, 9))) + "." for _ in range(count)]
        expected = corpus_from_text(" ".join(passages)).tokens(0, 9999)
        assert " ".join(read(f"a.{suffix.upper()}", WRITERS[suffix](passages))).split() == expected


@pytest.mark.parametrize("suffix", WRITERS)
def test_damaged_files_give_text_or_a_clear_error(write, suffix):
    rng = random.Random(suffix)
    original = WRITERS[suffix](["The first, short passage.", 'A "second" one; it is longer.'])
    for _ in range(int(os.environ.get("EMBEDLAB_FUZZ", "15"))):
        data = bytearray(original)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data))
            noise = rng.choice([rng.randbytes(1), bytes(rng.choices(b'"<>{}[]\n\t,&#|\\', k=2))])
            data[at : at + rng.choice([0, len(noise), len(noise), 9])] = noise
        try:
            corpus = read_corpus(write(f"a.{suffix}", bytes(data)))
        except InputError as error:
            assert f"a.{suffix}" in str(error)
        else:
            assert corpus.context(len(corpus) - 1).word


def test_letters_of_any_length_in_utf8_are_found_late_in_a_text(monkeypatch):
    monkeypatch.setattr("embedlab.corpus.builder.CHUNK", 4)
    words = ["plain", "ħobż", "ሰላም", "𐌰𐌱", "plain"]
    assert read_corpus([f"{word} and so on." for word in words]).tokens(0, 20)[::4] == words
