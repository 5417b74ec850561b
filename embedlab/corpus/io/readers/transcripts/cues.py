"""SubRip, WebVTT and SubViewer, in which a line of times stands above the text of each cue.

pysubs2 reads the first two, but leaves WebVTT's cue names and notes in the text and drops its
speakers.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.tags import unescape_html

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


def is_timed(line: str) -> bool:
    return _TIMES.fullmatch(line) is not None


def timed_cues(file: InputFile, lines: list[str]) -> Iterator[Cue]:
    # YouTube's automatic captions roll up: each cue repeats the last line of the one before.
    rolling, last = any(map(_WORD_TIME.search, lines[:200])), ""
    speaker, parts = "", list[str]()
    for line, said in zip(lines, _said(lines), strict=True):
        pieces = _VOICE.split(said or "")
        pieces[::2] = [_plain(piece) for piece in pieces[::2]]
        if rolling and pieces[0]:
            last, pieces[0] = pieces[0], "" if pieces[0] == last else pieces[0]
        file.show(line, " ".join(pieces[::2]))
        if parts and (said is None or (line[:1] == "[" and is_timed(line))):
            yield speaker, " ".join(parts)
            parts = []
        parts += filter(None, pieces[:1])
        # A voice goes on until another is named.
        for voice, piece in zip(pieces[1::2], pieces[2::2], strict=True):
            if parts:
                yield speaker, " ".join(parts)
            speaker, parts = unescape_html(voice.strip()), [piece]
    if parts:
        yield speaker, " ".join(parts)


def _said(lines: list[str]) -> Iterator[str | None]:
    """For each line, its text if it is part of a cue."""
    filled = [n for n, line in enumerate(lines) if line.strip()]
    times = {n: match for n in filled if (match := _TIMES.fullmatch(lines[n]))}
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
    return unescape_html(_MARKUP.sub("", _BREAK.sub(" ", text))).strip() if text else ""
