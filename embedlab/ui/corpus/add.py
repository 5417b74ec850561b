"""Corpus: add text, ratings or vectors, or download a corpus from the catalogue."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from embedlab.analysis.pipeline import corpus_task
from embedlab.corpus.catalogue import CATALOGUE, find_entry
from embedlab.corpus.lexicon.lemmas import read_lemmas
from embedlab.corpus.tokenize.languages import language_code
from embedlab.errors import EmbedlabError, InputError
from embedlab.message import joined
from embedlab.storage.downloads import Download
from embedlab.storage.uploads import Kind, Upload
from embedlab.ui import corpora, jobs, state
from embedlab.ui.corpora import imported_vectors
from embedlab.ui.sidebar import read_options
from embedlab.ui.sidebar.panel import choose_corpus
from embedlab.ui.widgets import downloads, ratings
from embedlab.ui.widgets.text import problem, say, small
from embedlab.ui.widgets.words import choose_word
from embedlab.ui.workspace import choices
from embedlab.wording import listed

_LANGUAGE_HELP = "Such as en, mt or Turkish. It decides which ratings go with which text."
_ENDINGS = re.compile(r"(\.[a-z][a-z\d]{0,7})?(\.(gz|bz2|xz|zst|zip))?$", re.IGNORECASE)


Files = list[tuple[str, bytes]]


@dataclass(frozen=True)
class Uploader:
    """A box for the files of one kind of upload, with a button that adds them."""

    kind: Kind
    title: str
    about: str
    label: str
    """For those who cannot see the box."""
    button: str

    @contextmanager
    def drawn(self, keep: Callable[[Files], str]) -> Iterator[None]:
        """What is drawn inside stands before the button. `keep` adds the files and says so."""
        small(self.about)
        st.file_uploader(
            self.label, accept_multiple_files=True, key=self._key, label_visibility="collapsed"
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            yield
            look: dict[str, Any] = {"type": "primary", "disabled": not self.picked}
            st.button(self.button, on_click=self._add, args=(keep,), **look)
        outcome = st.session_state.pop(f"_outcome {self.kind}", None)
        if isinstance(outcome, EmbedlabError):
            problem(str(outcome))
        elif outcome:
            say(outcome)

    def draw_folded(self, keep: Callable[[Files], str]) -> None:
        with st.expander(self.title), self.drawn(keep):
            pass

    @property
    def picked(self) -> list[Any]:
        return st.session_state.get(self._key) or []

    @property
    def _key(self) -> str:
        """A new key empties the box, and frees the copy that the server holds in memory."""
        return f"upload {self.kind} {st.session_state.get(f'_added {self.kind}', 0)}"

    def _add(self, keep: Callable[[Files], str]) -> None:
        session = st.session_state
        if not self.picked:  # A second click came before the button was disabled.
            return
        try:
            outcome = keep([(file.name, file.getvalue()) for file in self.picked])
        except EmbedlabError as error:
            session[f"_outcome {self.kind}"] = error
            return
        session[f"_added {self.kind}"] = session.get(f"_added {self.kind}", 0) + 1
        # Leaving this tab would empty the other boxes.
        if self.kind in _SHOWN_IN and not any(other.picked for other in _UPLOADERS):
            state.choose("tab", _SHOWN_IN[self.kind])
        else:
            session[f"_outcome {self.kind}"] = outcome


_TEXT = Uploader(
    "corpus",
    "Your text",
    "Text files, Word documents, PDFs, web pages or spreadsheets, alone or in a zip. Corpus "
    "formats such as TEI, ELAN, Toolbox and CoNLL work too, as do subtitles and Wikipedia dumps. "
    "If a table lists the files with their years or speakers, add it along with them.",
    "Text files",
    "Add the text",
)
_RATINGS = Uploader(
    "ratings",
    "Your ratings",
    "Optional: pairs of words that people have rated for similarity, to test the results against. "
    "Put two words and a score on each row of a text file or a spreadsheet.",
    "Rating files",
    "Add the ratings",
)
_VECTORS = Uploader(
    "vectors",
    "Vectors from elsewhere",
    "word2vec text or binary, fastText .vec, GloVe text or .embedlab, to score, search and map "
    "beside ours.",
    "Vector files",
    "Add the vectors",
)
_LEMMAS = Uploader(
    "lemmas",
    "A list of lemmas",
    "Lines such as “go -> goes, went”, or two columns. Each form of the chosen text then counts "
    "as its lemma, which makes rare words less rare.",
    "List of lemmas",
    "Add and use the list",
)
_FIELDS = Uploader(
    "fields",
    "A table of fields",
    "For a text that you have added already: a column with the names of its files, and others "
    "such as year and speaker. You can then select and contrast groups of documents.",
    "Table of fields to add",
    "Add and use the table",
)
_UPLOADERS = (_TEXT, _RATINGS, _VECTORS, _LEMMAS, _FIELDS)
_SHOWN_IN = {"corpus": None, "lemmas": None, "fields": None, "vectors": "Uploads"}
"""The tab that shows what was added. None is the first."""


def add_text() -> None:
    st.subheader(_TEXT.title, anchor=False)
    with _TEXT.drawn(_keep_text):
        st.text_input(
            "Language of the text",
            placeholder="English, mt, …",
            help=f"{_LANGUAGE_HELP} A Wikipedia dump names its own.",
            key="new language",
            width=170,
        )
        st.selectbox(
            "Document border",
            read_options.BORDERS,
            format_func=read_options.BORDERS.__getitem__,
            help=read_options.ABOUT_BORDER,
            key="new documents",
            width=170,
        )


def add_ratings(language: str) -> None:
    # The examples are chosen until something else is, so their language says nothing.
    is_example = choices().option.label in ("sample", "toy") and not choices().source.language
    usual = "" if is_example else language
    key = f"new ratings language {usual}"
    last_key = st.session_state.get("_ratings language key", key)
    if _RATINGS.picked and st.session_state.get(last_key):
        key = last_key  # Adding a text must not wipe out what was typed for files that wait.
    st.session_state["_ratings language key"] = key
    st.subheader(_RATINGS.title, anchor=False)
    # The language is read at the click, which may be what ends the typing.
    with _RATINGS.drawn(lambda files: _keep_ratings(files, st.session_state[key])):
        st.text_input(
            "Language of the ratings",
            usual,
            placeholder="English, mt, …",
            help=_LANGUAGE_HELP,
            key=key,
            width=170,
        )


def add_vectors() -> None:
    _VECTORS.draw_folded(_keep_vectors)


def add_lemmas() -> None:
    _LEMMAS.draw_folded(_keep_lemmas)


def add_fields() -> None:
    _FIELDS.draw_folded(_keep_fields)


def catalogue() -> None:
    names = [name for name, entry in CATALOGUE.items() if isinstance(entry.location, Download)]
    name = st.selectbox(
        "Corpus to download",
        [*names, "wikipedia:mt", "wikipedia:lb"],
        None,
        accept_new_options=True,
        placeholder="Choose one, or type a Wikipedia, such as wikipedia:cy",
    )
    if not name:
        return
    try:
        entry = find_entry(name) if name in names or name.startswith("wikipedia:") else None
    except InputError as error:
        problem(str(error))
        return
    if entry is None or not isinstance(entry.location, Download):
        problem(
            f"“{name}” is not in the catalogue. For a Wikipedia, type its code, as in wikipedia:mt."
        )
    elif entry.needs_download:
        downloads.offer_corpus(entry.name, entry.description, entry.location)
    else:
        st.button("It is here: use it", type="primary", on_click=choose_corpus, args=(entry.name,))


def _keep_text(files: Files) -> str:
    language = st.session_state["new language"].strip()
    if not language and not all(".xml" in name.lower() for name, _ in files):
        raise InputError("Say which language the text is in, with a code such as en or mt.")
    options = {
        "language": language and language_code(language),
        "documents": st.session_state["new documents"],
    }
    name = listed([upload_name(name) for name, _ in files], 1)
    upload = corpora.uploads().add("corpus", name, files, options)
    choose_corpus(corpora.label_of(upload))
    choose_word("")  # A word from another text is unlikely to be in this one.
    return f"Added {upload.name}, which is now the corpus."


def _keep_ratings(files: Files, typed: str) -> str:
    language, own, told = ratings.language_of(typed), corpora.uploads(), []
    with _all_or_none() as added:
        for file in files:
            added.append(own.add("ratings", upload_name(file[0]), [file], {"language": language}))
            pairs = ratings.uploaded(added[-1])
            told += [f"Added {pairs.name}, for texts in “{language}”: {pairs.layout}"]
            told += pairs.notices
    return joined(told)


def _keep_vectors(files: Files) -> str:
    own = corpora.uploads()
    with st.spinner("Reading the vectors"), _all_or_none() as added:
        for name, data in files:
            added.append(own.add("vectors", upload_name(name), [(name, data)], {}))
            jobs.finish("new vectors", [imported_vectors()[corpora.label_of(added[-1])]])
    return f"Added {listed([upload.name for upload in added])}."


@contextmanager
def _all_or_none() -> Iterator[list[Upload]]:
    """If a file is refused, none is kept, so that a second try does not add the good ones twice."""
    added: list[Upload] = []
    try:
        yield added
    except EmbedlabError:
        for upload in added:
            corpora.remove(upload)
        raise


def _keep_lemmas(files: Files) -> str:
    with _all_or_none() as added:
        added.append(_add_one("lemmas", files, "list of lemmas"))
        [(name, data)] = files
        read_lemmas(data, name)
    return _use_for_the_corpus(added[0])


def _keep_fields(files: Files) -> str:
    upload = _add_one("fields", files, "table of fields")
    source = choices().source
    path = str(corpora.uploads().paths(upload)[0])
    with_table = replace(source, fields=path, uploads=(*source.uploads, upload.id))
    with st.spinner("Matching the table with the files"), _all_or_none() as added:
        added.append(upload)
        jobs.finish("new fields", [corpus_task(with_table)])
    return _use_for_the_corpus(upload)


def _add_one(kind: Kind, files: Files, what: str) -> Upload:
    if len(files) > 1:
        raise InputError(f"A text takes one {what}. Add one file at a time.")
    return corpora.uploads().add(kind, upload_name(files[0][0]), files, {})


def _use_for_the_corpus(upload: Upload) -> str:
    read_options.choose(choices().option, upload.kind, upload.id)
    return f"Added {upload.name}, which is now used for {choices().option.title}."


def upload_name(file_name: str) -> str:
    """Without the endings that tell its format: `cc.mt.300.vec.gz` is `cc.mt.300`."""
    return _ENDINGS.sub("", file_name).strip() or file_name
