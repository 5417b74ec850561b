"""The corpora that a visitor can reach: the catalogue, --data-dir and their own uploads.

Pages and links name a corpus by its label, which is only ever looked up here, never used as a path.
"""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from embedlab.analysis.pipeline import VectorFile, import_task
from embedlab.corpus.catalogue import CATALOGUE, Entry, find_entry
from embedlab.corpus.lexicon.word_lists import parse_phrases, parse_stop_words
from embedlab.corpus.source import Source
from embedlab.storage.home import home
from embedlab.storage.uploads import DamagedUpload, Kind, Upload, Uploads
from embedlab.tasks.task import Task
from embedlab.ui.server.launch import forget_upload, is_owner, visitor
from embedlab.vectors.vectors import Vectors

SHARED_QUOTA = 2**30

_TITLES = {
    "sample": "Wikipedia sample (English)",
    "toy": "Toy text (English)",
    "toy:harbour": "Toy logbook, by year (English)",
}


@dataclass(frozen=True)
class CorpusOption:
    """One corpus in the sidebar's menu."""

    label: str
    paths: tuple[str, ...]
    typed: tuple[str, ...]
    """What its owner would type on the command line. The server's own paths are not shown."""
    entry: Entry | None = None
    upload: Upload | None = None

    @property
    def title(self) -> str:
        return _TITLES.get(self.label, self.label)

    def source(self, options: dict[str, str]) -> Source:
        """The corpus with its reading options, which come as the sidebar's texts."""
        given = {name: text.strip() for name, text in options.items() if text.strip()}
        stop_words = parse_stop_words(given.pop("stop_words", ""))
        phrases = given.pop("phrases", "")
        listed = parse_phrases(given.pop("listed_phrases", ""))
        lemmas = _find_upload("lemmas", given.pop("lemmas", ""))
        fields = _find_upload("fields", given.pop("fields", ""))
        parsed = {
            "uploads": tuple(upload.id for upload in (self.upload, lemmas, fields) if upload),
            "header_rows": int(given.pop("header_rows")) if "header_rows" in given else None,
            "clean": given.pop("clean", "") != "off",
            "stop_words": stop_words,
            "lemmas": _path_of(lemmas) if lemmas else None,
            "fields": _path_of(fields) if fields else None,
            "phrases": listed if phrases == "listed" else phrases or (),
        }
        return Source(self.paths, **given, **parsed)  # type: ignore[arg-type]


def uploads() -> Uploads:
    return Uploads(visitor()) if is_owner() else Uploads(visitor(), SHARED_QUOTA)


def on_offer() -> dict[str, CorpusOption]:
    options = [_catalogued(entry) for entry in CATALOGUE.values() if not entry.needs_download]
    options += map(_catalogued, _downloaded_wikipedias())
    options += [
        CorpusOption(f"data/{path.name}", (str(path),), (path.name,)) for path in _data_dir()
    ]
    options += map(_uploaded, uploads().of_kind("corpus"))
    return {option.label: option for option in options}


def label_of(upload: Upload) -> str:
    return f"yours/{upload.name}"


def typed(label: str) -> str:
    """What its owner would type for a test set or for vectors: an upload's is its file's name."""
    own = [*uploads().of_kind("ratings"), *uploads().of_kind("vectors")]
    return next((Path(upload.files[0]).name for upload in own if label_of(upload) == label), label)


def change_option(upload: Upload, name: str, value: str) -> None:
    """Change one thing about how an upload is read. Another tab may have changed others since."""
    if current := uploads().current(upload):
        options = current.options | {name: value}
        uploads().save(replace(current, options=options))


def remove(upload: Upload | DamagedUpload) -> None:
    """Delete an upload, and everything that was computed from it."""
    forget_upload(upload.id)
    uploads().remove(upload)


def _find_upload(kind: Kind, identity: str) -> Upload | None:
    found = uploads().of_kind(kind) if identity else []
    return next((upload for upload in found if upload.id == identity), None)


def _path_of(upload: Upload) -> str:
    return str(uploads().paths(upload)[0])


def _uploaded(upload: Upload) -> CorpusOption:
    paths = uploads().paths(upload)
    names = tuple(path.name for path in paths)
    return CorpusOption(label_of(upload), tuple(map(str, paths)), names, upload=upload)


def _catalogued(entry: Entry) -> CorpusOption:
    return CorpusOption(entry.name, (entry.name,), (entry.name,), entry=entry)


def _downloaded_wikipedias() -> list[Entry]:
    dumps = sorted((home() / "downloads").glob("*wiki-latest-pages-articles.xml.bz2"))
    found = (find_entry(f"wikipedia:{dump.name.partition('wiki-latest')[0]}") for dump in dumps)
    return [entry for entry in found if entry]


def _data_dir() -> list[Path]:
    """Its files and folders, less hidden ones and links that lead out of it."""
    folder = os.environ.get("EMBEDLAB_DATA_DIR")
    if not folder:
        return []
    root = Path(folder).resolve()
    visible = sorted(path for path in root.glob("*") if not path.name.startswith("."))
    ours = home().resolve()  # It holds other visitors' uploads.

    def is_allowed(target: Path) -> bool:
        overlaps_home = ours.is_relative_to(target) or target.is_relative_to(ours)
        return target.is_relative_to(root) and not overlaps_home

    return [path for path in visible if is_allowed(path.resolve())]


def imported_vectors() -> dict[str, Task[Vectors]]:
    """By label, the task that loads each."""
    own = uploads()
    return {
        label_of(upload): import_task(
            VectorFile(str(own.paths(upload)[0]), upload.id, (upload.id,))
        )
        for upload in own.of_kind("vectors")
    }
