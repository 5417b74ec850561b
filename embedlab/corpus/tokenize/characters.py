"""The sets of characters that words are made of, in the syntax of `regex.V1`.

They rest on Unicode's Word_Break property (UAX 29). docs/corpora.md lists the departures.
"""

APOSTROPHES = "'’‘´＇՚׳"
"""Punctuation, of which the last two are Armenian and Hebrew."""
APOSTROPHE_LETTERS = "ʼʻ"
"""They look the same but are letters, so they belong to a word at its edges too."""
DOUBLE_QUOTES = '"“”'
"""Typed for the gershayim, ״, of a Hebrew abbreviation."""

INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\p{WB=Format}--\u200b]"
"""The zero-width space is left out: it is there to part words."""
ORNAMENTS = "\u0640\u07fa\u180a՛՜՞"
"""Strokes that stretch Arabic, N'Ko and Mongolian, and the Armenian ? and ! above a vowel."""

_PRINTED_MARKS = (
    r"\ufc5e-\ufc63\ufcf2-\ufcf4\ufe70-\ufe7f"  # Arabic vowel signs, classed as letters.
)

LETTER = rf"[[\p{{L}}\p{{N}}]--{INVISIBLE}--[{ORNAMENTS}{_PRINTED_MARKS}]]"
"""What a word starts with."""
INNER = rf"[[\p{{L}}\p{{N}}\p{{M}}{INVISIBLE}{ORNAMENTS}[\p{{WB=ALetter}}--\p{{P}}]]]"
"""What it goes on with, which includes tone letters such as ˥."""
MIDDLE = rf"[{APOSTROPHES}[\p{{WB=MidLetter}}--[:︓﹕：]]]"
"""Part of a word between two letters, as in Catalan l·l."""

UNSPACED = (
    r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー\u3099\u309aｰﾞﾟ]"
    r"&&[\p{L}\p{M}\p{N}]]"
)
"""Scripts with no spaces between words, for which ICU has a dictionary."""
FIRST_UNSPACED = "\u0e01"

PRINT_FORMS = r"\ufb00-\ufdff\ufe70-\uffef"
"""Ligatures and full-width letters are print, not spelling. NFKC on all else would break Thai ำ."""
