import bz2
import gzip
import io
import lzma
import pickle
import random
import zipfile

import numpy as np
import pytest
from gensim.models import KeyedVectors

from embedlab.corpus import limits
from embedlab.errors import InputError
from embedlab.resources import gensim_data
from embedlab.vectors.formats import reader, to_bytes, word2vec_reader
from embedlab.vectors.vectors import Vectors, load

WORDS = ("café", "no\u00a0break", "1990")
MATRIX = [[0.5, -1, 2], [0.25, 0, 1], [3, 4, -0.125]]
GLOVE = "café 0.5 -1 2\nno\u00a0break 0.25 0 1e0\n1990 3 4 -0.125\n"
TEXT = f"3 3\n{GLOVE}"
BINARY = to_bytes(Vectors(WORDS, MATRIX), ".bin")


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "vectors.dat"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return load(path)

    return read


FORMS = {
    "word2vec text": TEXT,
    "word2vec binary": BINARY,
    "binary without line breaks": b"3 3\n" + BINARY[4:].replace(b"\n", b""),
    "GloVe": GLOVE,
    "fastText's trailing spaces": TEXT.replace("\n", " \n"),
    "no last line break": TEXT.rstrip(),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "blank lines": "\n" + TEXT.replace("\n", "\n \n"),
    "tabs": TEXT.replace(" ", "\t"),
    "aligned": TEXT.replace(" ", "   "),
    "decimal commas": GLOVE.replace(".", ","),
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "gzip": gzip.compress(TEXT.encode(), mtime=0),
    "gzipped binary": gzip.compress(BINARY, mtime=0),
    "bzip2": bz2.compress(GLOVE.encode()),
    "xz": lzma.compress(TEXT.encode()),
    "zip": zipped(**{"a.vec": TEXT, "__MACOSX/._a.vec": "x", "README.txt": "x"}),
}


@pytest.mark.parametrize("block", [7, 1 << 22])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_vectors(read, monkeypatch, form, block):
    monkeypatch.setattr(word2vec_reader, "_BLOCK", block)
    vectors = read(FORMS[form])
    assert (vectors.words, vectors.matrix.tolist(), vectors.notices) == (WORDS, MATRIX, ())


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("euclidean_vectors.bin", {"binary": True}),
        ("crime-and-punishment.vec", {}),
        ("lee_fasttext.vec", {}),
    ],
)
def test_other_tools_files_read_as_gensim_reads_them(name, options):
    theirs = KeyedVectors.load_word2vec_format(gensim_data(name), **options)
    ours = load(gensim_data(name))
    assert list(ours.words) == theirs.index_to_key
    np.testing.assert_array_equal(ours.matrix, theirs.vectors)


def test_glove_may_have_spaces_in_a_word(read):
    assert read(". . . 1 2\nthe 3 4\n# 5 6\n").words == (". . .", "the", "#")


def test_a_repeated_word_keeps_its_first_vector(read):
    vectors = read("3 2\na 1 2\nb 3 4\na 5 6\n")
    assert vectors.matrix.tolist() == [[1, 2], [3, 4]]
    assert "repeats words, such as “a”" in vectors.notices[0]


def test_words_in_another_encoding_are_read_with_a_notice(read):
    words = ("café", "déjà", "français", "été", "garçon", "très")
    vectors = read("".join(f"{word} 1 2\n" for word in words).encode("cp1252"))
    assert vectors.words == words
    assert "was read as" in vectors.notices[0]


def test_one_word_cut_in_mid_letter_spoils_no_other(read):
    vectors = read("хлеб 1 2\nвод".encode() + b"\xd0 3 4\n")
    assert vectors.words == ("хлеб", "вод\ufffd")
    assert "not valid UTF-8" in vectors.notices[0]


REFUSED = [
    ("3 2\na 1 2\nb 3 4\n", "says 3 rows, but the file has 2"),
    ("1 2\na 1 2\nb 3 4\n", "says 1 rows, but the file has 2"),
    (b"4" + BINARY[1:], "says 4 rows, but the file has 3"),
    (BINARY[:-6], "says 3 rows.*middle of row 3"),
    ("2 3\na 1 2\nb 3 4\n", "Line 2 .* should have 3 .* has 2"),
    ("a 1 2\nb 3 4\nc 5 6 7\n", "Line 3 .* should have 2 .* has 3"),
    ("a 1 2\nb 3 4\n\nc\n", "Line 4 .* has 0"),
    ("2 2\na 1 2\nb x 4\n", "Line 3 .* “x” in place of a number"),
    ("a 1 2\nb nan 4\n", "“b” holds NaN"),
    ("a 1 2\nb 1e99 4\n", "“b” holds NaN"),
    ("", "is empty"),
    ("0 5\n", "holds no vectors"),
    ("Once upon a time.\n", "not a file of word vectors"),
    ("cat dog 7.5\nsun moon 3\n", "not a file of word vectors"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a file of word vectors"),
    ("0.5\t0.25\n-0.1\t0.3\n", "numbers but no words"),
    ("1 1001\n", "1,001 dimensions"),
    ("a" + " 1" * 1001, "1,001 dimensions"),
    ("999999999999 300\n", "needs about .* GB of memory"),
    ("a" * 200_000, "line too long"),
    (FORMS["gzip"][:-12], "cut short"),
    (FORMS["zip"][:-30], "cut short"),
    (gzip.compress(FORMS["gzip"]), "archive inside an archive"),
    (zipped(a=TEXT, b=TEXT), "holds a, b"),
    (zipped(**{"archive/data.pkl": "x", "version": "3"}), "pickle"),
    *((pickle.dumps({"a": [1]}, protocol), "pickle") for protocol in (0, 2, 5)),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_bad_file_is_named_with_the_cause(read, data, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(data)
    assert "vectors.dat" in str(caught.value)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("model-from-gensim-3.8.0.w2v", "pickle"),
        ("ft_kv_3.6.0.model.gz", "pickle"),
        ("lee_fasttext_new.bin", "fastText's own"),
        ("lee_fasttext.bin", "fastText's own"),
        ("missing.vec", "No such file"),
    ],
)
def test_whole_models_are_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        load(gensim_data(name))


def test_unpacking_stops_at_the_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_TEXT", 1000)
    with pytest.raises(InputError, match="after unpacking"):
        read(gzip.compress(b"\n" * 100_000))


def test_a_tiny_file_that_unpacks_without_end_is_refused_early(read, monkeypatch):
    monkeypatch.setattr(reader, "_ENOUGH_TO_EXTRAPOLATE", 1000)
    with pytest.raises(InputError, match="unpacks to far more"):
        read(bz2.compress(b"\n" * 100_000))


def test_mangled_files_load_or_get_a_clear_error(read):
    rng = random.Random(0)
    files = [data.encode() if isinstance(data, str) else data for data in FORMS.values()]
    refused = 0
    for _ in range(250):
        data = bytearray(rng.choice(files))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 2)] = rng.choice([rng.randbytes(1), b" ", b"\n", b"9"])
        try:
            assert np.isfinite(read(bytes(data)).matrix).all()
        except InputError:
            refused += 1
    assert 0 < refused < 250
