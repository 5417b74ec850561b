import pytest

from embedlab.corpus.io.decoding import decode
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
