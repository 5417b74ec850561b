"""Which English words are related, according to WordNet 3.0 (Miller 1995; Fellbaum 1998).

The files' format is described in WordNet's manual pages wndb(5) and morphy(7).
"""

from collections import defaultdict
from pathlib import Path

DEFAULT_FOLDER = Path("/usr/share/wordnet")
"""Where Debian's package `wordnet-base` puts the data."""

Synset = tuple[str, str]
"""A set of synonyms, named by its part of speech and its offset in that part's file."""

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

HYPERNYMS = ("@", "@i")
"""The symbols for the hypernym of a common word, and of a name such as Paris."""

OTHER_RELATIONS = ("~", "~i", "!", "&")
"""The symbols for the two kinds of hyponym, an antonym and a similar adjective."""

ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
"""WordNet's rules for inflection, each an ending and what replaces it."""


class WordNet:
    def __init__(self, folder: Path = DEFAULT_FOLDER) -> None:
        self._synsets_of: dict[tuple[str, str], set[Synset]] = defaultdict(set)
        self._irregular: dict[tuple[str, str], list[str]] = {}
        self._hypernyms: dict[Synset, set[Synset]] = defaultdict(set)
        self._hyponyms: dict[Synset, set[Synset]] = defaultdict(set)
        self._linked: dict[Synset, set[Synset]] = defaultdict(set)
        for part, name in PARTS_OF_SPEECH.items():
            for line in (folder / f"data.{name}").read_text().splitlines():
                if not line.startswith(" "):  # The licence at the top is indented.
                    self._add_synset(part, line)
            for line in (folder / f"{name}.exc").read_text().splitlines():
                form, *lemmas = line.split()
                self._irregular[part, form] = lemmas

    def _add_synset(self, part: str, line: str) -> None:
        offset, _, _, size, *rest = line.partition("|")[0].split()
        synset, word_fields = (part, offset), 2 * int(size, 16)
        for word in rest[:word_fields:2]:
            lemma = word.lower().partition("(")[0]  # An adjective may end in a marker, like (p).
            self._synsets_of[part, lemma].add(synset)

        pointers = rest[word_fields + 1 :]
        for start in range(0, 4 * int(rest[word_fields]), 4):
            symbol, target_offset, target_part = pointers[start : start + 3]
            target = (target_part.replace("s", "a"), target_offset)
            if symbol in HYPERNYMS:
                self._hypernyms[synset].add(target)
                self._hyponyms[target].add(synset)
            elif symbol in OTHER_RELATIONS:
                self._linked[synset].add(target)

    def synsets(self, word: str) -> set[Synset]:
        """The senses of the word, and of every lemma that it may be a form of."""
        found: set[Synset] = set()
        for part, rules in ENDINGS.items():
            lemmas = [word, *self._irregular.get((part, word), [])]
            for rule in rules.split():
                ending, replacement = rule.split(":")
                if word.endswith(ending):
                    lemmas.append(word.removesuffix(ending) + replacement)
            for lemma in lemmas:
                found |= self._synsets_of.get((part, lemma), set())
        return found

    def related_synsets(self, word: str) -> set[Synset]:
        """The word's senses, their hypernyms, siblings, hyponyms, antonyms and similar senses."""
        related: set[Synset] = set()
        for synset in self.synsets(word):
            related |= {synset} | self._hypernyms[synset] | self._linked[synset]
            for hypernym in self._hypernyms[synset]:
                related |= self._hyponyms[hypernym]
        return related
