"""Whether two words are spelled alike, judged by their letters alone."""

from difflib import SequenceMatcher

SHORTEST_STEM = 4

LONG_RUN = 5
"""So many letters in a row make two words look alike, however long the words are."""


def looks_alike(word: str, other: str) -> bool:
    """Whether the words start alike, or share a run of letters that a reader would notice.

    The run may stand anywhere, so prefixes, suffixes and compounds all count. The rule knows no
    language: it joins `nation` and `station`, and misses `sing` and `sang`.
    """
    short, long = sorted((word.casefold(), other.casefold()), key=len)
    if len(short) < SHORTEST_STEM:
        # So few letters turn up inside words by chance: they must be half of one, at its edge.
        return 2 * len(short) >= len(long) and (long.startswith(short) or long.endswith(short))
    if short[:SHORTEST_STEM] == long[:SHORTEST_STEM]:
        return True
    run = SequenceMatcher(None, short, long, autojunk=False).find_longest_match().size
    is_most_of_the_word = run >= SHORTEST_STEM and run / len(short) >= 0.6
    return run >= LONG_RUN or is_most_of_the_word
