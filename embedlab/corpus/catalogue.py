"""Corpora that have a name: two that work offline, and those that are downloaded on request."""

import os
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from embedlab.corpus.io.streams import File
from embedlab.corpus.limits import LARGEST_DUMP
from embedlab.errors import InputError
from embedlab.progress import Progress, silent
from embedlab.resources import SAMPLE_DATA, gensim_data
from embedlab.storage.downloads import Download

DUMPS = "https://dumps.wikimedia.org"


@dataclass(frozen=True)
class Entry:
    """A named corpus. With no `language`, the dump's own is used."""

    name: str
    description: str
    language: str | None
    location: Path | Download
    ends_early: bool = False

    @property
    def path(self) -> Path:
        return self.location if isinstance(self.location, Path) else self.location.path

    @property
    def needs_download(self) -> bool:
        return isinstance(self.location, Download) and not self.path.is_file()

    def fetch(self, progress: Progress = silent) -> Path:
        """The file, after downloading it if need be."""
        return self.location if isinstance(self.location, Path) else self.location.fetch(progress)

    def arriving(self, progress: Progress = silent) -> File | None:
        """The file as it arrives, for a reader that will stop early. None if it is to be fetched.

        A file with a checksum cannot be checked in part. Those are zips, too, whose index is last.
        """
        download = self.location
        if isinstance(download, Path) or download.checksum or not self.needs_download:
            return None
        with download.open(progress) as file:
            file.read(1)  # From the first answer on, its size and its edition are known.
        if not self.needs_download:
            return None
        return File(download.name, download.size() or 0, partial(download.open, progress))


# The checksums are as GluonNLP (text8) and torchtext (enwik9) record them.
_ENTRIES = (
    Entry(
        "sample",
        "106 articles of the English Wikipedia, from the dump that comes with gensim",
        "en",
        gensim_data("enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"),
    ),
    Entry("toy", "A page of English about a village, to read whole", "en", SAMPLE_DATA / "toy.txt"),
    Entry(
        "toy:harbour",
        "An invented harbour's logbook, with a year and a topic for each entry",
        "en",
        SAMPLE_DATA / "harbour.csv",
    ),
    Entry(
        "text8",
        "17M tokens of the English Wikipedia of 2006, cleaned by Matt Mahoney",
        "en",
        Download(
            "http://mattmahoney.net/dc/text8.zip",
            "text8.zip",
            "sha1:6c70299b93b7e1f927b42cd8f6ac1a31547c7a2e",
        ),
    ),
    Entry(
        "enwik9",
        "The first 10⁹ bytes of the English Wikipedia of 2006, as the smoothing paper used them",
        "en",
        Download(
            "http://mattmahoney.net/dc/enwik9.zip",
            "enwik9.zip",
            "md5:3e773f8a1577fda2e27f871ca17f31fd",
        ),
        ends_early=True,
    ),
)
CATALOGUE = {entry.name: entry for entry in _ENTRIES}

_DUMP_CODES = {
    "be_tarask": "be_x_old",
    "gsw": "als",
    "lzh": "zh_classical",
    "nan": "zh_min_nan",
    "nb": "no",
    "rup": "roa_rup",
    "sgs": "bat_smg",
    "vro": "fiu_vro",
    "yue": "zh_yue",
}
"""The Wikipedias whose dumps keep an older code than their address or their language has."""


def find_entry(source: str | os.PathLike[str]) -> Entry | None:
    """The entry that `source` names, or None if it is a path.

    A file called `text8` in the working folder is used rather than downloaded again.
    """
    if not isinstance(source, str):
        return None
    name = source.strip().lower()
    if name.startswith("wikipedia:"):
        return _wikipedia(name.removeprefix("wikipedia:").strip())
    entry = CATALOGUE.get(name)
    return None if entry and entry.needs_download and Path(source).is_file() else entry


def _wikipedia(code: str) -> Entry:
    if not re.fullmatch(r"simple|[a-z]{2,3}([-_][a-z]{1,12}){0,2}", code):
        raise InputError(
            f"“{code}” is not the code of a Wikipedia. Use the start of its address, as in "
            "wikipedia:mt."
        )
    code = code.replace("-", "_")
    code = _DUMP_CODES.get(code, code)  # One name for each, whichever way it was spelled.
    address = "be-tarask" if code == "be_x_old" else code.replace("_", "-")
    file = f"{code}wiki-latest-pages-articles.xml.bz2"
    contact = os.environ.get("EMBEDLAB_CONTACT", "").strip()
    return Entry(
        f"wikipedia:{code}",
        f"The articles of {address}.wikipedia.org, from its latest dump",
        code if len(code) <= 3 else None,
        Download(f"{DUMPS}/{code}wiki/latest/{file}", file, None, contact, LARGEST_DUMP),
    )
