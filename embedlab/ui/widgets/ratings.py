"""The test sets that a visitor can score on: the catalogue's for the language, and their own."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from embedlab.corpus.tokenize.languages import language_code
from embedlab.errors import InputError
from embedlab.evaluation.datasets.catalogue import PairSet, default_sets, pair_sets
from embedlab.evaluation.datasets.pairs import Pairs, read_pairs
from embedlab.storage.downloads import Download
from embedlab.storage.uploads import Upload
from embedlab.ui import state
from embedlab.ui.corpora import label_of, uploads
from embedlab.ui.widgets import downloads

_BY_NAME = {entry.name: entry for entry in pair_sets()}


def set_names() -> list[str]:
    """Every set that could be chosen by hand."""
    ready = [entry.name for entry in pair_sets() if not entry.needs_download]
    return [*ready, *map(label_of, uploads().of_kind("ratings"))]


def chosen_sets(language: str) -> tuple[Pairs, ...]:
    """The sets chosen in the sidebar or, by default, all that there are for the language."""
    own = {label_of(upload): upload for upload in uploads().of_kind("ratings")}
    names = state.all_chosen("sets") or [
        *(entry.name for entry in default_sets(language) if not entry.needs_download),
        *(name for name, upload in own.items() if _is_in(upload, language)),
    ]
    return tuple(uploaded(own[name]) if name in own else _catalogued(name) for name in names)


def language_of(typed: str) -> str:
    """The code under which ratings are filed."""
    if not typed.strip():
        raise InputError("Say which language the ratings are in, with a code such as en or mt.")
    return language_code(typed.strip())


def credit(pairs: Pairs) -> str:
    return _BY_NAME[pairs.name].credit if pairs.name in _BY_NAME else "your upload"


def uploaded(upload: Upload) -> Pairs:
    rows = upload.options.get("header_rows")
    header_rows = int(rows) if rows else None
    return _read(uploads().paths(upload)[0], label_of(upload), upload.id, header_rows)


def offer_translations(language: str) -> None:
    """If the catalogue has sets for the language that are not here yet, offer to fetch them."""
    wanted: list[PairSet] = [entry for entry in default_sets(language) if entry.needs_download]
    if wanted:
        downloads.offer(
            f"ratings {language}",
            f"{len(wanted)} machine-translated test sets (under 1 MB)",
            [entry.source for entry in wanted if isinstance(entry.source, Download)],
            f"embedlab cache fill CORPUS --language {language}",
        )


def _is_in(upload: Upload, language: str) -> bool:
    """An older upload may say `mlt` for `mt`."""
    return language_code(upload.options["language"]) == language_code(language)


@st.cache_resource(max_entries=50, ttl=600, show_spinner=False)
def _read(path: Path, name: str, upload: str, header_rows: int | None) -> Pairs:
    return replace(read_pairs(path, header_rows=header_rows), name=name, uploads=(upload,))


@st.cache_resource(max_entries=50, show_spinner=False)
def _catalogued(name: str) -> Pairs:
    return _BY_NAME[name].load()
