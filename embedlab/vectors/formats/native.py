"""The `.embedlab` format: an uncompressed zip of JSON and NumPy arrays. See docs/formats.md."""

import io
import json
import math
import zipfile
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np

from embedlab import works
from embedlab.corpus.tokenize.spelling import is_plain
from embedlab.corpus.tokenize.tokenizer import EDITION, Tokenizer
from embedlab.errors import InputError
from embedlab.message import Work, with_works, works_in
from embedlab.vectors.contexts import Adjacent, Contexts
from embedlab.vectors.data import VectorData
from embedlab.vectors.formats.limits import check_memory
from embedlab.vectors.ngrams import Ngrams

VERSION = 4
"""The newest version. A file gets the oldest that can hold it, so that more releases open it."""

MANIFEST = "embedlab.json"

_NEGLIGIBLE_SHARE = 1e-4
"""Any large text has a few words, such as ʼal, that the tokenizer's two editions spell differently.
Below this share of the tokens, they are no reason to shut out older releases."""

_WORKS_OF_OLDER_FILES = (
    works.BOJANOWSKI_2017,
    works.JIANG_2018,
    works.JUNGMAIER_2020,
    works.KHODAK_2018,
    works.LEVY_2015,
    works.MIKOLOV_2013B,
    works.PANTEL_2002,
    works.PENNINGTON_2014,
    works.REHUREK_2010,
)
"""What a methods paragraph could cite before the manifest listed its works."""


def write_native(vectors: VectorData, file: BinaryIO) -> None:
    members = {MANIFEST: _manifest(vectors), **_members(vectors)}
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date, so that equal vectors give equal files.
            with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as member:
                if name.endswith(".npy"):
                    np.save(member, np.ascontiguousarray(content), allow_pickle=False)
                else:
                    member.write(json.dumps(content, default=lambda item: item.tolist()).encode())


def _manifest(vectors: VectorData) -> dict[str, Any]:
    ngrams, tokenizer = vectors.ngrams, vectors.tokenizer
    return {
        "version": _version(vectors),
        "tokenizer": tokenizer.settings if tokenizer else None,
        "spelling": tokenizer.edition if tokenizer else None,
        "ordinary_letters": bool(tokenizer and tokenizer.ordinary_letters),
        "own_words": tokenizer.own_words if tokenizer else (),
        "settings": vectors.settings,
        "notices": vectors.notices,
        "provenance": vectors.provenance,
        "works": {work.name: work.key for work in works_in(vectors.provenance)},
        "frequencies": vectors.frequencies is not None,
        "adjacent": vectors.adjacent is not None,
        "ngrams": {"shortest": ngrams.shortest, "longest": ngrams.longest} if ngrams else None,
    }


def _members(vectors: VectorData) -> dict[str, Any]:
    """What the archive holds beside the manifest, by name."""
    members: dict[str, Any] = {"words.json": vectors.words, "vectors.npy": vectors.matrix}
    if vectors.frequencies is not None:
        members["frequencies.npy"] = vectors.frequencies
    if vectors.ngrams is not None:
        members["ngrams.json"] = vectors.ngrams.grams
        members["ngrams.npy"] = vectors.ngrams.matrix
    if vectors.contexts is not None:
        members["contexts.npy"] = vectors.contexts.matrix
        members["distance_weights.npy"] = vectors.contexts.weights
    if vectors.adjacent is not None:
        members["adjacent.npy"] = vectors.adjacent.matrix
        members["adjacent_projections.npy"] = vectors.adjacent.projections
        members["adjacent_centre.npy"] = vectors.adjacent.centre
    if vectors.source_weights is not None:
        members["source_weights.npy"] = vectors.source_weights
    return members


def _version(vectors: VectorData) -> int:
    if vectors.adjacent is not None:
        return 4
    tokenizer = vectors.tokenizer
    if tokenizer and (tokenizer.lemmas or tokenizer.phrases or _needs_its_spelling(vectors)):
        return 3
    return 1 if vectors.contexts is None else 2


def _needs_its_spelling(vectors: VectorData) -> bool:
    """Whether a reader of version 1 would often answer for another word, as with `ta` for `Ta'`.

    It finds each word as it is listed, but spells other queries by the first edition's rules.
    """
    if vectors.tokenizer is None or vectors.tokenizer.edition == 1:
        return False
    first_edition = replace(vectors.tokenizer, edition=1)
    known = set(vectors.words)
    mistaken = []
    for row, word in enumerate(vectors.words):
        older_form = word if is_plain(word) else first_edition.normalise(word)
        if older_form != word and older_form in known:
            mistaken.append(row)
    seen = np.ones(len(vectors)) if vectors.frequencies is None else vectors.frequencies
    return bool(seen[mistaken].sum() > _NEGLIGIBLE_SHARE * seen.sum())


