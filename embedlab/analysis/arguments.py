"""From the corpora, methods and stores that a user is likely to pass to those that a plan takes.

What is plainly meant is accepted, and the rest gets an `InputError` that shows the right call.
Numbers, words and paths are checked in `embedlab.checks`.
"""

import hashlib
import os
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, TypeAlias

from embedlab.analysis.pipeline import Selection, VectorFile, import_task
from embedlab.checks import FileName, as_path, as_strings, as_tuple, wrong_argument
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError
from embedlab.methods import as_method
from embedlab.methods.base import Method
from embedlab.methods.dirichlet import Dirichlet
from embedlab.progress import Progress
from embedlab.storage.store import Store
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors, load

CorpusLike: TypeAlias = Corpus | FileName | Selection
"""A corpus, or its path or name. The commands pass a `Selection`."""

MethodLike: TypeAlias = Method | type[Method] | str
StoreLike: TypeAlias = Store | FileName | bool | None

PAPER = Dirichlet()
"""The default method: the smoothing paper's, with its settings."""


def as_selection(corpus: CorpusLike, progress: Progress) -> Selection:
    """The corpus as plans take it. A path or a name is read first."""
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
    """Vectors from themselves, from a file or from gensim's."""
    if isinstance(vectors, Vectors):
        return vectors
    if isinstance(vectors, Corpus):
        raise InputError("Train first, as in `embedlab.evaluate(embedlab.train(corpus))`.")
    if isinstance(vectors, str | os.PathLike):
        return load(vectors)
    return Vectors.from_gensim(vectors)


def as_store(store: object) -> Store | None:
    """A store from itself or from its folder. True stands for the store that the commands use."""
    if store is None or store is False:
        return None
    if store is True:
        return Store()
    if isinstance(store, Store):
        return store
    if isinstance(store, str | os.PathLike):
        return Store(as_path("store", store))
    raise wrong_argument("store", "an `embedlab.Store` or the path of a folder", store)


def as_executor(executor: Any) -> Executor | None:
    """Anything that takes work as the executors of `concurrent.futures` do."""
    if executor is not None and not hasattr(executor, "submit"):
        wanted = "an executor, such as `concurrent.futures.ProcessPoolExecutor()`"
        raise wrong_argument("executor", wanted, executor)
    return executor


def as_methods(methods: object) -> tuple[Method, ...]:
    """Any number of methods, each given as itself, its class or its name."""
    return tuple(as_method(method) for method in as_tuple(methods))


def as_tuned_names(tune: object) -> str | tuple[str, ...]:
    """What `suggest` is to tune. True and False mean what `--tune` and its absence do."""
    if tune is True:
        return "all"
    if tune is False or tune is None:
        return "lambda"
    return tune if isinstance(tune, str) else as_strings("tune", tune)


def vector_files(paths: object) -> tuple[tuple[str, Task[Vectors]], ...]:
    """Each file once, by name, with the task that loads it."""
    paths = as_tuple(paths)
    for path in paths:
        as_path("vectors", path)
    names = dict.fromkeys(os.fspath(path) for path in paths)
    return tuple((name, import_task(VectorFile(name, _digest(name)))) for name in names)


def _digest(name: str) -> str:
    if not Path(name).is_file():
        raise InputError(
            f"There is no file {name}. Give the path of a .vec, .bin or .embedlab file."
        )
    with Path(name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
