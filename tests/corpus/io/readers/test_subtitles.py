import pytest

from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError

TIMES = "00:00:01,000 --> 00:00:03,000"
WEB_TIMES = "00:01.000 --> 00:03.000"
EVENTS = (
    "[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
)
EVENT = "0,0:00:01.00,0:00:03.00,Default,,0,0,0,,"

FILES = {
    "a.srt": f"1\n{TIMES}\n<i>Good</i> night\n\n2\n{TIMES} X1:10 X2:20\n{{\\an8}}Sleep\nwell\n",
    "tight.srt": f'1\n{TIMES}\n<font color="red">Good</font> night\n2\n{TIMES}\nSleep well',
    "loose.srt": f"1\n\n{TIMES}\n\nGood night\n\n\n2\n\n{TIMES}\n\n\n3\n{TIMES}\nSleep\n\nwell",
    "a.vtt": f"WEBVTT - A film\nKind: captions\n\nSTYLE\n::cue {{ color: red }}\n\nintro\n"
    f"{WEB_TIMES} align:start\n<c.loud>Good</c>&nbsp;night\n\nNOTE check\nthis\n\nsecond cue\n"
    f"{WEB_TIMES}\n<ruby>Sleep<rt>reading</rt></ruby> <00:02.000>well\n",
    "rolling.vtt": f"WEBVTT\n\n{WEB_TIMES}\n \nGood<00:00:01.500><c> night</c>\n\n{WEB_TIMES}\n"
    f"Good night\n \n\n{WEB_TIMES}\nGood night\nSleep<00:00:02.500><c> well</c>\n",
    "a.sbv": "0:00:01.000,0:00:03.000\nGood night\n\n0:00:04.000,0:00:05.000\nSleep well\n",
    "viewer.sub": "[INFORMATION]\n[TITLE]A film\n[END INFORMATION]\n00:00:01.00,00:00:03.00\n"
    "Good[br]night\n\n00:00:04.00,00:00:05.00\nSleep well\n",
    "a.sub": "{1}{1}23.976\n{25}{75}{y:i}Good|night\n{100}{125}Sleep well\n",
    "a.mpl": "[10][30]/Good|night\n[40][50]Sleep well\n",
    "a.lrc": "[ar:Someone]\n[00:01.00]Good night\n[00:04.00]Sleep <00:04.50>well\n",
    "a.ass": f"[Script Info]\nTitle: A film\n\n{EVENTS}Dialogue: {EVENT}{{\\i1}}Good\\Nnight\n"
    f"Comment: {EVENT}check\nDialogue: {EVENT}{{\\p1}}m 0 0 l 9 9\nDialogue: {EVENT}Sleep, well\n",
    "short.ass": "[Script Info]\n[Events]\nFormat: Start, End, Text\n"
    "Dialogue: 0:00:01.00,0:00:03.00,Good, night\nDialogue: 0:00:04.00,0:00:05.00,Sleep well",
    "a.smi": "<SAMI><HEAD><TITLE>A film</TITLE></HEAD><BODY><SYNC Start=1><P Class=EN>Good<br>night"
    "<SYNC Start=3><P Class=EN>&nbsp;<SYNC Start=4><P Class=EN><i>Sleep</i> well</BODY></SAMI>",
    "a.dfxp": '<?xml version="1.0"?><tt xmlns="http://www.w3.org/2006/10/ttaf1"><head><title>A film'
    '</title></head><body><div><p begin="10t">Good<br/>night</p><p begin="00:00:04:12"><span>Sl'
    "</span>eep well</p></div></body></tt>",
    "whisper.srt": f"[{WEB_TIMES}]  Good night\n[{WEB_TIMES}]  Sleep well\n",
}


@pytest.mark.parametrize("name", FILES)
def test_only_what_is_said_is_read(read, name):
    assert read(name, FILES[name]) == ["good night sleep well"]
    as_saved = FILES[name].replace("\n", "\r\n").encode("utf-16")
    assert read("renamed.txt", as_saved, documents="line") == ["good night", "sleep well"]


