"""Compare: which methods take part, at which sizes, and setting them to work."""

import math
from dataclasses import replace

import streamlit as st

from embedlab.analysis.comparison.plan import ComparePlan
from embedlab.analysis.comparison.result import Comparison
from embedlab.corpus.sizes import format_size
from embedlab.errors import InputError
from embedlab.evaluation.datasets.analogy_files import Analogies
from embedlab.evaluation.datasets.catalogue import AnalogySet, analogy_sets
from embedlab.methods import METHODS
from embedlab.methods.base import LAMBDA_SETTING, Method
from embedlab.methods.families.factorised import SvdMethod
from embedlab.storage.downloads import Download
from embedlab.tasks.budget import duration
from embedlab.ui import jobs, state
from embedlab.ui.corpora import imported_vectors
from embedlab.ui.sidebar.panel import METHOD_TITLES
from embedlab.ui.widgets import downloads
from embedlab.ui.widgets.text import reading, small
from embedlab.ui.workspace import Workspace
from embedlab.web import terms

QUICK = [name for name, kind in METHODS.items() if issubclass(kind, SvdMethod)]
LADDER = (50_000, 100_000, 200_000, 500_000, *(2**power * 10**6 for power in range(7)))
"""The smaller sizes that may be scored beside the whole slice."""

LARGEST_SHARE = 0.6
"""A size that is more of the slice than this would tell little that is new."""

SEVERAL_SIZES_FROM = math.ceil(LADDER[0] / LARGEST_SHARE / 1000) * 1000


def choose_plan(space: Workspace) -> ComparePlan | None:
    """None while no method is chosen."""
    names = state.several("Methods", "methods", METHOD_TITLES, QUICK, placeholder="Choose methods")
    with st.expander("What each method does"), st.container(gap="xsmall"):
        small(terms.PPMI)
        for kind in METHODS.values():
            reading(f"{kind.title}.", kind.in_brief)
    with st.expander("More methods, sizes and tests"):
        add_others = st.container()
        steps = state.one_of(
            st.selectbox,
            "Smaller sizes",
            "smaller",
            range(len(LADDER) + 1),
            2,
            width=150,
            help="How many smaller slices to score as well, each about half of the one before.",
        )
        protocol = state.toggle(
            "Follow the paper's protocol",
            "protocol",
            disabled=not space.sets,
            help=f"As in {terms.PAPER}: for the first N tokens, take the λ that scores best on the "
            "last N. PU-learning is also run on its authors' counts.",
        ) and bool(space.sets)
        analogies = _analogies(space.language)
    imported = imported_vectors()
    chosen_imports: list[str] = []
    if imported:
        labels = {label: label for label in imported}
        chosen_imports = state.several("Imported vectors", "guests", labels)

    if not names:
        return None

    total = len(space.corpus)
    smaller = [size for size in reversed(LADDER) if size <= LARGEST_SHARE * total][:steps]
    if steps and not smaller:
        small(
            f"Only one size is shown, since this text has {total:,} tokens. To see how scores "
            f"change with size, choose {format_size(SEVERAL_SIZES_FROM)} tokens or more."
        )
    methods = {name: _like_sidebar(space, kind, protocol) for name, kind in METHODS.items()}
    plan = ComparePlan(
        selection=space.selection,
        methods=tuple(method for name, method in methods.items() if name in names),
        sizes=(*reversed(smaller), total),
        sets=space.sets,
        missing=space.missing,
        analogies=analogies,
        imported=tuple((label, imported[label]) for label in chosen_imports),
        protocol=protocol,
        given=frozenset(method for method in methods.values() if method.lambda_was_changed),
    )
    others = tuple(method for name, method in methods.items() if name not in names)
    if others:
        with add_others:
            _offer_all(space, replace(plan, methods=others))
    return plan


def follow(space: Workspace, plan: ComparePlan) -> tuple[Comparison | None, bool]:
    """The rows so far, and whether they are all there."""
    seconds, done = _seconds(space, plan), jobs.snapshot()
    label = f"Comparing on {space.option.title} ({duration(seconds)})"
    with st.container():
        lasting = seconds > jobs.LASTING_FROM
        results = jobs.gather("comparison", plan.tasks, label, lasting=lasting, done=done)
    return plan.result(done), all(result is not None for result in results)


def _like_sidebar(space: Workspace, kind: type[Method], protocol: bool) -> Method:
    """A method at its own defaults, but for the settings that the visitor changed and it shares."""
    changed = space.method.changed()
    settings = {name: changed[name] for name in kind.shared_with(space.method) if name in changed}
    if protocol and kind.tuned_in_paper:
        settings.pop(LAMBDA_SETTING, None)
    return kind(**settings)


def _offer_all(space: Workspace, rest: ComparePlan) -> None:
    try:
        label = f"Add all methods ({duration(_seconds(space, rest))})"
    except InputError as error:
        small(f"The other methods would not fit. {error}")
    else:
        st.button(
            label, on_click=state.choose, args=("methods", list(METHODS)), icon=":material/add:"
        )


def _analogies(language: str) -> Analogies | None:
    entry = next((entry for entry in analogy_sets() if entry.language == language), None)
    wanted = state.toggle(
        "Analogies",
        "analogies",
        disabled=entry is None,
        help="Questions such as “man is to king as woman is to what?”, from the Google set. Few "
        "languages have it.",
    )
    if not (wanted and entry):
        return None
    if entry.needs_download and isinstance(entry.source, Download):
        command = f"embedlab compare CORPUS --analogies {entry.name}"
        downloads.offer(entry.name, "the translated analogies", [entry.source], command)
        small(entry.credit)
        return None
    return _loaded(entry.name, entry)


@st.cache_resource(max_entries=5, show_spinner=False)
def _loaded(name: str, _entry: AnalogySet) -> Analogies:
    return _entry.load()


def _seconds(space: Workspace, plan: ComparePlan) -> float:
    """Remembered, so that a comparison is not refused for the memory that it is itself using."""
    return _checked(
        repr((space.whole.key, space.part, plan.methods, plan.sizes, plan.protocol)), plan
    )


@st.cache_resource(max_entries=100, show_spinner=False)
def _checked(about: str, _plan: ComparePlan) -> float:
    return _plan.check()
