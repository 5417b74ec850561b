"""The test sets that embedlab knows by name. Those in `downloads.tsv` are fetched on request."""

import csv
import html
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from embedlab import works
from embedlab.corpus.tokenize.languages import language_code
from embedlab.errors import InputError
from embedlab.evaluation.datasets.analogy_files import Analogies, read_analogies
from embedlab.evaluation.datasets.pairs import Pairs, read_pairs
from embedlab.message import Message
from embedlab.progress import Progress, silent
from embedlab.resources import SAMPLE_DATA, gensim_data
from embedlab.storage.downloads import Download

_CREDITS = {
    "RG-65": works.RUBENSTEIN_1965,
    "WordSim-353": works.FINKELSTEIN_2002,
    "SimLex-999": works.HILL_2015,
    "MEN": works.BRUNI_2014,
    "RW": works.LUONG_2013,
    "MTurk-287": works.RADINSKY_2011,
    "WordSim-353-similarity": works.AGIRRE_2009,
    "WordSim-353-relatedness": works.AGIRRE_2009,
    "google": works.MIKOLOV_2013A,
}
_BUNDLED = ("RG-65", "WordSim-353", "SimLex-999", "MEN", "RW")
_LONGEST_NAME = 40
_TRANSLATORS = {
    **dict.fromkeys(("mt", "lb"), works.JUNGMAIER_2020),
    **dict.fromkeys(("cs", "da", "nl"), works.JIANG_2018),
}
# What else people call each set, in lower case and without punctuation.
_SPELLINGS = {
    "RG-65": "rg|rubensteingoodenough",
    "WordSim-353": "(ws|wordsim|wordsimilarity)(353)?(all)?",
    "SimLex-999": "simlex|sl999",
    "MEN": "men(tr)?(3k|3000)|brunimen",
    "RW": "rarewords?|rwstanford|stanfordrw|luongrare",
    "MTurk-287": "(radinsky)?mturk",
    "WordSim-353-similarity": "(ws|wordsim)(353)?(sim|similarity)",
    "WordSim-353-relatedness": "(ws|wordsim)(353)?(rel|relatedness)",
    "google": "googleanalog(y|ies)|questionswords",
}


@dataclass(frozen=True)
class Entry:
    """The set called `original` in one language. Outside English it is a machine translation."""

    original: str
    language: str
    source: Path | Download

    @property
    def translated(self) -> bool:
        return self.language != "en"

    @property
    def name(self) -> str:
        return f"{self.original}-{self.language}" if self.translated else self.original

    @property
    def credit(self) -> str:
        credit = _CREDITS[self.original]
        if self.translated:
            return Message(credit, ", machine-translated by ", _TRANSLATORS[self.language])
        return Message(credit)

    @property
    def needs_download(self) -> bool:
        return isinstance(self.source, Download) and not self.source.path.is_file()

    def is_called(self, name: str) -> bool:
        spelling = f"({_squeezed(self.original)}|{_SPELLINGS[self.original]})"
        language = self.language if self.translated else "(en)?"
        return bool(re.fullmatch(spelling + language, _squeezed(name)))

    def _fetch(self, progress: Progress) -> Path:
        return self.source.fetch(progress) if isinstance(self.source, Download) else self.source

    def _notices(self) -> tuple[str, ...]:
        if not self.translated:
            return ()
        return (f"{self.name} is a machine translation from English, so its scores are rough.",)


@dataclass(frozen=True)
class PairSet(Entry):
    def load(self, progress: Progress = silent) -> Pairs:
        pairs = _read_pairs_once(self._fetch(progress))
        return replace(pairs, name=self.name, translated=self.translated, notices=self._notices())


@dataclass(frozen=True)
class AnalogySet(Entry):
    def load(self, progress: Progress = silent) -> Analogies:
        analogies = read_analogies(self._fetch(progress), encoding="utf-8")
        unescape = html.unescape
        return replace(
            analogies,
            name=self.name,
            questions=tuple(
                (unescape(a), unescape(b), unescape(c), unescape(d))
                for a, b, c, d in analogies.questions
            ),
            translated=self.translated,
            notices=self._notices(),
        )


SomeEntry = TypeVar("SomeEntry", bound=Entry)


