"""The choice of format, column and header, beside the lines that show whether it is right."""

from collections.abc import Callable, Mapping, Sequence
from html import escape

import streamlit as st

from embedlab.corpus.corpus import Corpus
from embedlab.corpus.io.formats import FORMATS
from embedlab.corpus.report import FileRead, SourceLine
from embedlab.corpus.source import Source
from embedlab.tabular.text_column import AmbiguousColumn
from embedlab.ui import state
from embedlab.ui.corpora import CorpusOption
from embedlab.ui.sidebar import read_options
from embedlab.ui.widgets.text import near_words, say, small

_BY_TITLE = {form.title: form for form in FORMATS.values()}


def ask_for_column(option: CorpusOption, source: Source, question: AmbiguousColumn) -> None:
    noun = question.noun
    with st.container(border=True):
        st.subheader("One question first", anchor=False)
        say(f"More than one {noun} of {question.name} could be its text. They begin like this:")
        starts = zip(question.columns[:20], question.examples, strict=False)
        near_words({name: [start] for name, start in starts}, ())
        with st.container(horizontal=True):
            st.selectbox(
                f"Which {noun} holds the text?",
                question.columns,
                None,
                placeholder=f"Choose a {noun}",
                width=300,
                **state.bound("asked column", None, _saver(option, "column")),
            )
            if noun == "column":
                _header_menu(option, source, "Detected")
        if question.allows_several:
            every = ",".join(question.columns)
            st.button("Read them all", on_click=_saver(option, "column"), args=(every,))
            small(
                "That suits a tier for each speaker. To read some of them, write their names with "
                "commas in “Text column”, under “Reading the text” in the sidebar."
            )
        small("You can change it later on the Corpus page.")


def menus(option: CorpusOption, source: Source, files: Sequence[FileRead] = ()) -> None:
    """Without `files`, since the reading failed, they offer a way to undo what was chosen."""
    with_column = [file for file in files if file.column]
    header_sizes = {file.header_rows for file in files} - {None}
    with st.container(horizontal=True):
        titles = read_options.FORMAT_TITLES | {
            "": _detected(source.format, [f.format for f in files])
        }
        # Another format has other columns.
        save = _saver(option, "format", "column", "header_rows")
        _menu("Format", "format", titles, source.format, save)
        if with_column or source.column:
            noun = (_BY_TITLE[with_column[0].format].part if with_column else None) or "column"
            names = [name for file in with_column[:20] for name in file.columns]
            titles = {"": _detected(source.column, [str(file.column) for file in with_column])}
            titles |= {name: name for name in (*names, source.column) if name}
            _menu(
                f"{noun.capitalize()} to read",
                "column",
                titles,
                source.column,
                _saver(option, "column"),
            )
        if header_sizes or source.header_rows is not None:
            _header_menu(option, source, _detected(source.header_rows, [*map(str, header_sizes)]))


def lines_beside_tokens(corpus: Corpus) -> None:
    """The first lines of one file of each format, unless all of it is text."""

    def row(line: SourceLine) -> str:
        tokens = " · ".join(corpus.tokenizer.tokens(line.text))
        taken = escape(tokens) or f"<i>{line.role or ('no token' if line.text else 'not read')}</i>"
        return f'<tr><td dir="auto">{escape(line.source)}</td><td dir="auto">{taken}</td></tr>'

    for file in [file for file in corpus.report.files if file.opening][:3]:
        head = f"<tr><th>The start of {escape(file.name)}</th><th>Tokens</th></tr>"
        st.html(f'<table class="opening">{head}{"".join(map(row, file.opening))}</table>')


def _header_menu(option: CorpusOption, source: Source, detected: str) -> None:
    titles = read_options.HEADER_ROWS | {"": detected}

    def save(rows: str) -> None:
        if rows == "0":  # The columns lose their names.
            read_options.choose(option, "column", None)
        read_options.choose(option, "header_rows", rows)

    about = read_options.ABOUT_HEADER_ROWS
    _menu("Header rows", "header_rows", titles, source.header_rows, save, about)


def _menu(
    label: str,
    name: str,
    titles: Mapping[str, str],
    chosen: object,
    save: Callable[[str], None],
    about: str | None = None,
) -> None:
    codes, value = list(titles), "" if chosen is None else str(chosen)
    # The browser keeps showing an option's old title, unless the menu is a new one.
    kept = state.bound(f"{name} on the page, {titles['']}", value, save)
    st.selectbox(
        label, codes, codes.index(value), titles.__getitem__, help=about, width=260, **kept
    )


def _saver(option: CorpusOption, name: str, *forgotten: str) -> Callable[[str], None]:
    def save(value: str) -> None:
        for other in forgotten:
            read_options.choose(option, other, None)
        read_options.choose(option, name, value)

    return save


def _detected(chosen: object, found: Sequence[str]) -> str:
    different = list(dict.fromkeys(found))
    return f"Detected: {', '.join(different[:3])}" if chosen is None and found else "Detected"
