import chardet
import pytest

from embedlab.corpus.io.decoding import _obvious_encoding, decode
from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError


@pytest.mark.parametrize(("stray", "told"), [(b"\xff", "1 byte "), (b"\xe2\x80 \xe9", "3 bytes ")])
def test_stray_bytes_are_replaced_and_counted(tmp_path, stray, told):
    (tmp_path / "a.txt").write_bytes("ħobż \ufffd\n".encode() + stray + " ħobż".encode())
    corpus = read_corpus(tmp_path / "a.txt", encoding="utf-8")
    assert corpus.tokens(0, 9) == ["ħobż", "ħobż"]
    (notice,) = corpus.notices
    assert f"a.txt has {told}" in notice and "line 2" in notice


@pytest.mark.parametrize(
    ("data", "encoding", "notices"),
    [
        ("хлеб и вода".encode("cp1251"), "utf-8", []),
        ("cut short".encode("utf-16")[:-1], "utf-16", []),
        (b"nobody would hear of \xff", "utf-8", None),
    ],
)
def test_what_is_more_than_stray_or_would_go_untold_is_refused(data, encoding, notices):
    with pytest.raises(InputError, match=f"a.txt is not valid {encoding}"):
        decode(data, "a.txt", encoding, notices)


@pytest.mark.parametrize(
    "text",
    [
        "plain words\r\n",
        "il-ħobż u l-ilma",
        "café",
        "хлеб и вода",
        "日本語のテキストです",
        "面包和水",
        '<meta charset="windows-1252">café',
        "%PDF-1.4 words",
    ],
)
def test_an_obvious_encoding_is_the_one_that_chardet_finds(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16-le", "utf-7", "cp1252", "iso2022_jp", "hz"):
        data = text.encode(encoding, "replace")
        assert _obvious_encoding(data) in (None, chardet.detect(data)["encoding"])


def test_ordinary_text_has_an_obvious_encoding():
    assert [_obvious_encoding(text.encode()) for text in ("bread", "ħobż")] == ["ascii", "utf-8"]
