"""The sidebar's fields for how a text is read.

An upload keeps them for itself, in fields of its own, so that what the browser still holds for
another corpus can never be saved over them. For any other corpus they live in the link.
"""

from typing import Any, get_args

import streamlit as st

from embedlab.corpus.report import Border
from embedlab.corpus.tokenizer import TokenizerKind
from embedlab.ui.link import linked
from embedlab.ui.shelf import Book

_OWN = "the corpus's own"
_BLANK = {
    "language": "",
    "documents": None,
    "tokenizer": None,
    "column": "",
    "encoding": "",
    "stop_words": "",
}


def key_of(book: Book, option: str) -> str:
    return f"{option} of {book.upload.id}" if book.upload else option


def reset() -> None:
    """For a callback: one corpus's options and test sets mean nothing to the next."""
    st.session_state.update(_BLANK, sets=[])


def fields(book: Book) -> dict[str, str]:
    def kept(option: str) -> dict[str, Any]:
        if not book.upload:
            return linked(option)
        key = key_of(book, option)
        st.session_state.setdefault(key, book.upload.options.get(option) or _BLANK[option])
        return {"key": key}

    options = {
        "language": st.text_input(
            "Language code",
            placeholder=f"{_OWN}, or en",
            help="Such as mt or tr. It decides case rules and test sets.",
            **kept("language"),
        ),
        "documents": st.selectbox(
            "Document border",
            get_args(Border),
            None,
            placeholder=_OWN,
            help="Windows never cross it.",
            **kept("documents"),
        ),
        "tokenizer": st.selectbox(
            "Tokenizer",
            get_args(TokenizerKind),
            None,
            placeholder="words",
            help="whitespace is for text that is tokenized already; enwik is the paper's cleaning, "
            "for English only.",
            **kept("tokenizer"),
        ),
        "column": st.text_input("Text column", placeholder="detected", **kept("column")),
        "encoding": st.text_input(
            "Encoding", placeholder="detected", help="Such as windows-1252.", **kept("encoding")
        ),
        "stop_words": st.text_area(
            "Stop words", placeholder="Words to leave out", **kept("stop_words")
        ),
    }
    return {name: text or "" for name, text in options.items()}
