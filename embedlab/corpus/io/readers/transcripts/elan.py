"""ELAN: one tier, of every speaker who has it, in the order of time."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest
from itertools import groupby
from typing import NamedTuple

from lxml import etree

from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import SHOWN, InputFile
from embedlab.corpus.io.readers.markup import xml_tree
from embedlab.corpus.io.readers.transcripts.elan_order import Place, places
from embedlab.corpus.io.readers.transcripts.tiers import (
    choose_tier,
    is_annotation,
    is_transcription,
    note_tier,
    tier_named,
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
    def _name_without_speaker(self) -> str:
        name = self.name.partition("@")[0]
        if self.speaker:
            name = re.sub(rf"(?i)(?<![^\W_]){re.escape(self.speaker)}(?![^\W_])", "", name)
        return name.strip(" _-.:()")

    @property
    def role(self) -> str:
        """`tx` for `tx@Anna` and for `Anna-tx`. A tier named `Anna` has its type for a role."""
        return self._name_without_speaker or self.type

    @property
    def has_words(self) -> bool:
        """Whether it holds speech, and not numbers or a few labels again and again."""
        texts = [text for _, text in self.annotations[:50]]
        are_labels = len(texts) >= 12 and len(set(texts)) <= len(texts) / 4
        if are_labels and not any(count_words(text) > 1 for text in texts):
            return False
        return 2 * sum(count_words(text) > 0 for text in texts) >= len(texts)

    @property
    def is_named_as_annotation(self) -> bool:
        """At the top, `MB` or `GE` is more likely a speaker's initials than a kind of gloss."""
        is_initials = self.parent is None and self.name.isupper() and len(self.name) <= 3
        return not is_initials and is_annotation(self._name_without_speaker)

    @property
    def could_be_the_text(self) -> bool:
        if not self.has_words or self.is_named_as_annotation:
            return False
        return is_transcription(self.role) or not is_annotation(self.type)


class _Annotation(NamedTuple):
    place: Place
    speaker: str
    text: str


def read(file: InputFile) -> Iterator[Document]:
    root = xml_tree(file)
    if root.tag != "ANNOTATION_DOCUMENT":
        raise NotText(file.name, "it is XML, but not an ELAN file", "Choose another format.")
    tiers = _tiers(root)
    chosen = _choose(file, tiers)
    _show_first(file, tiers, chosen)
    spoken = [
        # Where several tiers are read and name no speaker, their own names tell them apart.
        _Annotation(place, tier.speaker or (tier.name if len(chosen) > 1 else ""), text)
        for tier in chosen
        for place, text in tier.annotations
    ]
    # On a tier of words, those that belong to one utterance share a line.
    utterances = (list(run) for _, run in groupby(sorted(spoken), lambda one: one.place.utterance))
    lines = ((run[0].speaker, " ".join(one.text for one in run)) for run in utterances)
    yield from turns(lines, file.name)


def _show_first(file: InputFile, tiers: list[_Tier], chosen: list[_Tier]) -> None:
    first = [
        (place.start, number, place, text)
        for number, tier in enumerate(tiers)
        for place, text in tier.annotations[:SHOWN]
    ]
    for _, number, _, text in nsmallest(SHOWN, first):
        file.show(f"{tiers[number].name}: {text}", text if tiers[number] in chosen else "")


def _tiers(root: etree._Element) -> list[_Tier]:
    """Those that hold anything. One that names no speaker has its parent's."""
    place, speakers, tiers = places(root), dict[str, str](), []
    for element in root.iterfind("TIER"):
        name, parent = element.get("TIER_ID", ""), element.get("PARENT_REF")
        speaker = element.get("PARTICIPANT", "").strip() or name.partition("@")[2]
        speakers[name] = speaker = speaker or speakers.get(parent, "")
        annotations = []
        for one in element.iterfind("ANNOTATION/*"):
            if text := " ".join(one.findtext("ANNOTATION_VALUE", "").split()):
                annotations.append((place[one], text))
        if annotations:
            kind = element.get("LINGUISTIC_TYPE_REF", name)
            tiers.append(_Tier(name, speaker, kind, parent, sorted(annotations)))
    return tiers


def _choose(file: InputFile, tiers: list[_Tier]) -> list[_Tier]:
    groups = _groups(tiers)
    options = groups | {tier.name: [tier] for tier in tiers if tier.name not in groups}
    names = tuple(options)
    if file.column and "," in file.column and file.column not in options:
        several = [tier_named(file, names, name.strip()) for name in file.column.split(",")]
        note_tier(file, file.column, names)
        return list(dict.fromkeys(tier for name in several for tier in options[name]))
    worded = [name for name, group in groups.items() if any(t.could_be_the_text for t in group)]
    likely = [name for name in worded if is_transcription(name)] or worded
    # A tier that hangs on a likely one divides or explains it.
    above = {tier.name for name in likely for tier in groups[name]}
    likely = [name for name in likely if groups[name][0].parent not in above]
    examples = {name: group[0].annotations[0][1] for name, group in options.items()}
    return options[choose_tier(file, examples, likely or list(groups))]


def _groups(tiers: list[_Tier]) -> dict[str, list[_Tier]]:
    """Tiers that differ only in their speaker go together, under their role or else their type."""
    by_type, by_role = defaultdict(list), defaultdict(list)
    for tier in tiers:
        by_type[tier.type, tier.parent is None, tier.could_be_the_text].append(tier)
    types_of_text = {tier.type for tier in tiers if tier.could_be_the_text}
    for alike in by_type.values():
        speakers = {tier.speaker for tier in alike} - {""}
        one_each = len(speakers) == len(alike) > 1 and len({tier.role for tier in alike}) > 1
        for tier in alike:
            role = tier.type if one_each else tier.role
            # A tier of codes must not join the speakers' tiers merely by having their type.
            intrudes = role == tier.type and role in types_of_text and not tier.could_be_the_text
            by_role[tier.name if intrudes else role].append(tier)
    groups = {}
    for role, alike in by_role.items():
        # `tx@Anna` is `tx` even alone, so that one choice serves a folder of recordings.
        one_each = len({tier.speaker for tier in alike}) == len(alike)
        if one_each and (len(alike) > 1 or "@" in alike[0].name):
            groups[role] = alike
        else:
            groups |= {tier.name: [tier] for tier in alike}
    return groups
