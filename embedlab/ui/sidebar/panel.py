"""The sidebar that every page shares: corpus, slice and λ, with rarer settings folded away."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embedlab.corpus.sizes import parse_size
from embedlab.corpus.slices import Slice
from embedlab.errors import InputError
from embedlab.evaluation.scores import Missing
from embedlab.methods import METHODS
from embedlab.methods.base import LAMBDA_SETTING, Method
from embedlab.methods.dirichlet import LAMBDA_RULE, LAMBDAS, Dirichlet
from embedlab.ui import corpora, state
from embedlab.ui.sidebar import read_options
from embedlab.ui.sidebar.renames import follow_renames
from embedlab.ui.widgets import lambda_view, ratings
from embedlab.ui.widgets.text import problem, small
from embedlab.ui.workspace import Choices

LAMBDA_STEPS = {f"{value:.3g}": value for value in LAMBDAS}
"""Each step of λ by its spelling in a link."""
SIZES = ("50k", "100k", "200k", "300k", "500k", "1M", "2M", "4M", "8M", "16M", "32M")
METHOD_TITLES = {name: kind.title for name, kind in METHODS.items()}

WITH_SLIDER = {"tune", "rare_words", "neighbours", "map"}
"""The pages that draw the λ control themselves."""
WITHOUT_RATINGS = {"learn", "neighbours", "map"}
"""The pages that offer no choice of how to score on human ratings."""
WITHOUT_METHOD = {"learn", "corpus"}
"""The course always teaches Dirichlet PPMI with its own λ, and Corpus makes no vectors."""

_SLICES = {"all": "All", "first": "First", "last": "Last", "range": "Range"}
_MISSING: dict[Missing, str] = {"zero": "counts as unrelated (cosine 0)", "skip": "is left out"}

_ABOUT_CORPUS = "The text from which the word vectors are learnt."
_ABOUT_SLICE = "Use only a part of the corpus, to see what less text would give or to wait less."
_ABOUT_METHOD = (
    "How counts of nearby words become a vector, a list of numbers for each word. The default, "
    "Dirichlet PPMI, adds λ to every count, and then measures how much more often than by chance "
    "two words meet: their pointwise mutual information, or PMI. Compare describes the others."
)
_ABOUT_LAMBDA = (
    "A small number that is added to the count of every pair of words, so that one chance meeting "
    "with a rare word weighs less. At 0 there is no smoothing. The arrow keys move it by one step."
)
_ABOUT_SETS = (
    "Lists of word pairs that people have rated for similarity. Good vectors put the pairs in the "
    "same order."
)


def sidebar(page: str) -> tuple[Choices, DeltaGenerator]:
    """The choices, and the place for that of documents, which needs the corpus to be read.

    There is one λ control on screen, so the sidebar only reports λ if the page has its own.
    """
    follow_renames()
    with st.sidebar:
        # These vary in length. If they moved the expanders below, the browser would close those.
        with st.container():
            option = _corpus()
        documents = st.container()
        with st.container():
            part = replace(_slice(), where=tuple(state.all_chosen("where")))
        with state.hidden(page == "corpus"):
            method, smoothing = _method_and_lambda(page)
        ratings_box = state.hidden() if page in WITHOUT_RATINGS else state.folded("Human ratings")
        with st.container(), ratings_box:
            missing = _scoring(page)
        with state.folded("Reading the text"):
            options = read_options.fields(option)
    return Choices(option, option.source(options), part, method, smoothing, missing), documents


def choose_setting(name: str, value: object) -> None:
    """For a callback: change one setting of the method."""
    if name == LAMBDA_SETTING:
        state.choose("lambda", f"{value:.3g}")
    else:
        state.choose(name, value)


def choose_method(method: Method) -> None:
    """For a callback: take a method with all its settings."""
    state.choose("method", method.name)
    for name in method.rules():
        in_link = name == LAMBDA_SETTING or name in method.changed()
        choose_setting(name, getattr(method, name) if in_link else None)


def choose_corpus(label: str) -> None:
    """For a callback: pick a corpus, with the reading options that belong to it."""
    state.choose("corpus", label)
    read_options.reset()


def _corpus() -> corpora.CorpusOption:
    options = corpora.on_offer()
    titles = {label: option.title for label, option in options.items()}
    label = state.one_of(
        st.selectbox,
        "Corpus",
        "corpus",
        titles,
        "sample",
        then=read_options.reset,
        help=_ABOUT_CORPUS,
    )
    state.page_link("corpus", "Add your own text", ":material/upload:", tab="Add")
    return options[label]


def _slice() -> Slice:
    kind = state.one_of(
        st.segmented_control, "Slice", "slice", _SLICES, "all", width="stretch", help=_ABOUT_SLICE
    )
    if kind == "all":
        return Slice()
    start = state.text(st.text_input, "From token", "from", "0") if kind == "range" else "0"
    size = state.one_of(
        st.selectbox,
        "Tokens",
        "tokens",
        list(dict.fromkeys([*SIZES, state.chosen("tokens", "200k")])),
        "200k",
        accept_new_options=True,
        help="Words of running text. Pick a size, or type one.",
    )
    try:
        return Slice(kind, parse_size(size), parse_size(start))
    except InputError as error:
        problem(f"{error} Until then the whole corpus is used.")
        return Slice()


def lambda_slider(label: str, default: float) -> float:
    """The control of the corpus's λ, in the sidebar or on a page."""
    figures = {step: LAMBDA_RULE.figure(value) for step, value in LAMBDA_STEPS.items()}
    # Whoever writes a link by hand copies the rounded figure that the pages show.
    with suppress(ValueError, KeyError):
        by_figure = {float(figure): step for step, figure in figures.items()}
        state.hold("lambda", by_figure[float(state.chosen("lambda"))])
    step = state.one_of(
        st.select_slider, label, "lambda", figures, f"{default:.3g}", help=_ABOUT_LAMBDA
    )
    return LAMBDA_STEPS[step]


