"""The library's messages name command-line flags. In the app they name its controls instead."""

import re

_SIDEBAR = "in the sidebar"
_READING = "under “Reading the text” in the sidebar"
_CONTRAST = "on the Contrast tab of Neighbours"

CONTROLS = {
    "--by": ("Field", _CONTRAST),
    "--column": ("Text column", _READING),
    "--documents": ("Document border", _READING),
    "--encoding": ("Encoding", _READING),
    "--first": ("Slice", _SIDEBAR),
    "--format": ("Format", _READING),
    "--groups": ("First side", f"and “Second side” {_CONTRAST}"),
    "--header-rows": ("Header rows", _READING),
    "--language": ("Language code", _READING),
    "--lemmas": ("Lemmas", _READING),
    "--pairs": ("Your ratings", "on the Add tab of Corpus"),
    "--phrases": ("Phrases", _READING),
    "--stop-words": ("Stop words", _READING),
    "--tokenizer": ("Tokenizer", _READING),
    "--unit": ("Shuffle", _CONTRAST),
    "--where": ("Select documents", _SIDEBAR),
}
"""For each flag, the label of its control and where that is."""

# A user's own words stand in quotes or in lists, and are passed over even if they look like flags.
_MENTION = re.compile(
    r"""“[^”]*”
    | (?: (?<=\() | (?<=[a-z]\ ) ) (?P<flag>--[a-z][a-z-]*)
      (?: \ [^\s()]+(?=\)) | \ [A-Z\d][\w=:]* )?  # Its value: (--documents line), --first 1M
    """,
    re.VERBOSE,
)


def with_controls(message: str) -> str:
    """`Choose one (--column).` becomes `Choose one (“Text column” under …).`"""

    def control(mention: re.Match[str]) -> str:
        if mention["flag"] not in CONTROLS:
            return mention[0]
        label, place = CONTROLS[mention["flag"]]
        return f"“{label}” {place}"

    return _MENTION.sub(control, message)
