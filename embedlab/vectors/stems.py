"""Whether two words are spelled alike, judged by their letters alone."""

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
    is_most_of_the_word = SHORTEST_STEM / len(short) >= 0.6
    run = SHORTEST_STEM if is_most_of_the_word else LONG_RUN
    return any(short[start : start + run] in long for start in range(len(short) - run + 1))
