"""TTML and DFXP subtitles. pysubs2 refuses those that count time in frames or ticks."""

from collections import defaultdict
from collections.abc import Iterator

from lxml import etree

from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import SHOWN, InputFile
from embedlab.corpus.io.readers.markup import XML_LANGUAGE, local_name, xml_tree
from embedlab.corpus.io.readers.transcripts.cues import without_rolling_lines
from embedlab.corpus.io.readers.transcripts.tiers import choose_tier, turns


def read(file: InputFile) -> Iterator[Document]:
    root = xml_tree(file)
    names = {_get(one, "id"): one.findtext("{*}name", "") for one in root.iter("{*}agent")}
    every = root.findall("{*}body//{*}p")
    chosen = _in_one_language(file, every)
    cues = []
    for cue in chosen:
        agent = _get(cue, "agent")
        cues.append((names.get(agent) or agent if agent else "", _text(cue)))
    cues = without_rolling_lines(file, cues)
    taken = {cue: said for cue, (_, said) in zip(chosen[:SHOWN], cues, strict=False)}
    for cue in every[:SHOWN]:
        file.show(" ".join([cue.get("begin", ""), *_text(cue).split()]), taken.get(cue, ""))
    yield from turns(cues, file.name)


def _in_one_language(file: InputFile, cues: list[etree._Element]) -> list[etree._Element]:
    """The cues of the language that the user chooses, if the file has several."""
    by_language = defaultdict(list)
    for cue in cues:
        by_language[_language(cue)].append(cue)
    # A few lines in another language belong to the film, and are no second track.
    tracks = [name for name, own in by_language.items() if len(own) >= len(cues) / 10]
    if len(tracks) < 2 and file.column not in by_language:
        return cues
    examples = {name: _text(own[0]) for name, own in by_language.items()}
    return by_language[choose_tier(file, examples, tracks)]


def _language(element: etree._Element | None) -> str:
    while element is not None:
        if language := element.get(XML_LANGUAGE):
            return language
        element = element.getparent()
    return "unnamed"


def _text(element: etree._Element) -> str:
    """With a line break for each `<br>`, and no other."""
    name = local_name(element)
    if name == "br":
        return "\n"
    if name not in ("p", "span") or _get(element, "ruby") in ("text", "textContainer", "delimiter"):
        return ""
    parts = [(element.text or "").replace("\n", " ")]
    for child in element:
        parts += [_text(child), (child.tail or "").replace("\n", " ")]
    return "".join(parts)


def _get(element: etree._Element, name: str) -> str:
    """An attribute in any namespace, since each version of TTML has its own."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")
