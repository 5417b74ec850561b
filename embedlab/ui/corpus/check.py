"""Corpus: was the text read correctly?"""

import pandas as pd
import streamlit as st

from embedlab.analysis.coverage import coverage_task
from embedlab.charts.corpus import zipf_plot
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.slices import Slice
from embedlab.corpus.statistics import Statistics, statistics_of
from embedlab.tasks.task import Task
from embedlab.ui import jobs, state
from embedlab.ui.corpus import cleaning, groups
from embedlab.ui.sidebar import read_options
from embedlab.ui.widgets import ratings, read_choices, show
from embedlab.ui.widgets.reproduce import reproduce_corpus
from embedlab.ui.widgets.text import finding, notes, small, source
from embedlab.ui.workspace import Workspace
from embedlab.wording import counted, times

EXCERPT = 120
_PLACES = {percent: f"{percent}%" for percent in range(101)}


def check(space: Workspace) -> None:
    corpus = space.corpus
    name = space.option.title
    subject = name if space.part == Slice() else f"This slice of {name}"
    finding(
        f"{subject} has {counted(len(corpus), 'token')} (running words) and "
        f"{counted(len(corpus.words), 'type')} (different words) in "
        f"{counted(len(corpus.titles), 'document')}, read as {space.language_name}. "
        f"{(corpus.frequencies == 1).mean():.0%} of the types are seen once."
    )
    if space.option.entry:
        small(f"{space.option.entry.description}.")
    border = corpus.report.suggested_border
    if border and not space.source.documents:
        st.button(
            f"Make each {border} a document",
            on_click=read_options.choose,
            args=(space.option, "documents", border),
        )
    if corpus.report.copies and space.source.duplicates == "keep":
        drop = (space.option, "duplicates", "drop")
        label = f"Drop {counted(corpus.report.copies, 'repeated document')}"
        st.button(label, on_click=read_options.choose, args=drop)
    st.subheader("The text beside its tokens", anchor=False)
    with st.container():
        if not space.option.entry:
            read_choices.menus(space.option, space.source, corpus.report.files)
        read_choices.lines_beside_tokens(corpus)
    _excerpt(corpus)
    with st.container():
        cleaning.what_was_cleaned(space)
    with st.container():
        groups.fields_of_files(space)
    with st.container():
        groups.groups(corpus)
        groups.phrases(corpus)
    with st.container():
        task = Task(statistics_of, space.text, pool="quick")
        if found := jobs.need("statistics", [task], "Looking at the text"):
            _statistics(space, found[0])
    with st.container():
        _coverage(space)
    _files(corpus)
    reproduce_corpus(space)


def _excerpt(corpus: Corpus) -> None:
    percent = state.one_of(st.select_slider, "Place in the text", "place", _PLACES, 0, width=400)
    start = max(len(corpus) - EXCERPT, 0) * percent // 100
    left, right = st.columns(2, border=True)
    with left:
        small(f"As written, in {corpus.context(start).citation}")
        source(corpus.text(start, start + EXCERPT))
    with right:
        small("As embedlab reads it")
        source(" · ".join(corpus.tokens(start, start + EXCERPT)))


def _statistics(space: Workspace, statistics: Statistics) -> None:
    repeats = statistics.repeated_documents.examples + statistics.repeated_lines.examples
    if statistics.notices or statistics.repeated_documents.copies:
        st.subheader("Repeated text", anchor=False)
        notes(statistics.notices)
        frame = pd.DataFrame(
            [(r.times, r.text, r.title) for r in repeats],
            columns=["Times", "Repeated text", "First in"],
        )
        show.table(frame.drop_duplicates(), "repeats")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.subheader("Word frequencies", anchor=False)
        show.chart(zipf_plot(statistics), "zipf", "How often each word is seen, against its rank")
        if found := jobs.need("counts", [space.counts], "Counting"):
            size, cells = len(found[0].words), len(found[0].values)
            small(
                f"Of the {size:,} × {size:,} possible pairs of words, {1 - cells / size**2:.2%} "
                f"never stand within {counted(space.method.window, 'word')} of each other."
            )
    with right:
        st.subheader("Most frequent", anchor=False)
        top = {"Word": space.corpus.words[:200], "Seen": space.corpus.frequencies[:200]}
        show.table(pd.DataFrame(top), "frequent-words", rows=10)


def _coverage(space: Workspace) -> None:
    st.subheader("Rated words in this text", anchor=False)
    if not space.sets:
        small(f"There are no ratings for {space.language_name} here. You can add your own.")
    ratings.offer_translations(space.language)
    if not space.sets:
        return
    task = coverage_task(space.text, space.sets, space.method.min_count)
    found = jobs.need("coverage", [task], "Looking up the rated words")
    if not found:
        return
    rows = [
        {
            "Test set": pairs.name,
            "By": ratings.credit(pairs),
            "Pairs": coverage.pairs,
            "Covered": coverage.covered,
            "Share": 100 * coverage.covered / coverage.pairs,
            "Missing words": ", ".join(coverage.missing[:2000]),
        }
        for pairs, coverage in zip(space.sets, found[0], strict=True)
    ]
    about = (
        "A test set is a list of word pairs that people have rated for similarity. A pair is "
        "covered if both its words are in the text."
    )
    if space.method.min_count > 1:
        about += f" With your minimum count, each must be seen {times(space.method.min_count)}."
    small(about)
    wide = {"Missing words": st.column_config.TextColumn(width="large")}
    show.table(pd.DataFrame(rows), "coverage", {"Share": "%.0f%%"}, column_config=wide)


def _files(corpus: Corpus) -> None:
    st.subheader("Files", anchor=False)
    read = (
        pd.DataFrame(map(vars, corpus.report.files))
        .drop(columns=["columns", "opening"])
        .astype({"header_rows": "Int64"})
        .dropna(axis=1, how="all")
    )
    show.table(read.rename(columns=lambda name: name.replace("_", " ").capitalize()), "files")
    small("To choose another encoding or language, open “Reading the text” in the sidebar.")
    if corpus.report.skipped:
        show.table(
            pd.DataFrame(
                [(f.name, f.reason) for f in corpus.report.skipped], columns=["Skipped", "Why"]
            ),
            "skipped-files",
        )