def default_lambda(kind: type[Method]) -> float:
    """The method's own or, if it has no λ, that of Dirichlet PPMI."""
    return (Dirichlet.rules() | kind.rules())[LAMBDA_SETTING].default


def _method_and_lambda(page: str) -> tuple[Method, float]:
    kind: type[Method] = Dirichlet
    smoothing = default_lambda(kind)
    with st.container():
        if page != "learn":
            kind = _kind_of_method()
            smoothing = _smoothing(kind, page in WITH_SLIDER)
    with st.container(), state.hidden() if state.is_hidden() else state.folded("Method settings"):
        return _method(kind, smoothing), smoothing


def _smoothing(kind: type[Method], page_has_slider: bool) -> float:
    with state.hidden(page_has_slider or state.is_hidden()):
        smoothing = lambda_slider("Smoothing λ", default_lambda(kind))
    if state.is_hidden():
        return smoothing
    if not kind.has_lambda():
        small(f"{kind.in_brief} It has no λ, so λ changes only the PMI that Rare words shows.")
    elif page_has_slider:
        with lambda_view.at_rest("sidebar", note=False):
            added = LAMBDA_RULE.spell(smoothing)
            small(f"Smoothing adds {added} to the count of every pair of words.")
    return smoothing


def _kind_of_method() -> type[Method]:
    name = state.one_of(
        st.selectbox, "Method", "method", METHOD_TITLES, Dirichlet.name, help=_ABOUT_METHOD
    )
    return METHODS[name]


def _method(kind: type[Method], smoothing: float) -> Method:
    """A field for each setting. An empty one means the method's own default."""
    given: dict[str, Any] = {}
    for name, rule in kind.rules().items():
        if name == LAMBDA_SETTING:
            given[name] = smoothing
        elif rule.choices:
            titles = {choice: choice.capitalize() for choice in rule.choices}
            given[name] = state.one_of(
                st.selectbox, rule.label, name, titles, rule.default, help=rule.help
            )
        else:
            typed = state.text(
                st.text_input, rule.label, name, help=rule.help, placeholder=str(rule.default)
            ).strip()
            try:
                if typed:
                    given[name] = rule.parse(typed)
            except InputError as error:
                state.notify(f"{error} The default, {rule.default}, is used.")
    return kind(**given)


def _scoring(page: str) -> Missing:
    names = {name: name for name in ratings.set_names()}
    everything = "All for the corpus's language"
    state.several("Test sets", "sets", names, placeholder=everything, help=_ABOUT_SETS)
    label = "A rated pair with a word that the text lacks"
    with state.hidden(page == "corpus" or state.is_hidden()):  # It scores nothing.
        return state.one_of(st.radio, label, "missing", _MISSING, "zero")
