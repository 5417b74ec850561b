"""Compare: which methods take part, at which sizes, and setting them to work."""

from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from embedlab.analysis.budget import duration
from embedlab.analysis.comparison import Plan
from embedlab.analysis.standings import Comparison
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.slices import format_size
from embedlab.evaluation.analogy_files import Analogies
from embedlab.evaluation.catalogue import AnalogySet, analogy_sets
from embedlab.methods import METHODS
from embedlab.methods.base import Method
from embedlab.methods.dirichlet import Dirichlet
from embedlab.methods.factorised import SvdMethod
from embedlab.storage.downloads import Download
from embedlab.ui import fetching, waiting
from embedlab.ui.imported import imported_vectors
from embedlab.ui.link import linked
from embedlab.ui.reproduce import corpus_of, method_of, reproduce, scoring_of
from embedlab.ui.sections.curves import LASTING_FROM
from embedlab.ui.shelf import label_of, uploads
from embedlab.ui.text import small
from embedlab.ui.workspace import Workspace

QUICK = [name for name, kind in METHODS.items() if issubclass(kind, SvdMethod)]
LADDER = (50_000, 100_000, 200_000, 500_000, *(2**power * 10**6 for power in range(7)))


def choose_plan(space: Workspace) -> Plan:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = st.multiselect("Methods", list(METHODS), QUICK, **linked("methods")) or QUICK
        add_all = st.container(width="content")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        steps = st.number_input(
            "Smaller sizes",
            0,
            len(LADDER),
            2,
            width=150,
            help="How many smaller slices to score as well, each about half of the one before.",
            **linked("smaller"),
        )
        guests = imported_vectors()
        joining = []
        if guests:
            joining = st.multiselect("Imported vectors", guests, width=300, **linked("guests"))
        tuned = st.toggle(
            "Choose λ as the paper does",
            help="For the first N tokens, take the λ with the highest mean on the last N.",
            **linked("protocol"),
        )
        analogies = _analogies(space.language)

    total = len(space.corpus)
    smaller = [size for size in reversed(LADDER) if size <= 0.6 * total][:steps]
    methods = {name: _like_sidebar(space, METHODS[name], tuned) for name in METHODS}
    plan = Plan(
        text=space.text,
        total=total,
        methods=tuple(method for name, method in methods.items() if name in names),
        sizes=(*reversed(smaller), total),
        sets=space.sets,
        missing=space.missing,
        analogies=analogies,
        imported=tuple((label, guests[label]) for label in joining),
        tuned=tuned,
        given=frozenset(name for name, m in methods.items() if "smoothing" in m.changed()),
    )
    if others := tuple(method for name, method in methods.items() if name not in names):
        seconds = _seconds(space, replace(plan, methods=others), check=False)
        add_all.button(
            f"Add all methods ({duration(seconds)})",
            on_click=st.session_state.update,
            args=({"methods": list(METHODS)},),
            type="primary",
            icon=":material/add:",
        )
    return plan


def run_plan(space: Workspace, plan: Plan) -> tuple[Comparison, bool]:
    """The rows so far, and whether they are all there."""
    seconds = _seconds(space, plan, check=True)
    label = f"Comparing on {space.book.label} ({duration(seconds)})"
    with st.container():
        results = waiting.gather("comparison", plan.tasks, label, lasting=seconds > LASTING_FROM)
    return plan.gather(results), all(result is not None for result in results)


def reproduce_plan(space: Workspace, plan: Plan) -> None:
    words = ["compare", *corpus_of(space).words]
    for method in plan.methods:
        words += ["--method", method.name]
        for name, value in method.changed().items():
            words += ["--set", f"{method.name}.{name}={value}"]
    words += ["--sizes", ",".join(format_size(size).replace(",", "") for size in plan.sizes)]
    words += ["--protocol", "paper"] * plan.tuned
    words += ["--analogies", plan.analogies.name] if plan.analogies else []
    for upload in uploads().of_kind("vectors"):
        if label_of(upload) in dict(plan.imported):
            words += ["--vectors", PurePath(upload.files[0]).name]
    words += [*scoring_of(space).words, "-o", "report.html"]
    options = f"sizes={list(plan.sizes)}, {scoring_of(space).python}"
    options += ", protocol='paper'" * plan.tuned
    options += f", analogies={plan.analogies.name!r}" if plan.analogies else ""
    python = [
        f"methods = [{', '.join(method_of(method).python for method in plan.methods)}]",
        f"for row in embedlab.compare(corpus, methods, {options}).rows:",
        "    print(row.method, row.tokens, row.scores.average)",
    ]
    reproduce(space, [words], python)


def _like_sidebar(space: Workspace, kind: type[Method], tuned: bool) -> Method:
    """The sidebar's own method as it is set there; any other with the changes that they share."""
    family = next(
        base
        for base in (kind, SvdMethod, Method)
        if issubclass(kind, base) and isinstance(space.method, base)
    )
    settings = {k: v for k, v in space.method.changed().items() if k in family.rules()}
    if issubclass(kind, Dirichlet):
        settings["smoothing"] = space.smoothing
    if tuned and kind is Dirichlet:
        del settings["smoothing"]
    return kind(**settings)


def _analogies(language: str) -> Analogies | None:
    entry = next((entry for entry in analogy_sets() if entry.language == language), None)
    wanted = st.toggle(
        "Analogies",
        disabled=entry is None,
        help="The Google set, on which the PU paper also compares. Few languages have it.",
        **linked("analogies"),
    )
    if not (wanted and entry):
        return None
    if entry.needs_download and isinstance(entry.source, Download):
        command = f"embedlab compare CORPUS --analogies {entry.name}"
        fetching.offer(entry.name, "Download the translated analogies", [entry.source], command)
        small(entry.credit)
        return None
    return _loaded(entry.name, entry)


@st.cache_resource(max_entries=5, show_spinner=False)
def _loaded(name: str, _entry: AnalogySet) -> Analogies:
    return _entry.load()


def _seconds(space: Workspace, plan: Plan, *, check: bool) -> float:
    """Remembered, so that a comparison is not refused for the memory that it is itself using."""
    about = repr((space.whole.key, space.part, plan.methods, plan.sizes, plan.tuned))
    return _estimate(about, check, plan, space.corpus)


@st.cache_resource(max_entries=100, show_spinner=False)
def _estimate(about: str, check: bool, _plan: Plan, _corpus: Corpus) -> float:
    if check:
        _plan.check_fit(_corpus)
    return _plan.seconds(_corpus)