@cache
def pair_sets() -> tuple[PairSet, ...]:
    """Every set of rated pairs in the catalogue."""
    folder = SAMPLE_DATA / "ratings"
    bundled = [PairSet(name, "en", folder / f"{name.lower()}.txt") for name in _BUNDLED]
    return (*bundled, *(PairSet(*row) for row in _downloads() if row[0] != "google"))


@cache
def analogy_sets() -> tuple[AnalogySet, ...]:
    """The Google analogies, which come with gensim, and their translations."""
    english = AnalogySet("google", "en", gensim_data("questions-words.txt"))
    return (english, *(AnalogySet(*row) for row in _downloads() if row[0] == "google"))


def credited(name: str) -> str:
    """A set's name, with its source if it is in the catalogue."""
    entry = next((each for each in (*pair_sets(), *analogy_sets()) if each.name == name), None)
    return Message(f"{name} (", entry.credit, ")") if entry else name


def default_sets(language: str) -> tuple[PairSet, ...]:
    """The paper's five sets for English, and the translated ones where there are any."""
    code = language_code(language)
    return tuple(
        entry
        for entry in pair_sets()
        if entry.language == code
        and (entry.translated or entry.original in _BUNDLED)
        and not entry.original.startswith("WordSim-353-")  # Its halves would count it twice.
    )


def find_pairs(name_or_path: str | os.PathLike[str], progress: Progress = silent) -> Pairs:
    """The pairs in a file or, if there is no such file, the catalogue's set of that name."""
    entry = _find(os.fspath(name_or_path), pair_sets())
    return entry.load(progress) if entry else read_pairs(name_or_path)


def find_analogies(name_or_path: str | os.PathLike[str], progress: Progress = silent) -> Analogies:
    """The questions in a file or, if there is no such file, the catalogue's set of that name."""
    entry = _find(os.fspath(name_or_path), analogy_sets())
    return entry.load(progress) if entry else read_analogies(name_or_path)


def _find(name: str, entries: tuple[SomeEntry, ...]) -> SomeEntry | None:
    """The entry with that name, or None if a file has it."""
    # Unlike pathlib's, these answer False for a name that is too long to be a file's.
    if os.path.exists(name) and not os.path.isdir(name):  # noqa: PTH110, PTH112
        return None
    for spelling in _with_language_codes(name):
        for entry in entries:
            if entry.is_called(spelling):
                return entry
    english = ", ".join(entry.name for entry in entries if not entry.translated)
    translations = [entry for entry in entries if entry.translated]
    languages = ", ".join(dict.fromkeys(entry.language for entry in translations))
    raise InputError(
        f"“{name}” is neither a file nor a known test set. Give a file's path, or one of "
        f"{english}. Some have translations, named like {translations[0].name}, into {languages}."
    )


def _with_language_codes(name: str) -> Iterator[str]:
    """The name, and then `MEN-mt` for `MEN-Maltese`, `MEN-mlt` or `MEN-mt-MT`."""
    yield name
    for gap in re.finditer(r"[-_:\s]", name[:_LONGEST_NAME]):
        with suppress(InputError):
            yield f"{name[: gap.start()]}-{language_code(name[gap.end() :])}"


def _squeezed(name: str) -> str:
    return re.sub(r"[-_:\s]", "", name.lower())


def _downloads() -> list[tuple[str, str, Download]]:
    table = Path(__file__).with_name("downloads.tsv").read_text(encoding="utf-8")
    return [
        (name, language, Download(url, url.rpartition("/")[2], f"sha256:{sha256}"))
        for name, language, sha256, url in csv.reader(table.splitlines()[1:], delimiter="\t")
    ]


@cache
def _read_pairs_once(path: Path) -> Pairs:
    """The catalogue's files never change: they are bundled, or pinned by a checksum."""
    pairs = read_pairs(path, encoding="utf-8")
    pairs.ratings.flags.writeable = False
    return replace(pairs, firsts=_unescaped(pairs.firsts), seconds=_unescaped(pairs.seconds))


def _unescaped(words: tuple[str, ...]) -> tuple[str, ...]:
    """The translation service left `foto&#39;s` for `foto's`."""
    return tuple(map(html.unescape, words))