def test_a_cue_may_be_a_number(read):
    assert read("a.srt", f"1\n{TIMES}\n1984\n\n2\n{TIMES}\nAt\n7\n\n{TIMES}\nOh") == [
        "1984 at 7 oh"
    ]


@pytest.mark.parametrize(
    "cues",
    [
        ["<v Anna>One", "<v.loud Anna>two</v> <v Ben>Three", "<v Anna>Four"],
        ["Anna: One", "Anna: two", "Ben: Three", "Anna: Four"],
    ],
)
def test_speakers_are_a_field(write, cues):
    text = "WEBVTT\n\n" + "".join(f"{WEB_TIMES}\n{cue}\n\n" for cue in cues)
    corpus = read_corpus(write("a.vtt", text))
    assert corpus.where(speaker="Anna").tokens(0, 9) == ["one", "two", "four"]
    assert (len(corpus), corpus.titles[1]) == (4, "a.vtt, turn 2")


def test_two_languages_in_one_file_are_not_mixed(read):
    text = "<SAMI><BODY><SYNC Start=1><P Class=EN>Good night<P Class=MT>Il-lejl</BODY></SAMI>"
    with pytest.raises(InputError, match="more than one track of text: “EN”, “MT”"):
        read("a.smi", text)
    assert read("a.smi", text, column="mt") == ["il lejl"]


def test_prose_is_not_subtitles(read):
    with pytest.raises(InputError, match=r"a\.srt .*no subtitles with times"):
        read("a.srt", "Good night.")


def subrip(*cues):
    return "".join(f"{number}\n{TIMES}\n{cue}\n\n" for number, cue in enumerate(cues, 1))


def ttml(body):
    return f'<tt xmlns="http://www.w3.org/ns/ttml" xml:lang="en"><body>{body}</body></tt>'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.srt", subrip("one\ntwo", "two\nthree")),
        ("a.srt", subrip("one", "one", "one\ntwo", "two", "two\nthree")),
        ("a.srt", subrip("one", "one\ntwo", "one\ntwo\nthree")),
        ("a.ttml", ttml("<p>one<br/>two</p><p>two<br/>\nthree</p>")),
        ("a.ass", f"{EVENTS}Dialogue: {EVENT}one\\Ntwo\nDialogue: {EVENT}two\\Nthree\n"),
    ],
)
def test_rolling_captions_give_each_line_once(write, name, content):
    corpus, whole = (read_corpus(write(name, content), clean=clean) for clean in (True, False))
    assert corpus.tokens(0, 9) == ["one", "two", "three"]
    assert corpus.report.cleaned[0].count == len(whole) - 3 > 0
    assert " ".join(line.text for line in corpus.report.files[0].opening).count("one") == 1


def test_people_may_repeat_themselves(read):
    assert read("a.srt", subrip("No.", "No.", "I said\nno", "Go\naway")) == [
        "no no i said no go away"
    ]


def test_a_voice_ends_with_its_cue(write):
    text = f"WEBVTT\n\n{WEB_TIMES}\n<v Anna>One\ntwo\n\n{WEB_TIMES}\nThree\n"
    corpus = read_corpus(write("a.vtt", text))
    assert (len(corpus), corpus.where(speaker="Anna").words) == (3, ("one", "two"))


def test_ttml_in_two_languages(read):
    text = ttml('<div><p>Good night</p></div><div xml:lang="mt"><p>Il-lejl</p></div>')
    with pytest.raises(InputError, match="more than one language of text: “en”, “mt”"):
        read("a.ttml", text)
    assert read("a.ttml", text, column="MT") == ["il lejl"]
    assert (
        len(read("a.ttml", ttml("<p>Yes</p>" * 20 + '<p xml:lang="fr">Oui</p>'))[0].split()) == 21
    )
