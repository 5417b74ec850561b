"""ELAN: one tier, of every speaker who has it, in the order of time."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest
from itertools import groupby

from lxml import etree

from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import SHOWN, InputFile
from embedlab.corpus.io.readers.markup import xml_tree
from embedlab.corpus.io.readers.transcripts.elan_order import Place, places
from embedlab.corpus.io.readers.transcripts.tiers import (
    choose_tier,
    is_annotation,
    likely_tiers,
    note_tier,
    turns,
)
from embedlab.tabular.cells import count_words


@dataclass(eq=False)
class _Tier:
    name: str
    speaker: str
    type: str
    parent: str | None
    annotations: list[tuple[Place, str]]

    @property
    def role(self) -> str:
        """Its name without the speaker's: `tx` for `tx@Anna` and for `Anna-tx`."""
        speaker = rf"(?i)(?<![^\W_]){re.escape(self.speaker)}(?![^\W_])" if self.speaker else "$"
        return re.sub(speaker, "", self.name.partition("@")[0]).strip(" _-.:()") or self.type

    @property
    def has_words(self) -> bool:
        texts = [text for _, text in self.annotations[:50]]
        return 2 * sum(count_words(text) > 0 for text in texts) >= len(texts)


def read(file: InputFile) -> Iterator[Document]:
    root = xml_tree(file)
    if root.tag != "ANNOTATION_DOCUMENT":
        raise NotText(file.name, "it is XML, but not an ELAN file", "Choose another format.")
    tiers = _tiers(root)
    chosen = _choose(file, tiers)
    first = ((place, n, text) for n, t in enumerate(tiers) for place, text in t.annotations[:SHOWN])
    for _, n, text in nsmallest(SHOWN, first, key=lambda one: (one[0].start, one[1], one[0])):
        file.show(f"{tiers[n].name}: {text}", text if tiers[n] in chosen else "")
    spoken = sorted(
        (place.start, place.utterance, place, tier.speaker, text)
        for tier in chosen
        for place, text in tier.annotations
    )
    # On a tier of words, those that belong to one utterance share a line.
    runs = (list(run) for _, run in groupby(spoken, lambda one: one[1]))
    yield from turns(((run[0][3], " ".join(one[4] for one in run)) for run in runs), file.name)


def _tiers(root: etree._Element) -> list[_Tier]:
    """Those that hold anything. One that names no speaker has its parent's."""
    place, speakers, tiers = places(root), dict[str, str](), []
    for element in root.iterfind("TIER"):
        name, parent = element.get("TIER_ID", ""), element.get("PARENT_REF")
        speaker = element.get("PARTICIPANT", "").strip() or name.partition("@")[2]
        speakers[name] = speaker = speaker or speakers.get(parent, "")
        annotations = [
            (place[one], text)
            for one in element.iterfind("ANNOTATION/*")
            if (text := " ".join(one.findtext("ANNOTATION_VALUE", "").split()))
        ]
        if annotations:
            kind = element.get("LINGUISTIC_TYPE_REF", name)
            tiers.append(_Tier(name, speaker, kind, parent, sorted(annotations)))
    return tiers


def _choose(file: InputFile, tiers: list[_Tier]) -> list[_Tier]:
    groups = _groups(tiers)
    options = groups | {tier.name: [tier] for tier in tiers if tier.name not in groups}
    several = [name.strip() for name in (file.column or "").split(",")]
    if file.column not in options and all(name in options for name in several):
        note_tier(file, file.column or "", tuple(options))
        return list(dict.fromkeys(tier for name in several for tier in options[name]))
    worded = [name for name, (t, *_) in groups.items() if t.has_words and not is_annotation(t.type)]
    likely = likely_tiers(worded)
    # A tier that hangs on a likely one divides or explains it.
    above = {tier.name for name in likely for tier in groups[name]}
    likely = [name for name in likely if groups[name][0].parent not in above]
    examples = {name: group[0].annotations[0][1] for name, group in options.items()}
    return options[choose_tier(file, examples, likely or list(groups))]


def _groups(tiers: list[_Tier]) -> dict[str, list[_Tier]]:
    """Tiers that differ only in their speaker go together, under their role or else their type."""
    by_type, by_role = defaultdict(list), defaultdict(list)
    for tier in tiers:
        by_type[tier.type, tier.parent is None, is_annotation(tier.name)].append(tier)
    for alike in by_type.values():
        speakers = {tier.speaker for tier in alike} - {""}
        one_each = len(speakers) == len(alike) > 1 and len({tier.role for tier in alike}) > 1
        for tier in alike:
            by_role[tier.type if one_each else tier.role].append(tier)
    groups = {}
    for role, alike in by_role.items():
        # `tx@Anna` is `tx` even alone, so that one choice serves a folder of recordings.
        if len({t.speaker for t in alike}) == len(alike) and (alike[1:] or "@" in alike[0].name):
            groups[role] = alike
        else:
            groups |= {tier.name: [tier] for tier in alike}
    return groups
