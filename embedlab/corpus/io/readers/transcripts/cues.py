"""SubRip, WebVTT and SubViewer, in which a line of times stands above the text of each cue.

pysubs2 reads the first two, but leaves WebVTT's cue names and notes in the text and drops its
speakers.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from embedlab.corpus.io.input_file import SHOWN, InputFile
from embedlab.corpus.io.tags import unescape_html
from embedlab.corpus.tokenize.cleaning import ROLLING_LINES

Cue = tuple[str, str]
"""Who speaks, or "", and what is said."""

_TIME = r"-?\d{1,4}: ?\d\d?(?:: ?\d\d?(?:[.,:]\d{1,4})?|[.,]\d{1,4})"
_TIMES = re.compile(
    rf"\s*+(?:(?:\d+\s+)?{_TIME}\s*(?:-+ ?>|[–—]>|→)\s*{_TIME}.*|{_TIME},{_TIME}\s*"
    rf"|\[{_TIME} --> {_TIME}\](?P<said>.*))"  # As Whisper prints them.
)
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_MARKUP = re.compile(r"<rt\b[^<]*|</?[A-Za-z][^<>]*>|<\d[\d:.]*>|\{(?:\\|[A-Za-z]:)[^{}]*\}")
_BREAK = re.compile(r"\[br\]|<br ?/?>|\\[Nh]", re.I)
_WORD_TIME = re.compile(r"<\d[\d:.]*><c>")
"""YouTube times each word of its automatic captions, which always roll."""
_MOST_ROLLED = 4


def is_timed(line: str) -> bool:
    return _TIMES.fullmatch(line) is not None


def timed_cues(file: InputFile, lines: list[str]) -> Iterator[Cue]:
    cues: list[list[_Line]] = []
    inside = False
    for number, (line, said) in enumerate(zip(lines, _said(lines), strict=True)):
        if said is not None:
            # Whisper has its times and its text on one line.
            if not inside or (line[:1] == "[" and is_timed(line)):
                cues.append([])
            if line.strip():
                cues[-1].append(_Line.of(number, said))
        inside = said is not None
    texts = [[line.text for line in cue] for cue in cues]
    repeats = rolling_lines(file, texts, surely=any(map(_WORD_TIME.search, lines[:200])))
    taken: dict[int, str] = {}
    for cue, repeated in zip(cues, repeats, strict=True):
        yield from _by_voice(cue, repeated)
        if len(taken) < SHOWN:
            taken |= {line.number: line.text for line in cue[repeated:]}
    for number, line in enumerate(lines[: 10 * SHOWN]):
        file.show(line, taken.get(number, ""))


def rolling_lines(
    file: InputFile, cues: Sequence[Sequence[str]], surely: bool = False
) -> list[int]:
    """For each cue, how many of its first lines only repeat the end of the cue before.

    Live captions roll up, so that each line is shown twice. People repeat themselves too, so
    nothing is left out unless most cues of several lines begin in this way.
    """
    repeats, before = [], list[str]()
    for cue in cues:
        sizes = range(min(len(cue), len(before), _MOST_ROLLED), 0, -1)
        repeats.append(next((size for size in sizes if cue[:size] == before[-size:]), 0))
        before = list(cue) or before
    of_several_lines = [n for n in range(1, len(cues)) if len(cues[n]) > 1]
    rolled = sum(repeats[n] > 0 for n in of_several_lines)
    if file.cleaner is None or not (surely or 2 * rolled > len(of_several_lines)):
        return [0] * len(cues)
    for cue, repeated in zip(cues, repeats, strict=True):
        for line in cue[:repeated]:
            file.cleaner.count(ROLLING_LINES, line, file.name)
    return repeats


def without_rolling_lines(file: InputFile, cues: Sequence[Cue]) -> list[Cue]:
    """For cues with line breaks in them. Those are then joined."""
    texts = [[" ".join(line.split()) for line in said.split("\n")] for _, said in cues]
    texts = [list(filter(None, lines)) for lines in texts]
    kept = zip(cues, texts, rolling_lines(file, texts), strict=True)
    return [(speaker, _joined(lines[repeated:])) for (speaker, _), lines, repeated in kept]


class _Line(NamedTuple):
    """A line of a cue, without its markup."""

    number: int
    pieces: list[tuple[str | None, str]]
    """Each stretch of text, after the voice that is named for it, if any is."""
    text: str

    @classmethod
    def of(cls, number: int, said: str) -> "_Line":
        first, *rest = _VOICE.split(said)
        pieces: list[tuple[str | None, str]] = [(None, _plain(first))]
        if not rest:
            return cls(number, pieces, pieces[0][1])
        for voice, piece in zip(rest[::2], rest[1::2], strict=True):
            pieces.append((unescape_html(voice.strip()), _plain(piece)))
        return cls(number, pieces, " ".join(text for _, text in pieces if text))


def _by_voice(cue: list[_Line], repeated: int) -> Iterator[Cue]:
    """What each voice says in a cue, after its `repeated` lines. A voice ends with the cue."""
    speaker, parts = "", list[str]()
    for place, line in enumerate(cue):
        for voice, text in line.pieces:
            if voice is not None:
                if parts:
                    yield speaker, _joined(parts)
                speaker, parts = voice, []
            if text and place >= repeated:
                parts.append(text)
    if parts:
        yield speaker, _joined(parts)


def _joined(lines: list[str]) -> str:
    """A cue's lines as one, unless someone else begins to speak, as in `MARY: Yes.`"""
    text = lines[0] if lines else ""
    for line in lines[1:]:
        name, colon, _ = line.partition(": ")
        text += f"\n{line}" if colon and name.isupper() else f" {line}"
    return text


def _said(lines: list[str]) -> Iterator[str | None]:
    """For each line, its text if it is part of a cue."""
    filled = [n for n, line in enumerate(lines) if line.strip()]
    matches = ((n, _TIMES.fullmatch(lines[n])) for n in filled)
    times = {n: match for n, match in matches if match}
    above_times = {n for n, following in pairwise(filled) if following in times}
    webvtt, inside = lines[filled[0]].lstrip().startswith("WEBVTT"), False
    for n, line in enumerate(lines):
        starts_block = n == 0 or not lines[n - 1].strip()
        is_name = webvtt and starts_block and n + 1 in times
        if n in times:
            inside = True
            yield times[n]["said"]
        elif webvtt and starts_block and _NOT_A_CUE.match(line):
            inside = False
            yield None
        elif is_name or (n in above_times and _is_number(line, starts_block or n + 1 in times)):
            yield None
        else:
            yield line if inside else None


def _is_number(line: str, in_its_place: bool) -> bool:
    """A cue's number stands right above its times, or else alone. What is said may be one too."""
    return in_its_place and line.strip().lstrip("\ufeff").isdecimal()


def _plain(text: str) -> str:
    if not text:
        return ""
    return unescape_html(_MARKUP.sub("", _BREAK.sub(" ", text))).replace("\u00a0", " ").strip()
