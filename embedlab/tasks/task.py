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
from typing import Any, Generic, Literal, TypeVar, get_type_hints

from embedlab.progress import Progress, silent

ALGORITHMS = 4
"""Part of every key. Raise it when a change alters any stored result or its fields."""

Result = TypeVar("Result", covariant=True)

_type_hints = cache(get_type_hints)

Pool = Literal["quick", "long", "map"]
"""The app has three pools of workers, so that a quick task never waits behind a long one."""


class Task(Generic[Result]):
    """`function(*arguments)`, with `progress=` too if the function takes it.

    A task that is not to be `kept` is never stored or sent anywhere: it runs as part of the task
    that needs it. The `pool` picks the app's workers. A `local` task reads this machine's files.
    Arguments are tasks, values with a `digest`, dataclasses, tuples and plain values.
    One that comes from a visitor's files has their ids as its `uploads`.
    """

    def __init__(
        self,
        function: Callable[..., Result],
        *arguments: Any,
        kept: bool = True,
        pool: Pool = "long",
        local: bool = False,
    ) -> None:
        self.function, self.arguments = function, arguments
        self.kept, self.pool, self.local = kept, pool, local

    @cached_property
    def key(self) -> str:
        name = f"{self.function.__module__}.{self.function.__qualname__}"
        identity = repr((ALGORITHMS, name, _identity(self.arguments)))
        return f"{self.function.__name__}-{hashlib.sha256(identity.encode()).hexdigest()[:32]}"

    @property
    def kind(self) -> Any:
        """The type of the result."""
        return _type_hints(self.function)["return"]

    @cached_property
    def needs(self) -> tuple["Task[Any]", ...]:
        """The kept tasks whose results this one takes, directly or through tasks that are not."""
        tasks = [leaf for leaf in _leaves(self.arguments) if isinstance(leaf, Task)]
        found = [need for task in tasks for need in ((task,) if task.kept else task.needs)]
        return tuple({need.key: need for need in found}.values())

    @cached_property
    def uploads(self) -> frozenset[str]:
        """The ids of the uploads that the result comes from. It is deleted with any of them."""
        return frozenset().union(
            *(getattr(leaf, "uploads", ()) for leaf in _leaves(self.arguments))
        )

    def recipe(self) -> "Recipe":
        """This task without the graph above it, to be called with the results of its `needs`."""
        places = {need.key: _Need(place) for place, need in enumerate(self.needs)}
        return Recipe(self.function, _detach(self.arguments, places))


@dataclass(frozen=True)
class _Need:
    place: int


@dataclass(frozen=True)
class Recipe:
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
    if type(argument) is tuple:
        return tuple(_detach(item, places) for item in argument)
    if not isinstance(argument, Task):
        return argument
    if argument.kept:
        return places[argument.key]
    return Recipe(argument.function, _detach(argument.arguments, places))


def _fill(argument: Any, needs: tuple[Any, ...], progress: Progress) -> Any:
    if type(argument) is tuple:
        return tuple(_fill(item, needs, progress) for item in argument)
    if isinstance(argument, Recipe):
        return argument(*needs, progress=progress)
    return needs[argument.place] if isinstance(argument, _Need) else argument


def _leaves(arguments: tuple[Any, ...]) -> Iterator[Any]:
    for argument in arguments:
        if type(argument) is tuple:
            yield from _leaves(argument)
        else:
            yield argument


@cache
def _class_name(kind: type) -> str:
    """Someone's own class may be edited and defined again, so its results serve it alone."""
    ours = kind.__module__.startswith("embedlab.")
    return kind.__name__ if ours else f"{kind.__name__} {secrets.token_hex(8)}"


def _identity(argument: Any) -> Any:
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
