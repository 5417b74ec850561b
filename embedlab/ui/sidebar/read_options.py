"""The sidebar's fields for how a text is read.

An upload keeps them in its own record, which changes only when its owner changes a field. For any
other corpus they live in the link.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from embedlab.corpus.io.formats import FORMATS
from embedlab.storage.uploads import Kind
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
    "clean",
)

OF_FIELDS = ("where", "overlay_by", "field", "by", "side_a", "side_b", "unit")

BORDERS = {"": "Automatic", "file": "File", "paragraph": "Paragraph", "line": "Line"}
ABOUT_BORDER = (
    "Where one document ends and the next begins. Words on either side of a border do not count as "
    "near each other, so choose Line if the lines are unrelated sentences."
)
FORMAT_TITLES = {"": "Detected"} | {
    name: form.title if name in ("docx", "xlsx") else form.title[0].upper() + form.title[1:]
    for name, form in FORMATS.items()
}
HEADER_ROWS = {"": "Detected"} | {str(rows): str(rows) for rows in range(21)}
ABOUT_HEADER_ROWS = "The rows of titles and names at the top of a table. Empty rows do not count."
_TOKENIZERS = {
    "words": "Words of any language",
    "whitespace": "Split at spaces only",
    "enwik": "Only a to z, for English",
}
_PHRASES = {"": "None", "auto": "Find them automatically", "listed": "Those that I list"}
_DUPLICATES = {"keep": "Keep them", "drop": "Drop all but the first"}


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


@dataclass(frozen=True)
class Controls:
    """Draws the control of an option. A page may repeat one of the sidebar's in another `place`."""

    corpus: CorpusOption
    place: str = "sidebar"

    def text(self, widget: Callable[..., Any], label: str, name: str, **look: Any) -> str:
        upload = self.corpus.upload
        value = upload.options.get(name, "") if upload else state.chosen(name)
        if not state.is_hidden():
            widget(label, value, **self._bound(name, value), **look)
        return value

    def menu(self, label: str, name: str, titles: dict[str, str], **look: Any) -> str:
        """The first of the `titles` is the default."""
        codes, upload = list(titles), self.corpus.upload
        value = upload.options.get(name, "") if upload else state.option(name, codes, codes[0])
        value = value if value in codes else codes[0]
        if not state.is_hidden():
            look |= self._bound(name, value, codes[0])
            st.selectbox(label, codes, codes.index(value), titles.__getitem__, **look)
        return value

    def _bound(self, name: str, value: str, default: str = "") -> dict[str, Any]:
        def save(new: str) -> None:
            choose(self.corpus, name, None if new == default else new)

        owner = self.corpus.upload.id if self.corpus.upload else "the link"
        return state.bound(f"{name} of {owner} in {self.place}", value, save)


def fields(corpus: CorpusOption) -> dict[str, str]:
    """Draw every option, and give its value."""
    controls = Controls(corpus)
    options = _format_options(controls) | _word_options(controls) | field_options(controls)
    about = "Documents that repeat an earlier one, but for case, spacing and punctuation."
    options["duplicates"] = controls.menu("Copies", "duplicates", _DUPLICATES, help=about)
    return options


def _format_options(controls: Controls) -> dict[str, str]:
    text, menu = controls.text, controls.menu
    return {
        "language": text(
            st.text_input,
            "Language code",
            "language",
            placeholder="the corpus's own, or en",
            help="Such as mt or Turkish. It decides spelling rules and test sets.",
        ),
        "documents": menu(
            "Document border",
            "documents",
            BORDERS,
            help=ABOUT_BORDER,
        ),
        "tokenizer": menu(
            "Tokenizer", "tokenizer", _TOKENIZERS, help="How the text is cut into words."
        ),
        "clean": menu(
            "Cleaning",
            "clean",
            {"": "On", "off": "Off"},
            help="Takes out web addresses, licences and captions' notes, and joins broken words.",
        ),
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
    }


def _word_options(controls: Controls) -> dict[str, str]:
    text, menu = controls.text, controls.menu
    options = {
        "stop_words": text(
            st.text_area, "Stop words", "stop_words", placeholder="Words to leave out"
        ),
        "lemmas": menu(
            "Lemmas",
            "lemmas",
            {"": "None"} | _uploads("lemmas"),
            help="A list by which “went” counts as “go”. Add one on the Corpus page.",
        ),
        "phrases": menu(
            "Phrases", "phrases", _PHRASES, help="Each becomes one token, such as united_states."
        ),
    }
    if options["phrases"] == "listed":
        example = "united states\nhouse of commons"
        options["listed_phrases"] = text(
            st.text_area, "One phrase a line", "listed_phrases", placeholder=example
        )
    return options


def field_options(controls: Controls, **look: Any) -> dict[str, str]:
    return {
        "fields": controls.menu(
            "Table of fields",
            "fields",
            {"": "One among the files, if any"} | _uploads("fields"),
            help="A table with a column of file names, and others such as year and speaker. Add "
            "one on the Corpus page.",
            **look,
        ),
        "name_fields": controls.text(
            st.text_input,
            "Fields in file names",
            "name_fields",
            placeholder="{year}-{author}",
            help="That example reads 1790-Adams.txt. Write {} for a part that you do not need.",
            **look,
        ),
    }


def _uploads(kind: Kind) -> dict[str, str]:
    return {upload.id: upload.name for upload in corpora.uploads().of_kind(kind)}
