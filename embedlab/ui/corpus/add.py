"""Corpus: add text, ratings or vectors, or download a corpus from the catalogue."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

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
from embedlab.ui.workspace import choices

_LANGUAGE_HELP = "Such as en, mt or Turkish. It decides which ratings go with which text."
_ENDINGS = re.compile(r"(\.[a-z][a-z\d]{0,7})?(\.(gz|bz2|xz|zst|zip))?$", re.IGNORECASE)


def add_text() -> None:
    st.subheader("Your text", anchor=False)
    small(
        "Text, Markdown, HTML, docx, PDF; CSV, TSV, xlsx, JSON; subtitles, ELAN, Toolbox, CoNLL, "
        "vertical files, Leipzig lists, Wikipedia dumps. Several files or a zip; plain or packed."
    )
    st.file_uploader(
        "Text files",
        accept_multiple_files=True,
        key=_uploader("corpus"),
        label_visibility="collapsed",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Language of the text",
            placeholder="en, mt, …",
            help=f"{_LANGUAGE_HELP} A Wikipedia dump names its own.",
            key="new language",
            width=170,
        )
        st.selectbox(
            "Document border",
            read_options.BORDERS,
            format_func=read_options.BORDERS.__getitem__,
            help="Windows never cross it. Choose Line if each line is a sentence of its own.",
            key="new documents",
            width=170,
        )
        _add_button("corpus", "Add the text", _keep_text)
    _outcome("corpus")


def add_ratings(language: str) -> None:
    st.subheader("Your ratings", anchor=False)
    small("Two words and a score on each row, in a text file or a spreadsheet.")
    st.file_uploader(
        "Rating files",
        accept_multiple_files=True,
        key=_uploader("ratings"),
        label_visibility="collapsed",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # The examples are chosen until something else is, so their language says nothing.
        is_example = choices().option.label in ("sample", "toy") and not choices().source.language
        usual = "" if is_example else language
        key = f"new ratings language {usual}"
        st.text_input(
            "Language of the ratings",
            usual,
            placeholder="en, mt, …",
            help=_LANGUAGE_HELP,
            key=key,
            width=170,
        )
        # It is read at the click, which may be what ends the typing.
        _add_button(
            "ratings", "Add the ratings", lambda files: _keep_ratings(files, st.session_state[key])
        )
    _outcome("ratings")


def add_vectors() -> None:
    st.subheader("Vectors from elsewhere", anchor=False)
    small(
        "word2vec text or binary, fastText .vec, GloVe text or .embedlab, to score, search and map "
        "beside ours."
    )
    st.file_uploader(
        "Vector files",
        accept_multiple_files=True,
        key=_uploader("vectors"),
        label_visibility="collapsed",
    )
    _add_button("vectors", "Add the vectors", _keep_vectors)
    _outcome("vectors")


def add_lemmas() -> None:
    st.subheader("A list of lemmas", anchor=False)
    small(
        "Lines such as “go -> goes, went”, or two columns. Each form of the chosen text then "
        "counts as its lemma, which makes rare words less rare."
    )
    st.file_uploader(
        "List of lemmas",
        accept_multiple_files=True,
        key=_uploader("lemmas"),
        label_visibility="collapsed",
    )
    _add_button("lemmas", "Add and use the list", _keep_lemmas)
    _outcome("lemmas")


def catalogue() -> None:
    st.subheader("From the catalogue", anchor=False)
    names = [name for name, entry in CATALOGUE.items() if isinstance(entry.location, Download)]
    name = st.selectbox(
        "Corpus to download",
        [*names, "wikipedia:mt", "wikipedia:lb"],
        None,
        accept_new_options=True,
        placeholder="Choose one, or type wikipedia:CODE",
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


Files = list[tuple[str, bytes]]


def _uploader(kind: Kind) -> str:
    """A new key empties the uploader, and frees the copy that the server holds in memory."""
    return f"upload {kind} {st.session_state.get(f'_added {kind}', 0)}"


def _add_button(kind: Kind, label: str, keep: Callable[[Files], str]) -> None:
    def add() -> None:
        files = [(file.name, file.getvalue()) for file in st.session_state[_uploader(kind)]]
        try:
            st.session_state[f"_outcome {kind}"] = keep(files)
        except EmbedlabError as error:
            st.session_state[f"_outcome {kind}"] = error
        else:
            st.session_state[f"_added {kind}"] = st.session_state.get(f"_added {kind}", 0) + 1

    st.button(
        label, type="primary", on_click=add, disabled=not st.session_state.get(_uploader(kind))
    )


def _outcome(kind: Kind) -> None:
    if outcome := st.session_state.pop(f"_outcome {kind}", None):
        (problem if isinstance(outcome, Exception) else say)(str(outcome))


def _keep_text(files: Files) -> str:
    language = st.session_state["new language"].strip()
    if not language and not all(".xml" in name.lower() for name, _ in files):
        raise InputError("Say which language the text is in, with a code such as en or mt.")
    options = {
        "language": language and language_code(language),
        "documents": st.session_state["new documents"],
    }
    name = upload_name(files[0][0]) + (f" and {len(files) - 1} more" if len(files) > 1 else "")
    choose_corpus(corpora.label_of(corpora.uploads().add("corpus", name, files, options)))
    state.choose("tab", None)
    return ""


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
    state.choose("tab", "Uploads")
    return ""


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
    if len(files) > 1:
        raise InputError("A text takes one list of lemmas. Add one file at a time.")
    [(name, data)] = files
    read_lemmas(data, name)
    upload = corpora.uploads().add("lemmas", upload_name(name), files, {})
    read_options.choose(choices().option, "lemmas", upload.id)
    state.choose("tab", None)
    return ""


def upload_name(file_name: str) -> str:
    """Without the endings that tell its format: `cc.mt.300.vec.gz` is `cc.mt.300`."""
    return _ENDINGS.sub("", file_name).strip() or file_name
