"""From what a user is likely to pass to what a plan takes, or else to the right call."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias

from embedlab.analysis.pipeline import Selection, VectorFile, import_task
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError
from embedlab.methods.base import Method
from embedlab.methods.dirichlet import Dirichlet
from embedlab.progress import Progress
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors, load

FileName: TypeAlias = str | os.PathLike[str]
CorpusLike: TypeAlias = Corpus | FileName | Selection
"""A corpus, or its path or name. The commands pass a `Selection`."""

MethodLike: TypeAlias = Method | type[Method] | str

PAPER = Dirichlet()
"""The default method: the smoothing paper's, with its settings."""


def as_selection(corpus: CorpusLike, progress: Progress) -> Selection:
    if isinstance(corpus, Selection):
        return corpus
    if isinstance(corpus, str | os.PathLike):
        corpus = read_corpus(corpus, progress=progress)
    if not isinstance(corpus, Corpus):
        raise InputError(
            f"The first argument must be a corpus, not {type(corpus).__name__}. Write "
            "`corpus = embedlab.read_corpus(...)`, which takes files, a DataFrame or strings."
        )
    return Selection.of(corpus)


def as_vectors(vectors: Any) -> Vectors:
    if isinstance(vectors, Vectors):
        return vectors
    if isinstance(vectors, Corpus):
        raise InputError("Train first, as in `embedlab.evaluate(embedlab.train(corpus))`.")
    return load(vectors) if isinstance(vectors, str | os.PathLike) else Vectors.from_gensim(vectors)


def as_tuple(given: Any) -> tuple[Any, ...]:
    """One item where several may stand is a list of one, and a string is one item."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return tuple(given)
    return (given,)


def vector_files(paths: Iterable[FileName]) -> tuple[tuple[str, Task[Vectors]], ...]:
    """Each file once, by name, with the task that loads it."""
    names = dict.fromkeys(os.fspath(path) for path in paths)
    return tuple((name, import_task(VectorFile(name, _digest(name)))) for name in names)


def _digest(name: str) -> str:
    if not Path(name).is_file():
        raise InputError(
            f"There is no file {name}. Give the path of a .vec, .bin or .embedlab file."
        )
    with Path(name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
