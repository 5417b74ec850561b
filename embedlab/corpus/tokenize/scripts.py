"""Notices for the scripts in which a token is not a word."""

from collections.abc import Sequence, Set

import numpy as np
import regex

from embedlab.corpus.tokenize.characters import FIRST_UNSPACED, UNSPACED
from embedlab.corpus.tokenize.languages import language_of
from embedlab.message import Flag, Message

_NOTICEABLE = 1 / 50
"""Of the tokens. It is low, since one token may be a whole phrase."""
_SYLLABLES = Message(
    " marks off syllables and not words, so the tokens are syllables. Join them with ",
    Flag("--phrases"),
    ", or give text with spaces between words only and use ",
    Flag("--tokenizer", "whitespace"),
    ".",
)
_PHRASES = (
    "The text is in a script that has no spaces between words, so whole phrases became tokens."
)
_WITHOUT_DICTIONARY = (
    r"[\p{Balinese}\p{Javanese}\p{New_Tai_Lue}\p{Tai_Le}\p{Tai_Tham}\p{Tai_Viet}\p{Yi}]"
)


def script_notices(
    words: Sequence[str], frequencies: np.ndarray, language: str, icu: bool, own_words: Set[str]
) -> list[str]:
    """One for each such script that is more than a quotation here and there.

    `own_words` are those that a file gave whole.
    """
    notices = {
        r"\p{Tibetan}": "Tibetan script" + _SYLLABLES,
        _WITHOUT_DICTIONARY: f"{_PHRASES} Put spaces between its words first.",
    }
    if not icu:
        notices[UNSPACED] = f"{_PHRASES} To find its words, run: pip install icu4py."
    initials = np.array(words, "U1")
    rows = np.flatnonzero(initials >= FIRST_UNSPACED)  # These scripts all come after Thai.
    if own_words:
        rows = rows[[words[row] not in own_words for row in rows.tolist()]]
    candidates, found = "".join(initials[rows].tolist()), []
    for script, notice in notices.items():
        in_script = [initial.start() for initial in regex.finditer(script, candidates, regex.V1)]
        if frequencies[rows[in_script]].sum() > frequencies.sum() * _NOTICEABLE:
            found.append(notice)
    if language_of(language).syllables and not any("_" in word for word in own_words):
        found.append("This language's spelling" + _SYLLABLES)
    return found
