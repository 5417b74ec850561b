"""TTML and DFXP subtitles. pysubs2 refuses those that count time in frames or ticks."""

from collections.abc import Iterator

from lxml import etree

from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.readers.markup import xml_tree
from embedlab.corpus.io.readers.transcripts.tiers import turns


def read(file: InputFile) -> Iterator[Document]:
    root = xml_tree(file)
    names = {_get(one, "id"): one.findtext("{*}name", "") for one in root.iter("{*}agent")}
    cues = []
    for cue in root.iterfind("{*}body//{*}p"):
        agent, said = _get(cue, "agent"), " ".join(_text(cue).split())
        cues.append(((agent and names.get(agent)) or agent, said))
        file.show(f"{cue.get('begin', '')} {said}", said)
    yield from turns(cues, file.name)


def _text(element: etree._Element) -> str:
    name = str(element.tag).rpartition("}")[2]
    if name not in ("p", "span") or _get(element, "ruby") in ("text", "textContainer", "delimiter"):
        return " " * (name == "br")
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)


def _get(element: etree._Element, name: str) -> str:
    """An attribute in any namespace, since each version of TTML has its own."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")
