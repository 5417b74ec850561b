"""A task names a result before it exists: a pure function and its arguments.

An argument may be another task, so a sweep or a map is a small graph. The same graph runs in this
process, on an executor (`runner.py`) or on the app's workers (`jobs/`), and a task's key is its
name in the store.
"""

import dataclasses
import hashlib
import inspect
import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version
from typing import Any, Generic, Literal, TypeVar, get_type_hints

from embedlab.methods.base import Method
from embedlab.progress import Progress, silent

ALGORITHMS = 8
"""Part of every key. Raise it when a change alters any stored result or its fields.

`tests/tasks/test_stored_results.py` fails if that is forgotten.
"""

Result = TypeVar("Result", covariant=True)

_type_hints = cache(get_type_hints)
_installed_version = cache(version)

Pool = Literal["quick", "long", "map"]
"""The app has three pools of workers, so that a quick task never waits behind a long one."""


class Task(Generic[Result]):
    """The call `function(*arguments)`, with `progress=` too if the function takes it.

    Parameters
    ----------
    function
        A pure function at the top of a module, with an annotated return type.
    *arguments
        Other tasks, values with a `digest`, dataclasses, tuples and plain values. An argument
        that comes from a visitor's files has their ids as its `uploads`.
    kept
        Whether the result is stored. If not, the task runs as part of the task that needs it.
    pool
        Which of the app's workers run it.
    local
        Whether it reads this machine's files, and so cannot be sent to a cluster.
    libraries
        The packages, by their names for pip, in whose next version the result may differ.
    """

    def __init__(
        self,
        function: Callable[..., Result],
        *arguments: Any,
        kept: bool = True,
        pool: Pool = "long",
        local: bool = False,
        libraries: tuple[str, ...] = (),
    ) -> None:
        self.function = function
        self.arguments = arguments
        self.kept = kept
        self.pool = pool
        self.local = local
        self.libraries = libraries

    @cached_property
    def key(self) -> str:
        """The result's name in the store. It changes with everything that the result depends on."""
        name = f"{self.function.__module__}.{self.function.__qualname__}"
        identity = (ALGORITHMS, name, _identity(self.arguments), *self._library_versions())
        digest = hashlib.sha256(repr(identity).encode()).hexdigest()
        return f"{self.function.__name__}-{digest[:32]}"

    def _library_versions(self) -> list[str]:
        """The versions of the task's own libraries, and of those of a method that it is given."""
        libraries = list(self.libraries)
        for argument in _leaves(self.arguments):
            if isinstance(argument, Method):
                libraries += argument.libraries
        return [f"{library} {_installed_version(library)}" for library in libraries]

    @property
    def kind(self) -> Any:
        """The type of the result."""
        return _type_hints(self.function)["return"]

    @cached_property
    def needs(self) -> tuple["Task[Any]", ...]:
        """The kept tasks whose results this one takes, directly or through tasks that are not."""
        found: dict[str, Task[Any]] = {}
        for argument in _leaves(self.arguments):
            if isinstance(argument, Task):
                needs = (argument,) if argument.kept else argument.needs
                found.update((need.key, need) for need in needs)
        return tuple(found.values())

    @cached_property
    def uploads(self) -> frozenset[str]:
        """The ids of the uploads that the result comes from. It is deleted with any of them."""
        ids: set[str] = set()
        for argument in _leaves(self.arguments):
            ids.update(getattr(argument, "uploads", ()))
        return frozenset(ids)

    def recipe(self) -> "Recipe":
        """This task without the graph above it, to be called with the results of its `needs`."""
        places = {need.key: _Need(place) for place, need in enumerate(self.needs)}
        return Recipe(self.function, _detach(self.arguments, places))


@dataclass(frozen=True)
class _Need:
    """In a recipe's arguments, this stands for the result of the task's need at this place."""

    place: int


@dataclass(frozen=True)
class Recipe:
    """What is sent to another process to run one task."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]

    def __call__(self, *needs: Any, progress: Progress = silent) -> Any:
        arguments = _fill(self.arguments, needs, progress)
        if "progress" in inspect.signature(self.function).parameters:
            return self.function(*arguments, progress=progress)
        return self.function(*arguments)


def missing(tasks: Sequence[Task[Any]], done: Callable[[Task[Any]], bool]) -> list[Task[Any]]:
    """What must run for these tasks to be done, each after what it needs."""
    return list(_undone(tasks, done, set()))


# These are not nested in their callers. A nested function that calls itself is a reference cycle,
# which would keep whole matrices in memory until the garbage collector next runs.


def _undone(
    tasks: Sequence[Task[Any]], done: Callable[[Task[Any]], bool], seen: set[str]
) -> Iterator[Task[Any]]:
    for task in tasks:
        if task.key not in seen:
            seen.add(task.key)
            if not done(task):
                yield from _undone(task.needs, done, seen)
                yield task


def _detach(argument: Any, places: dict[str, _Need]) -> Any:
    """The argument with a placeholder for each kept task, and a recipe for each other task."""
    if type(argument) is tuple:
        return tuple(_detach(item, places) for item in argument)
    if not isinstance(argument, Task):
        return argument
    if argument.kept:
        return places[argument.key]
    return Recipe(argument.function, _detach(argument.arguments, places))


def _fill(argument: Any, needs: tuple[Any, ...], progress: Progress) -> Any:
    """The reverse of `_detach`: placeholders become results, and recipes are run."""
    if type(argument) is tuple:
        return tuple(_fill(item, needs, progress) for item in argument)
    if isinstance(argument, Recipe):
        return argument(*needs, progress=progress)
    return needs[argument.place] if isinstance(argument, _Need) else argument


def _leaves(arguments: tuple[Any, ...]) -> Iterator[Any]:
    """The arguments, with nested tuples flattened."""
    for argument in arguments:
        if type(argument) is tuple:
            yield from _leaves(argument)
        else:
            yield argument


@cache
def _class_name(kind: type) -> str:
    """A user's own class may be edited and defined again, so each definition gets a new name."""
    ours = kind.__module__.startswith("embedlab.")
    return kind.__name__ if ours else f"{kind.__name__} {secrets.token_hex(8)}"


def _identity(argument: Any) -> Any:
    """Plain values whose `repr` is the same for equal arguments, in every process."""
    if isinstance(argument, Task):
        return argument.key
    if hasattr(argument, "digest"):
        # Results repeat the name and the notices, so these tell two equal texts apart.
        # So do the uploads, or two visitors who have the same file would share its results.
        marks = (getattr(argument, mark, None) for mark in ("name", "notices", "uploads"))
        return argument.digest, *marks
    if isinstance(argument, tuple):
        return tuple(map(_identity, argument))
    if dataclasses.is_dataclass(argument):
        values = tuple(getattr(argument, field.name) for field in dataclasses.fields(argument))
        return _class_name(argument.__class__), _identity(values)
    if argument is None or isinstance(argument, str | int | float):
        return argument
    raise TypeError(f"A {type(argument).__name__} cannot be part of a task's key.")
