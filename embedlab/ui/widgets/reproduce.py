"""The commands and Python that give a page's result without the app, and how to report it."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from embedlab.analysis.training import TrainPlan
from embedlab.citation import citation, software
from embedlab.corpus.lexicon.phrases import AUTO
from embedlab.corpus.sizes import format_size
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Plan
from embedlab.ui import corpora
from embedlab.ui.workspace import Choices, Workspace

STOP_WORDS, PHRASES = "stop-words.txt", "phrases.txt"


def reproduce(
    space: Workspace,
    *plans: Plan[Any],
    title: str = "Reproduce and cite this",
    other_slices: Mapping[Slice, Plan[Any]] | None = None,
) -> None:
    """The `plans` run on the chosen slice. A page that draws other slices too gives their plans."""
    box = _opened(title)
    if box is None:
        return
    commands, python = [], []
    sentences: list[str] = []
    sliced = [(space.part, plan) for plan in plans] + list((other_slices or {}).items())
    for part, plan in sliced:
        corpus_words, corpus_python = corpus_of(replace(space, part=part))
        if part != space.part:
            python.append(f"corpus = {corpus_python}")
        for call in map(_with_file_names, plan.calls):
            commands.append(call.command(corpus_words))
            python.append(f"print({call.python()})")
        sentences += plan.provenance
    _show(box, space, commands, python)
    _cite(box, title, sentences)


def reproduce_vectors(
    space: Workspace, title: str, python: str, command: Sequence[str] = ()
) -> None:
    """Training, and then a line that uses `vectors` and a command that uses their file."""
    if box := _opened(title):
        plan = TrainPlan(space.selection, space.method)
        [train] = plan.calls
        commands: list[Sequence[str]] = [train.command(corpus_of(space)[0])]
        if command:
            commands.append(command)
        _show(box, space, commands, [f"vectors = {train.python()}", python])
        _cite(box, title, plan.provenance)


def reproduce_corpus(space: Workspace) -> None:
    title = "Reproduce and cite this"
    if box := _opened(title):
        command = ["embedlab", "stats", *corpus_of(space)[0]]
        _show(box, space, [command], ["print(corpus, corpus.tokens(0, 20))"])
        _cite(box, title, [software(), space.selection.description])


def corpus_of(chosen: Choices) -> tuple[list[str], str]:
    """The corpus and its slice, as a command's words and as Python."""
    options = _read_options(chosen.source)
    words = list(chosen.option.typed)
    arguments = [repr(path) for path in chosen.option.typed]
    for name, value in options.items():
        words += _as_flag(name, value)
        arguments.append(f"{name}={value!r}")
    slice_words, slice_calls = _slice_of(chosen.part)
    return words + slice_words, f"embedlab.read_corpus({', '.join(arguments)}){slice_calls}"


def _read_options(source: Source) -> dict[str, Any]:
    """The arguments of `read_corpus` that are not at their defaults."""
    options: dict[str, Any] = {}
    for name in ("language", "encoding", "format", "column", "documents", "name_fields"):
        if getattr(source, name):
            options[name] = getattr(source, name)
    if source.header_rows is not None:
        options["header_rows"] = source.header_rows
    if source.tokenizer != "words":
        options["tokenizer"] = source.tokenizer
    if source.lemmas:
        options["lemmas"] = Path(source.lemmas).name
    if source.fields:
        options["fields"] = Path(source.fields).name
    if source.duplicates != "keep":
        options["duplicates"] = source.duplicates
    if not source.clean:
        options["clean"] = False
    if source.stop_words:
        options["stop_words"] = list(source.stop_words)
    if source.phrases:
        options["phrases"] = AUTO if source.phrases == AUTO else list(source.phrases)
    return options


def _as_flag(name: str, value: object) -> list[str]:
    """A command takes a list from a file, which the page offers to download."""
    flag = name.replace("_", "-")
    if value is False:
        return [f"--no-{flag}"]
    if isinstance(value, list):
        return [f"--{flag}", STOP_WORDS if name == "stop_words" else PHRASES]
    return [f"--{flag}", str(value)]


def _slice_of(part: Slice) -> tuple[list[str], str]:
    words: list[str] = []
    calls = ""
    for condition in part.where:
        words += ["--where", condition]
    if part.where:
        calls += f".where({', '.join(map(repr, part.where))})"
    if part.kind == "range":
        stop = part.start + part.size
        words += ["--range", f"{part.start}:{stop}"]
        calls += f".range({part.start:_}, {stop:_})"
    elif part.kind != "whole":
        words += [f"--{part.kind}", format_size(part.size).replace(",", "")]
        calls += f".{part.kind}({part.size:_})"
    return words, calls


def _with_file_names(call: Call) -> Call:
    """Pages know an upload by its label, and its owner by the name of its file."""
    files = {
        name: tuple(map(corpora.typed, call.options.get(name, ()))) for name in ("pairs", "vectors")
    }
    return replace(call, options=call.options | files)


def _opened(title: str) -> Any:
    """Nothing is drawn while it is closed: the syntax highlighter would hold up the charts."""
    box = st.expander(title, key=title, on_change="rerun", icon=":material/terminal:")
    return box if box.open else None


def _show(box: Any, chosen: Choices, commands: Sequence[Sequence[str]], python: list[str]) -> None:
    """Code blocks are plain text, so users' words are safe in them."""
    with box:
        st.code("\n".join(map(shlex.join, commands)), "bash", wrap_lines=True)
        lists = {STOP_WORDS: chosen.source.stop_words, PHRASES: chosen.source.phrases}
        needed = [name for name in lists if name in commands[0]]
        for name in needed:
            st.download_button(
                f"The commands need {name}",
                "".join(f"{entry}\n" for entry in lists[name]),
                name,
                key=f"{name} for {commands[0][1]} {len(commands)}",
                on_click="ignore",
                icon=":material/download:",
            )
        lines = ["import embedlab", "", f"corpus = {corpus_of(chosen)[1]}", *python]
        st.code("\n".join(lines), "python", wrap_lines=True)


def _cite(box: Any, key: str, sentences: Sequence[str]) -> None:
    cited = citation(sentences)
    with box:
        st.caption("For the methods section of a paper")
        st.code(cited.paragraph, None, wrap_lines=True)
        if cited.bibtex:
            st.download_button(
                "Its references, as BibTeX",
                f"{cited.bibtex}\n",
                "references.bib",
                key=f"references for {key}",
                on_click="ignore",
                icon=":material/download:",
            )
