"""The sidebar's fields for how a text is read.

An upload keeps them in its own record, which changes only when its owner changes a field. For any
other corpus they live in the link.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from embedlab.corpus.io.formats import FORMATS
from embedlab.ui import corpora, state
from embedlab.ui.corpora import CorpusOption

OPTIONS = (
    "language",
    "documents",
    "tokenizer",
    "format",
    "column",
    "header_rows",
    "encoding",
    "stop_words",
    "lemmas",
    "phrases",
    "listed_phrases",
    "fields",
    "name_fields",
    "duplicates",
)

OF_FIELDS = ("where", "overlay_by", "field", "by", "side_a", "side_b", "unit")

BORDERS = {"": "The corpus's own", "file": "File", "paragraph": "Paragraph", "line": "Line"}
FORMAT_TITLES = {"": "Detected"} | {
    name: form.title if name in ("docx", "xlsx") else form.title[0].upper() + form.title[1:]
    for name, form in FORMATS.items()
}
HEADER_ROWS = {"": "Detected"} | {str(rows): str(rows) for rows in range(21)}
ABOUT_HEADER_ROWS = "The rows of titles and names at the top of a table. Empty rows do not count."
_TOKENIZERS = {
    "words": "Words of any language",
    "whitespace": "Split at spaces only",
    "enwik": "The paper's, for English",
}
_PHRASES = {"": "None", "auto": "Find them automatically", "listed": "Those that I list"}


def choose(corpus: CorpusOption, name: str, value: str | None) -> None:
    """For a callback."""
    if corpus.upload:
        corpora.change_option(corpus.upload, name, value or "")
    else:
        state.choose(name, value)


def reset() -> None:
    """For a callback: one corpus's options, fields and test sets mean nothing to the next."""
    for name in (*OPTIONS, *OF_FIELDS, "sets"):
        state.choose(name, None)


def fields(corpus: CorpusOption) -> dict[str, str]:
    def kept(name: str, value: str) -> dict[str, Any]:
        assert corpus.upload
        return state.bound(f"{name} of {corpus.upload.id}", value, partial(choose, corpus, name))

    def text(widget: Callable[..., Any], label: str, name: str, **look: Any) -> str:
        if not corpus.upload:
            return state.text(widget, label, name, **look)
        value = corpus.upload.options.get(name, "")
        return widget(label, value, **kept(name, value), **look)

    def menu(label: str, name: str, titles: dict[str, str], **look: Any) -> str:
        codes = list(titles)
        if not corpus.upload:
            return state.one_of(st.selectbox, label, name, titles, codes[0], **look)
        value = corpus.upload.options.get(name, "")
        value = value if value in codes else codes[0]
        look |= kept(name, value)
        return st.selectbox(label, codes, codes.index(value), titles.__getitem__, **look)

    options = {
        "language": text(
            st.text_input,
            "Language code",
            "language",
            placeholder="the corpus's own, or en",
            help="Such as mt or Turkish. It decides spelling rules and test sets.",
        ),
        "documents": menu("Document border", "documents", BORDERS, help="Windows never cross it."),
        "tokenizer": menu("Tokenizer", "tokenizer", _TOKENIZERS),
        "format": menu("Format", "format", FORMAT_TITLES),
        "column": text(
            st.text_input,
            "Text column",
            "column",
            placeholder="detected",
            help="A table's column, an ELAN tier or a Toolbox marker.",
        ),
        "header_rows": menu("Header rows", "header_rows", HEADER_ROWS, help=ABOUT_HEADER_ROWS),
        "encoding": text(
            st.text_input,
            "Encoding",
            "encoding",
            placeholder="detected",
            help="Such as windows-1252.",
        ),
        "stop_words": text(
            st.text_area, "Stop words", "stop_words", placeholder="Words to leave out"
        ),
    }
    lists = {"": "None"} | {
        upload.id: upload.name for upload in corpora.uploads().of_kind("lemmas")
    }
    about = "A list by which “went” counts as “go”. Add one on the Corpus page."
    options["lemmas"] = menu("Lemmas", "lemmas", lists, help=about)
    about = "Each becomes one token, such as united_states."
    options["phrases"] = menu("Phrases", "phrases", _PHRASES, help=about)
    if options["phrases"] == "listed":
        look = {"placeholder": "united states\nhouse of commons"}
        options["listed_phrases"] = text(
            st.text_area, "One phrase a line", "listed_phrases", **look
        )
    return options
