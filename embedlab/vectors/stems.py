"""Whether two words look like forms of one word, judged by their letters alone."""

from difflib import SequenceMatcher

SHORTEST_STEM = 4


def shares_stem(word: str, other: str) -> bool:
    """Whether the words have a run of letters in common that is most of the shorter one.

    It may stand anywhere, so prefixes, suffixes and compounds count alike. This is a guess that
    knows no language: it joins `nation` and `station`, and misses `sing` and `sang`.
    """
    short, long = sorted((word.casefold(), other.casefold()), key=len)
    if len(short) < SHORTEST_STEM:
        # So few letters turn up inside words by chance: they must be half of one, at its edge.
        return 2 * len(short) >= len(long) and (long.startswith(short) or long.endswith(short))
    shared = SequenceMatcher(None, short, long, autojunk=False).find_longest_match().size
    return shared >= SHORTEST_STEM and 5 * shared >= 3 * len(short)
