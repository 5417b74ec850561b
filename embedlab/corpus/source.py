"""A corpus that has not been read yet: where it is and how to read it."""

import hashlib
import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from embedlab.corpus.catalogue import find_entry
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.io.files import folder_names, on_disk
from embedlab.corpus.io.streams import explained
from embedlab.corpus.limits import LARGEST_TEXT
from embedlab.corpus.read import read_corpus
from embedlab.corpus.report import Border, Duplicates, FileSkipped
from embedlab.corpus.tokenize.tokenizer import TokenizerKind, has_icu
from embedlab.progress import Progress, silent
from embedlab.storage.downloads import Download

_VERSION = 7
"""Raised whenever the same files and options would give another corpus."""


@dataclass(frozen=True)
class Source:
    """The arguments of `read_corpus`, as a value that can be sent to another process."""

    paths: tuple[str, ...]
    language: str | None = None
    encoding: str | None = None
    column: str | None = None
    documents: Border | None = None
    tokenizer: TokenizerKind = "words"
    stop_words: tuple[str, ...] = ()
    lemmas: str | None = None
    """The path of the list."""
    phrases: str | tuple[str, ...] = ()
    header_rows: int | None = None
    format: str | None = None
    fields: str | None = None
    """The path of the table."""
    name_fields: str | None = None
    duplicates: Duplicates = "keep"
    clean: bool = True
    uploads: tuple[str, ...] = ()
    """In the app, the ids of the uploads that the files and the lists belong to."""

    def read(self, progress: Progress = silent, stop_after: int | None = None) -> Corpus:
        return read_corpus(
            *self.paths,
            language=self.language,
            encoding=self.encoding,
            column=self.column,
            documents=self.documents,
            tokenizer=self.tokenizer,
            stop_words=self.stop_words,
            stop_after=stop_after,
            progress=progress,
            lemmas=self.lemmas,
            phrases=self.phrases,
            header_rows=self.header_rows,
            format=self.format,
            fields=self.fields,
            name_fields=self.name_fields,
            duplicates=self.duplicates,
            clean=self.clean,
        )

    @property
    def digest(self) -> str:
        """Changes with the files' bytes and names and the options, but not if all are moved."""
        files = [_identify(path) for path in self.paths]
        folders = list(map(str, folder_names(self.paths)))
        lists = {"lemmas": self.lemmas, "fields": self.fields}
        contents = {name: _identify(path) for name, path in lists.items() if path}
        options = vars(self) | {"paths": folders} | contents
        content = [_VERSION, has_icu(), files, options]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _identify(source: str) -> list[tuple[str, str]]:
    """The name and the hash of each file. Nothing is downloaded for it."""
    entry = find_entry(source)
    download = entry.location if entry else None
    if isinstance(download, Download) and (download.checksum or not download.path.is_file()):
        return [(download.name, download.checksum or f"{download.url} {download.edition}")]
    files = []
    for name, found in on_disk(entry.path if entry else Path(source).expanduser()):
        if isinstance(found, FileSkipped):
            files.append((name, found.reason))
            continue
        with explained(name):
            status = found.stat()
            files.append((name, _hash(found.absolute(), status.st_size, status.st_mtime_ns)))
    return files


@lru_cache(maxsize=1 << 17)
def _hash(path: Path, size: int, modified: int) -> str:
    with path.open("rb") as file:
        if size > LARGEST_TEXT:  # Only its start can ever be read, and a refusal should be quick.
            return f"{size} {modified} {hashlib.sha256(file.read(1 << 24)).hexdigest()}"
        return hashlib.file_digest(file, "sha256").hexdigest()