def read_native(archive: zipfile.ZipFile, name: str) -> VectorData:
    check_memory(sum(member.file_size for member in archive.infolist()), name)
    try:
        manifest = json.loads(archive.read(MANIFEST))
        version = _expect(manifest["version"], int)
        if version <= VERSION:
            vectors = _read_members(archive, manifest)
            _check_nothing_is_lost(archive, vectors)
            return vectors
    except Exception as error:  # zipfile, json and NumPy each have their own ways to fail.
        raise damaged(name) from error
    raise InputError(
        f"{name} was written by a newer embedlab, in version {version} of the format. "
        f"This one reads up to version {VERSION}. Upgrade embedlab."
    )


def damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged or cut short. Copy it again, or save it again.")


def _read_members(archive: zipfile.ZipFile, manifest: dict[str, Any]) -> VectorData:
    def array(name: str) -> np.ndarray:
        return _array(archive.read(name))

    def strings(name: str) -> tuple[str, ...]:
        return _strings(json.loads(archive.read(name)))

    ngrams = contexts = adjacent = source_weights = None
    if manifest["ngrams"]:
        shortest = _expect(manifest["ngrams"]["shortest"], int)
        longest = _expect(manifest["ngrams"]["longest"], int)
        ngrams = Ngrams(strings("ngrams.json"), array("ngrams.npy"), shortest, longest)
    if manifest["version"] == 2 or "contexts.npy" in archive.namelist():
        contexts = Contexts(array("contexts.npy"), array("distance_weights.npy"))
    if manifest.get("adjacent"):
        adjacent = Adjacent(
            array("adjacent.npy"), array("adjacent_projections.npy"), array("adjacent_centre.npy")
        )
    if "source_weights.npy" in archive.namelist():
        source_weights = array("source_weights.npy")
    return VectorData(
        words=strings("words.json"),
        matrix=array("vectors.npy"),
        frequencies=array("frequencies.npy") if manifest["frequencies"] else None,
        tokenizer=_read_tokenizer(manifest),
        settings=_expect(manifest["settings"], dict),
        ngrams=ngrams,
        notices=_strings(manifest["notices"]),
        contexts=contexts,
        adjacent=adjacent,
        source_weights=source_weights,
        provenance=_read_provenance(manifest),
    )


def _read_tokenizer(manifest: dict[str, Any]) -> Tokenizer | None:
    saved = manifest["tokenizer"]
    if not saved:
        return None
    edition = _expect(manifest.get("spelling", 1), int)
    if edition not in (1, EDITION):
        raise ValueError(f"no edition {edition}")
    checked = {
        "stop_words": _strings(saved.get("stop_words", [])),
        "phrases": _strings(saved.get("phrases", [])),
        "lemmas": _expect(saved.get("lemmas", ""), str),
        "edition": edition,
        "ordinary_letters": _expect(manifest.get("ordinary_letters", False), bool),
        "own_words": _strings(manifest.get("own_words", [])),
    }
    return Tokenizer(**(saved | checked))


def _read_provenance(manifest: dict[str, Any]) -> tuple[str, ...]:
    cited = list(_WORKS_OF_OLDER_FILES)
    if "works" in manifest:
        cited = [Work(_expect(key, str), name) for name, key in manifest["works"].items()]
    sentences = _strings(manifest.get("provenance", []))
    return tuple(with_works(sentence, cited) for sentence in sentences)


def _check_nothing_is_lost(archive: zipfile.ZipFile, vectors: VectorData) -> None:
    """Refuse an archive in which an optional array could not be found.

    A zip has no checksum over its list of members. One changed byte there can rename a member, or
    turn the rest of the list into a comment. Other files, such as someone's notes, do no harm.
    """
    used = {MANIFEST, *_members(vectors)}
    for member in archive.infolist():
        if member.comment:
            raise ValueError("the list of members is cut short")
        if member.filename not in used:
            with archive.open(member) as file:
                if file.read(len(np.lib.format.MAGIC_PREFIX)) == np.lib.format.MAGIC_PREFIX:
                    raise ValueError(f"an array has the unknown name {member.filename}")


def _array(data: bytes) -> np.ndarray:
    """A view of the numbers in a `.npy` file. `np.load` would first allocate whatever it claims."""
    file = io.BytesIO(data)
    np.lib.format.read_magic(file)
    shape, column_major, dtype = np.lib.format.read_array_header_1_0(file)
    if dtype.kind not in "fiu":
        raise TypeError(f"expected numbers, not {dtype}")
    numbers = np.frombuffer(data, dtype, count=math.prod(shape), offset=file.tell())
    return numbers.reshape(shape, order="F" if column_major else "C")


def _strings(items: Any) -> tuple[str, ...]:
    return tuple(_expect(item, str) for item in _expect(items, list))


def _expect(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}")
    return value
