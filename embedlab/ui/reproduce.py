"""The command and the Python lines that give a page's result without the app."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from embedlab.corpus.slices import format_size
from embedlab.methods.base import Method
from embedlab.ui import ratings
from embedlab.ui.workspace import Choices, Workspace

_OWN_FLAGS = {
    "smoothing": "--lambda",
    "window": "--window",
    "dim": "--dim",
    "min_count": "--min-count",
}


@dataclass(frozen=True)
class Fragment:
    """The same thing as command-line words and as Python."""

    words: tuple[str, ...]
    python: str


def corpus_of(chosen: Choices) -> Fragment:
    source, part = chosen.source, chosen.part
    options: dict[str, Any] = {
        name: value
        for name in ("language", "encoding", "column", "documents")
        if (value := getattr(source, name))
    }
    if source.tokenizer != "words":
        options["tokenizer"] = source.tokenizer
    words = [
        *chosen.book.typed,
        *(w for name, value in options.items() for w in (f"--{name}", value)),
    ]
    if source.stop_words:
        words += ["--stop-words", "stop-words.txt"]
        options["stop_words"] = list(source.stop_words)
    python = f"embedlab.read_corpus({_arguments(*chosen.book.typed, **options)})"
    if part.kind == "range":
        words += ["--range", f"{part.start}:{part.end}"]
        python += f".range({part.start:_}, {part.end:_})"
    elif part.kind != "whole":
        words += [f"--{part.kind}", format_size(part.size).replace(",", "")]
        python += f".{part.kind}({part.size:_})"
    return Fragment(tuple(words), python)


def method_of(method: Method, without: str = "") -> Fragment:
    settings = {name: value for name, value in method.changed().items() if name != without}
    words = [] if method.name == "dirichlet" else ["--method", method.name]
    for name, value in settings.items():
        words += (
            [_OWN_FLAGS[name], str(value)] if name in _OWN_FLAGS else ["--set", f"{name}={value}"]
        )
    return Fragment(tuple(words), f"embedlab.{type(method).__name__}({_arguments(**settings)})")


def scoring_of(space: Workspace) -> Fragment:
    names = [ratings.typed(pairs) for pairs in space.sets]
    words = [word for name in names for word in ("--pairs", name)] + ["--missing", space.missing]
    return Fragment(tuple(words), _arguments(pairs=names, missing=space.missing))


def reproduce(
    chosen: Choices,
    commands: Sequence[Sequence[str]],
    python: Sequence[str],
    title: str = "Reproduce this",
) -> None:
    """`python` may use `corpus`. Code blocks are plain text, so users' words are safe in them."""
    box = st.expander(title, key=title, on_change="rerun", icon=":material/terminal:")
    if not box.open:  # The browser's syntax highlighter would hold up the first chart.
        return
    with box:
        st.code(
            "\n".join(f"embedlab {shlex.join(words)}" for words in commands),
            "bash",
            wrap_lines=True,
        )
        lines = ["import embedlab", "", f"corpus = {corpus_of(chosen).python}", *python]
        st.code("\n".join(lines), "python", wrap_lines=True)


def training_steps(space: Workspace) -> tuple[list[str], str]:
    """The command that writes `vectors.embedlab`, and the line that makes `vectors`."""
    method = method_of(space.method)
    command = ["train", *corpus_of(space).words, *method.words, "-o", "vectors.embedlab"]
    return command, f"vectors = embedlab.train(corpus, {method.python})"


def reproduce_training(space: Workspace) -> None:
    command, line = training_steps(space)
    reproduce(space, [command], [line, "vectors.save('vectors.embedlab')"], "Reproduce these")


def _arguments(*values: object, **named: object) -> str:
    return ", ".join([*map(repr, values), *(f"{name}={value!r}" for name, value in named.items())])
