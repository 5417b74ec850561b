"""The `.embedlab` format: an uncompressed zip of JSON and NumPy arrays. See docs/formats.md."""

import io
import json
import math
import zipfile
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np

from embedlab.corpus.tokenize.spelling import is_plain
from embedlab.corpus.tokenize.tokenizer import EDITION, Tokenizer
from embedlab.errors import InputError
from embedlab.vectors.contexts import Contexts
from embedlab.vectors.data import VectorData
from embedlab.vectors.formats.limits import check_memory
from embedlab.vectors.ngrams import Ngrams

VERSION = 3
"""The newest. Vectors get the oldest version that can hold them, which more releases open."""

MANIFEST = "embedlab.json"

_RARE = 1e-4
"""A share of the tokens. Any encyclopedia has a few words, such as ʼal, that the editions part."""


def write_native(vectors: VectorData, file: BinaryIO) -> None:
    ngrams, contexts, tokenizer = vectors.ngrams, vectors.contexts, vectors.tokenizer
    members: dict[str, Any] = {
        MANIFEST: {
            "version": _version(vectors),
            "tokenizer": tokenizer and tokenizer.settings,
            "spelling": tokenizer and tokenizer.edition,
            "settings": vectors.settings,
            "notices": vectors.notices,
            "provenance": vectors.provenance,
            "frequencies": vectors.frequencies is not None,
            "ngrams": ngrams and {"shortest": ngrams.shortest, "longest": ngrams.longest},
        },
        "words.json": vectors.words,
        "vectors.npy": vectors.matrix,
    }
    if vectors.frequencies is not None:
        members["frequencies.npy"] = vectors.frequencies
    if ngrams is not None:
        members |= {"ngrams.json": ngrams.grams, "ngrams.npy": ngrams.matrix}
    if contexts is not None:
        members |= {"contexts.npy": contexts.matrix, "distance_weights.npy": contexts.weights}
    if vectors.source_weights is not None:
        members["source_weights.npy"] = vectors.source_weights
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date, so that equal vectors give equal files.
            with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as member:
                if name.endswith(".npy"):
                    np.save(member, np.ascontiguousarray(content), allow_pickle=False)
                else:
                    member.write(json.dumps(content, default=lambda item: item.tolist()).encode())


def _version(vectors: VectorData) -> int:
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
    older, known = replace(vectors.tokenizer, edition=1), set(vectors.words)
    mistaken = [
        row
        for row, word in enumerate(vectors.words)
        if not is_plain(word) and (form := older.normalise(word)) != word and form in known
    ]
    seen = np.ones(len(vectors)) if vectors.frequencies is None else vectors.frequencies
    return bool(seen[mistaken].sum() > _RARE * seen.sum())


def read_native(archive: zipfile.ZipFile, name: str) -> VectorData:
    check_memory(sum(member.file_size for member in archive.infolist()), name)
    try:
        manifest = json.loads(archive.read(MANIFEST))
        version = _expect(manifest["version"], int)
        if version <= VERSION:
            return _read_members(archive, manifest)
    except Exception as error:  # zipfile, json and NumPy each have their own ways to fail.
        raise damaged(name) from error
    raise InputError(
        f"{name} was written by a newer embedlab, in version {version} of the format. "
        f"This one reads up to version {VERSION}. Upgrade embedlab."
    )


def damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged or cut short. Copy it again, or save it again.")


def _read_members(archive: zipfile.ZipFile, manifest: dict[str, Any]) -> VectorData:
    tokenizer = ngrams = contexts = source_weights = None
    if saved := manifest["tokenizer"]:
        lists = {name: _strings(saved.get(name, [])) for name in ("stop_words", "phrases")}
        lemmas, edition = _expect(saved.get("lemmas", ""), str), manifest.get("spelling", 1)
        if _expect(edition, int) not in (1, EDITION):
            raise ValueError(f"no edition {edition}")
        tokenizer = Tokenizer(**saved | lists | {"lemmas": lemmas, "edition": edition})
    if sizes := manifest["ngrams"]:
        ngrams = Ngrams(
            _strings(json.loads(archive.read("ngrams.json"))),
            _array(archive.read("ngrams.npy")),
            _expect(sizes["shortest"], int),
            _expect(sizes["longest"], int),
        )
    if manifest["version"] == 2 or "contexts.npy" in archive.namelist():
        contexts = Contexts(
            _array(archive.read("contexts.npy")), _array(archive.read("distance_weights.npy"))
        )
    if "source_weights.npy" in archive.namelist():
        source_weights = _array(archive.read("source_weights.npy"))
    return VectorData(
        words=_strings(json.loads(archive.read("words.json"))),
        matrix=_array(archive.read("vectors.npy")),
        frequencies=_array(archive.read("frequencies.npy")) if manifest["frequencies"] else None,
        tokenizer=tokenizer,
        settings=_expect(manifest["settings"], dict),
        ngrams=ngrams,
        notices=_strings(manifest["notices"]),
        contexts=contexts,
        source_weights=source_weights,
        provenance=_strings(manifest.get("provenance", [])),
    )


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
