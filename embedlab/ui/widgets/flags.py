"""The library's messages name command-line flags. In the app they name its controls instead."""

from embedlab.message import Flag, Part, parts_of

_SIDEBAR = "in the sidebar"
_READING = "under “Reading the text” in the sidebar"
_CONTRAST = "under Contrast on Neighbours"

CONTROLS = {
    "--by": ("Field", _CONTRAST),
    "--column": ("Text column", _READING),
    "--documents": ("Document border", _READING),
    "--duplicates": ("Copies", _READING),
    "--encoding": ("Encoding", _READING),
    "--fields": ("Table of fields", _READING),
    "--first": ("Slice", _SIDEBAR),
    "--format": ("Format", _READING),
    "--groups": ("First side", f"and “Second side” {_CONTRAST}"),
    "--header-rows": ("Header rows", _READING),
    "--hide-common": ("Hide the commonest words", _CONTRAST),
    "--language": ("Language code", _READING),
    "--lemmas": ("Lemmas", _READING),
    "--name-fields": ("Fields in file names", _READING),
    "--no-clean": ("Cleaning", _READING),
    "--pairs": ("Your ratings", "on the Add tab of Corpus"),
    "--phrases": ("Phrases", _READING),
    "--stop-words": ("Stop words", _READING),
    "--tokenizer": ("Tokenizer", _READING),
    "--unit": ("Shuffle", _CONTRAST),
    "--where": ("Select documents", _SIDEBAR),
}
"""For each flag, the label of its control and where that is."""


def with_controls(message: str) -> str:
    """`Choose one (--column).` becomes `Choose one (“Text column” under …).`"""
    return "".join(map(_as_shown, parts_of(message)))


def _as_shown(part: Part) -> str:
    if isinstance(part, Flag) and part.name in CONTROLS:
        label, place = CONTROLS[part.name]
        return f"“{label}” {place}"
    return str(part)
