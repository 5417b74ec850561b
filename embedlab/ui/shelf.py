"""The corpora that a visitor can reach: the catalogue, --data-dir and their own uploads.

Pages and links name a corpus by its label, which is only ever looked up here, never used as a path.
"""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from embedlab.corpus.catalogue import CATALOGUE, Entry, find_entry
from embedlab.corpus.source import Source
from embedlab.corpus.stop_words import parse_stop_words
from embedlab.storage.home import home
from embedlab.storage.uploads import Upload, Uploads
from embedlab.ui.server import board, is_shared, visitor

SHARED_QUOTA = 2**30


@dataclass(frozen=True)
class Book:
    """One corpus on the shelf."""

    label: str
    paths: tuple[str, ...]
    typed: tuple[str, ...]
    """What its owner would type on the command line. The server's own paths are not shown."""
    entry: Entry | None = None
    upload: Upload | None = None

    def source(self, options: dict[str, str]) -> Source:
        given = {name: text.strip() for name, text in options.items() if text.strip()}
        stop_words = parse_stop_words(given.pop("stop_words", ""))
        return Source(self.paths, **given, stop_words=stop_words)  # type: ignore[arg-type]


def uploads() -> Uploads:
    return Uploads(visitor(), SHARED_QUOTA) if is_shared() else Uploads(visitor())


def shelf() -> dict[str, Book]:
    own = uploads()
    books = [_catalogued(entry) for entry in CATALOGUE.values() if not entry.needs_download]
    books += [_catalogued(entry) for entry in _downloaded_wikipedias()]
    books += [Book(f"data/{path.name}", (str(path),), (path.name,)) for path in _data_dir()]
    for upload in own.of_kind("corpus"):
        paths = own.paths(upload)
        typed = tuple(path.name for path in paths)
        books.append(Book(label_of(upload), tuple(map(str, paths)), typed, upload=upload))
    return {book.label: book for book in books}


def label_of(upload: Upload) -> str:
    return f"yours/{upload.name}"


def remember(upload: Upload, options: dict[str, str], source: Source) -> None:
    """Keep how an upload is read, and note the digest by which its results can be deleted."""
    digests = list(dict.fromkeys([*upload.digests, source.digest]))
    if (changed := replace(upload, options=options, digests=digests)) != upload:
        uploads().save(changed)


def remove(upload: Upload) -> None:
    """Delete an upload, and everything that was computed from it."""
    for digest in upload.digests:
        board().forget(visitor(), digest)
    uploads().remove(upload)


def _catalogued(entry: Entry) -> Book:
    return Book(entry.name, (entry.name,), (entry.name,), entry=entry)


def _downloaded_wikipedias() -> list[Entry]:
    dumps = sorted((home() / "downloads").glob("*wiki-latest-pages-articles.xml.bz2"))
    found = (find_entry(f"wikipedia:{dump.name.partition('wiki-latest')[0]}") for dump in dumps)
    return [entry for entry in found if entry]


def _data_dir() -> list[Path]:
    """Its files and folders, less hidden ones and links that lead out of it."""
    if not (folder := os.environ.get("EMBEDLAB_DATA_DIR")):
        return []
    root = Path(folder).resolve()
    visible = sorted(path for path in root.glob("*") if not path.name.startswith("."))
    ours = home().resolve()  # It holds other visitors' uploads.
    return [
        path
        for path in visible
        if (target := path.resolve()).is_relative_to(root)
        and not (ours.is_relative_to(target) or target.is_relative_to(ours))
    ]
