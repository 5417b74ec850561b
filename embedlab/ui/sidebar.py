"""The sidebar that every page shares: corpus, slice and λ, with rarer settings folded away."""

from typing import Any, get_args

import streamlit as st

from embedlab.corpus.slices import Slice, parse_size
from embedlab.errors import InputError
from embedlab.evaluation.scores import Missing
from embedlab.methods import METHODS
from embedlab.methods.base import Method
from embedlab.methods.dirichlet import LAMBDAS, Dirichlet
from embedlab.ui import ratings, reading, shelf
from embedlab.ui.link import linked
from embedlab.ui.text import problem, small
from embedlab.ui.workspace import Choices

LAMBDA_LABELS = {f"{value:.3g}": value for value in LAMBDAS}
SIZES = ("50k", "100k", "200k", "300k", "500k", "1M", "2M", "4M", "8M", "16M", "32M")


def sidebar() -> Choices:
    with st.sidebar:
        # These two vary in length. If they moved the expanders below, the browser would rebuild
        # those, and then drop their settings from the URL at the next change of page.
        with st.container():
            book = _corpus()
        with st.container():
            part = _slice()
        smoothing = _smoothing()
        kind = METHODS[st.selectbox("Method", METHODS, **linked("method"))]
        small(
            kind.title + ("" if issubclass(kind, Dirichlet) else "; λ affects only the diagnostics")
        )
        with st.expander("Method settings"):
            method = _method(kind, smoothing)
        with st.expander("Scoring"):
            missing = _scoring()
        with st.expander("Reading the text"):
            options = reading.fields(book)
    source = book.source(options)
    if book.upload:
        shelf.remember(book.upload, options, source)
    return Choices(book, source, part, method, smoothing, missing)


def choose_smoothing(value: float) -> None:
    """For a callback: move the slider."""
    st.session_state["lambda"] = f"{value:.3g}"


def choose_corpus(label: str) -> None:
    """For a callback: pick a corpus, with the reading options that belong to it."""
    st.session_state["corpus"] = label
    reading.reset()


def _corpus() -> shelf.Book:
    books = shelf.shelf()
    book = books[st.selectbox("Corpus", books, on_change=reading.reset, **linked("corpus"))]
    if book.label == "sample":
        small("A small sample of the English Wikipedia. Scores rise with more text:")
    st.page_link(
        st.session_state["_pages"]["corpus"],
        label="Add your own text",
        icon=":material/upload:",
        query_params={"tab": "Add"},
    )
    return book


def _slice() -> Slice:
    kind = st.segmented_control(
        "Slice",
        ("all", "first", "last", "range"),
        default="all",
        required=True,
        width="stretch",
        **linked("slice"),
    )
    if kind == "all":
        return Slice()
    start = st.text_input("From token", "0", **linked("from")) if kind == "range" else "0"
    size = st.selectbox(
        "Tokens",
        SIZES,
        2,
        accept_new_options=True,
        help="Pick a size, or type one.",
        **linked("tokens"),
    )
    try:
        return Slice(kind, parse_size(size), parse_size(start))
    except InputError as error:
        problem(f"{error} Until then the whole corpus is used.")
        return Slice()


def _smoothing() -> float:
    rule = Dirichlet.rules()["smoothing"]
    label = st.select_slider(
        "Smoothing λ",
        list(LAMBDA_LABELS),
        f"{rule.default:.3g}",
        help=f"{rule.help} At 0 there is no smoothing. The arrow keys move it by one step.",
        **linked("lambda"),
    )
    return LAMBDA_LABELS[label]


def _method(kind: type[Method], smoothing: float) -> Method:
    """A field for each setting. An empty one means the method's own default."""
    given: dict[str, Any] = {}
    for name, rule in kind.rules().items():
        if name == "smoothing":
            given[name] = smoothing
            continue
        shared = {"help": rule.help, "placeholder": str(rule.default), **linked(name)}
        if rule.choices:
            text = st.selectbox(rule.label, rule.choices, None, **shared)
        else:
            text = st.text_input(rule.label, **shared)
        try:
            given[name] = rule.parse(text) if text and text.strip() else rule.default
        except InputError as error:
            st.session_state["_notices"].append(f"{error} The default, {rule.default}, is used.")
    return kind(**given)


def _scoring() -> Missing:
    st.multiselect(
        "Test sets",
        ratings.set_names(),
        placeholder="All for the corpus's language",
        **linked("sets"),
    )
    return st.radio(
        "A pair with a missing word",
        get_args(Missing),
        captions=("scores 0, as in the paper", "is left out"),
        **linked("missing"),
    )
