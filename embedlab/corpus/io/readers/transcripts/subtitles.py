"""Subtitles: what is said, one cue a line, with a document for each turn if speakers are named."""

import re
from collections.abc import Iterator
from itertools import islice

import pysubs2

from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import SHOWN, InputFile
from embedlab.corpus.io.readers.documents.html import visible_text
from embedlab.corpus.io.readers.documents.office import damage_explained
from embedlab.corpus.io.readers.markup import attributes
from embedlab.corpus.io.readers.transcripts.cues import (
    Cue,
    is_timed,
    timed_cues,
    without_rolling_lines,
)
from embedlab.corpus.io.readers.transcripts.tiers import choose_tier, turns
from embedlab.message import with_flag
from embedlab.tabular.delimited import split_lines

# pysubs2's own guess fails where two of its formats fit, as they do if a cue quotes a time.
_PYSUBS2 = {
    "ass": r"^\[Events\]",
    "microdvd": r"\A\s*\{\d+\} *\{\d+\}",
    "mpl2": r"\A\s*\[\d+\]\[\d+\]",
    "tmp": r"\A\s*\d+:\d\d:\d\d:(?!\d)",
}
_USUAL_FIELDS = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"
_EVENT_FIELDS = re.compile(r"\[Events\]\s*Format:(.*)", re.I)
_LYRIC_TIME = re.compile(r"[\[<]\d+:\d\d(?:[.:]\d+)?[\]>]")
_LYRIC_NOTE = re.compile(r"\s*\[\w+:.*\]\s*")
_SAMI_CUE = re.compile(r"<p\b([^<>]*)>((?:[^<]++|<(?!/?(?:p|sync|body)\b))*+)", re.I)
_NAMED = re.compile(r"([^\W\d][^:\n]{0,40}): (.*)", re.S)


def read(file: InputFile) -> Iterator[Document]:
    lines = split_lines(file.text())
    text = "\n".join(lines)
    kinds = (kind for kind, sign in _PYSUBS2.items() if re.search(sign, text, re.I | re.M))
    kind = next(kinds, None)
    if kind:
        cues = _events(file, text, kind)
    elif re.match(r"\s*<sami\b", text, re.I):
        cues = _sami(file, text)
    elif any(map(is_timed, lines)):
        cues = list(timed_cues(file, lines))
    else:
        cues = _lyrics(file, lines) if _LYRIC_TIME.search(text) else []
    if not cues:
        raise NotText(
            file.name, "it has no subtitles with times", with_flag("Choose a format", "--format")
        )
    yield from turns(_with_named_speakers(cues), file.name)


def _events(file: InputFile, text: str, kind: str) -> list[Cue]:
    text = _dialogue(text) if kind == "ass" else text
    with damage_explained(file.name, "subtitles"):
        subtitles = pysubs2.SSAFile.from_string(text, format_=kind, fps=25)
        # Only a tag can make a drawing, and pysubs2 is slow to find that out.
        events = [e for e in subtitles if r"\p" not in e.text or e.is_text]
    if kind == "microdvd" and events and re.fullmatch(r"[\d.]+", events[0].text):
        del events[0]  # The frame rate.
    cues = without_rolling_lines(file, [(event.name.strip(), event.plaintext) for event in events])
    for event, (_, said) in islice(zip(events, cues, strict=True), SHOWN):
        file.show(f"{pysubs2.time.ms_to_str(event.start)} {event.name} {event.text}", said)
    return cues


def _dialogue(text: str) -> str:
    """A SubStation file's dialogue alone, with the ten fields that pysubs2 always expects.

    Given the other sections, it would also set up the logging of the whole program.
    """
    declared = _EVENT_FIELDS.search(text)
    names = (declared[1] if declared else _USUAL_FIELDS).lower().replace(",", " ").split()
    events = []
    for event in re.findall(r"(?m)^[ \t]*Dialogue:(.*)", text):
        values = dict(zip(names, event.split(",", len(names) - 1), strict=False))
        start, end, name, said = (values.get(n, "") for n in ("start", "end", "name", "text"))
        events.append(f"Dialogue: 0,{start},{end},Default,{name},0,0,0,,{said}\n")
    return "".join(events)


def _sami(file: InputFile, text: str) -> list[Cue]:
    """A SAMI file has a class for each language, which pysubs2 would run together."""
    tracks: dict[str, list[str]] = {}
    for tag, content in _SAMI_CUE.findall(text):
        if said := visible_text(f"<p>{content}"):
            tracks.setdefault(attributes(tag.upper()).get("CLASS", "1"), []).append(said)
    examples = {name: track[0] for name, track in tracks.items()}
    chosen = tracks[choose_tier(file, examples, ())]
    return without_rolling_lines(file, [("", said) for said in chosen])


def _lyrics(file: InputFile, lines: list[str]) -> list[Cue]:
    cues = []
    for line in lines:
        said = _LYRIC_TIME.sub("", line)
        cues.append(("", "" if _LYRIC_NOTE.fullmatch(said) else said))
        file.show(line, cues[-1][1])
    return cues


def _with_named_speakers(cues: list[Cue]) -> list[Cue]:
    """The transcript of a video call starts nearly every cue with `Name: `."""
    named = [_NAMED.fullmatch(said) for _, said in cues]
    names = [match[1] for match in named if match]
    if len(names) < 0.8 * len(cues) or len(set(names)) == len(names):
        return cues
    return [(match[1], match[2]) if match else cue for match, cue in zip(named, cues, strict=True)]
