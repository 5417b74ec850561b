"""Neighbours: entries for a list of words, with a decision on each suggestion.

The decisions are kept in the link. The rest of an uploaded spreadsheet, such as the user's own
columns, is kept until the tab is reloaded, and the page says so.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from embedlab.analysis.entries.decisions import (
    COLLOCATE,
    LINE,
    NO,
    NOTE,
    RELATED,
    SPELLED_ALIKE,
    YES,
    Cells,
    Decisions,
    Key,
    read_decisions,
)
from embedlab.analysis.entries.entry import Headwords
from embedlab.analysis.entries.plan import Entries, EntriesPlan
from embedlab.analysis.entries.spreadsheet import TableRow
from embedlab.analysis.entries.table_files import read_words
from embedlab.analysis.neighbours.lists import Filter
from embedlab.analysis.neighbours.lookup import split_words
from embedlab.errors import InputError
from embedlab.ui import jobs, state
from embedlab.ui.neighbours.entry import options_of
from embedlab.ui.neighbours.query import choose_vectors, filters
from embedlab.ui.neighbours.thesaurus import thesaurus
from embedlab.ui.neighbours.ticks import Group, Tick, ticks
from embedlab.ui.widgets import lambda_view, show
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.sections import scroll_to, section
from embedlab.ui.widgets.text import finding, notes, problem, reading, small
from embedlab.ui.widgets.words import choose_word
from embedlab.ui.workspace import Workspace
from embedlab.wording import counted, listed_in_quotes

MOST_WORDS = 5000

_SOURCES = {"band": "By frequency", "own": "My own words", "all": "Thesaurus"}
_COUNTS = (1, 2, 3, 5, 10, 15, 20, 50, 100, 1000)
_SAMPLES = (10, 30, 100, 500, 2000)
_TITLES = {
    RELATED: "Related words",
    SPELLED_ALIKE: "Spelled alike",
    COLLOCATE: "Collocates",
    LINE: "Good lines",
}
_DECISION_PARTS = ("word", "kind", "decision", "suggestion")


def entry_list(space: Workspace) -> None:
    source = state.one_of(st.segmented_control, "Headwords", "headwords_from", _SOURCES, "band")
    if source == "all":
        if space.has_lambda:
            lambda_view.slider(space.smoothing)
        with lambda_view.at_rest("thesaurus"):
            thesaurus(space)
        return

    decisions = _decisions()
    with st.container():
        words = _words_by_count(space, decisions) if source == "band" else _own_words()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _earlier_work(decisions)
            query = filters(may_hide_alike=False)
            chosen = choose_vectors(space)
        if refusal := st.session_state.pop("_file refused", None):
            problem(refusal)
        notes(decisions.notices)
        _about_own_columns(decisions)
    if chosen is space and space.has_lambda:
        lambda_view.slider(space.smoothing)
    if not (words or decisions.rows):
        if source == "own":
            small(
                "Each gets related words, collocates and good lines, for you to accept or reject."
            )
        return

    sentences = tuple(filter(str.strip, state.chosen("sentences").splitlines()))
    options = options_of(replace(query, sentences=sentences))
    plan = EntriesPlan(chosen.selection, chosen.method, Headwords(tuple(words)), options, decisions)
    with lambda_view.at_rest("entries"):
        with st.container():
            done = jobs.need("entries", plan.tasks, chosen.working("Making the entries"), 1.5)
        if done is None:
            raise jobs.NotReady
        found = plan.result(lambda task: done[0])
        assert found is not None
        _show(found)
        chosen.show_settings()
        reproduce(space, plan, title="Reproduce and cite the entries")


def _words_by_count(space: Workspace, decisions: Decisions) -> list[str]:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        band = Filter(*state.span("Seen this often", "band", _COUNTS, (3, 15)))
        sample = state.one_of(st.selectbox, "How many words", "sample", _SAMPLES, 30, width=130)
    words = Headwords((), band, sample, decisions.words).in_corpus(space.corpus)
    if not words:
        notes([f"The text has no {band}. Widen the band of counts."])
    return words


def _own_words() -> list[str]:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        hint = "Paste words or phrases, one a line or between commas"
        words = split_words(state.text(st.text_area, "Your words", "list", placeholder=hint))
    with right:
        _uploader("Or a file of words: text, CSV or xlsx", "words", _take_words)
    if len(words) > MOST_WORDS:
        raise InputError(
            f"This list has {len(words):,} words, and the page takes {MOST_WORDS:,}. Use a part of "
            "it, or the command “embedlab entries”."
        )
    return words


def _earlier_work(decisions: Decisions) -> None:
    with st.popover("Earlier decisions", icon=":material/history:"):
        _uploader("A spreadsheet of entries with your yes and no", "decisions", _take_decisions)
        small("Its decisions are added to those made here, and what is new since is marked.")
        if decisions.rows or state.chosen("own_columns"):
            st.button("Forget all decisions", on_click=_forget_decisions)


def _about_own_columns(decisions: Decisions) -> None:
    """The link has room only for their names, which tell a reloaded page what it has lost."""
    if decisions.own_columns:
        kept = (
            f"Your own columns of {decisions.name} ({listed_in_quotes(decisions.own_columns)}) "
            "are in the download only until this tab is reloaded or closed. Keep your file."
        )
        notes([kept])
    elif names := state.all_chosen("own_columns"):
        lost = (
            f"Your decisions are here, but your own columns ({listed_in_quotes(names)}) are not. "
            "To have them in the download, give your file again under “Earlier decisions”."
        )
        notes([lost])


def _uploader(label: str, name: str, take: Callable[[bytes, str], None]) -> None:
    """The file is read once, and the box is then emptied for the next."""
    serial = st.session_state.get(f"_{name} files", 0)
    key = f"{name} file {serial}"

    def read() -> None:
        file = st.session_state.get(key)
        if file is not None:
            st.session_state[f"_{name} files"] = serial + 1
            try:
                take(file.getvalue(), file.name)
            except InputError as error:
                st.session_state["_file refused"] = str(error)

    st.file_uploader(label, key=key, on_change=read)


def _take_words(data: bytes, name: str) -> None:
    _choose_list(read_words(data, name))


def _choose_list(words: Sequence[str]) -> None:
    state.choose("list", "".join(f"{word}\n" for word in words))
    state.choose("headwords_from", "own")


def _take_decisions(data: bytes, name: str) -> None:
    uploaded = read_decisions(data, name)
    st.session_state["_spreadsheet"] = uploaded
    state.choose("own_columns", uploaded.own_columns)
    _decide([cells for cells in uploaded.rows.values() if cells["decision"]])
    intact = [word for word in uploaded.words if "?" not in word]
    own = split_words(state.chosen("list"))
    _choose_list(list(dict.fromkeys([*own, *intact])))


def _forget_decisions() -> None:
    st.session_state.pop("_spreadsheet", None)
    state.choose("decisions", None)
    state.choose("own_columns", None)


def _decided() -> dict[Key, Cells]:
    """The decisions in the link. Each is its parts, with tabs between them."""
    split = (text.split("\t", len(_DECISION_PARTS) - 1) for text in state.all_chosen("decisions"))
    whole = (parts for parts in split if len(parts) == len(_DECISION_PARTS) and parts[0].strip())
    rows = (dict(zip(_DECISION_PARTS, parts, strict=True)) for parts in whole)
    return {Key.of(cells): cells for cells in rows}


def _decide(rows: list[Cells]) -> None:
    decided = _decided() | {Key.of(cells): cells for cells in rows}
    kept = (cells for cells in decided.values() if cells["decision"])
    state.choose(
        "decisions", ["\t".join(cells[part] for part in _DECISION_PARTS) for cells in kept]
    )


def _decisions() -> Decisions:
    uploaded: Decisions = st.session_state.get("_spreadsheet", Decisions())
    rows = {key: cells | {"decision": ""} for key, cells in uploaded.rows.items()}
    for key, cells in _decided().items():
        rows[key] = rows.get(key, {}) | cells
    return replace(uploaded, rows=rows)


def _show(found: Entries) -> None:
    finding(found.sentence)
    small(
        "Say yes or no to each, and download the entries as a spreadsheet. Until then your "
        "decisions are kept in this page's address. A figure such as 0.43 is the cosine, which is "
        "1 for words that are used alike."
    )
    words = [entry.word for entry in found]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word = state.one_of(st.selectbox, "Entry", "entry", words, words[0], quiet=True, width=220)
        place = words.index(word)
        for label, other in (("Previous", place - 1), ("Next", place + 1)):
            exists = 0 <= other < len(words)
            turn = partial(state.choose, "entry", words[other] if exists else None)
            st.button(label, f"{label} entry", on_click=turn, disabled=not exists)
        show.file_buttons("All entries", "entries", found.to_bytes, sum(map(len, found.rows)))
    _one_entry(found, place)
    if any(not entry.count or "your sentences" in entry.note for entry in found):
        hint = "Paste a few, one a line"
        label = "Sentences with words that the text lacks, to find their related words"
        state.text(st.text_area, label, "sentences", placeholder=hint)
    box = section("All the rows of the spreadsheet", "rows")
    if box.open:
        with box:
            show.table(found.to_frame(), "entries")


def _one_entry(found: Entries, place: int) -> None:
    entry, rows = found[place], [row for row in found.rows[place] if row["kind"] != NOTE]
    with st.container(horizontal=True, vertical_alignment="center"):
        seen = (
            f"Seen {entry.count:,}× in {counted(entry.passages, 'passage')}." if entry.count else ""
        )
        reading(f"{entry.word} ({place + 1:,} of {len(found):,}).", seen)
        st.button(
            "Open its lines",
            on_click=_open,
            args=(entry.word,),
            type="tertiary",
            disabled=not entry.count,
        )
    with st.container():
        notes(filter(None, [entry.note]))
    by_id = {"\t".join(Key.of(row)): row for row in rows}

    def save(answers: dict[str, str]) -> None:
        _decide([by_id[id] | {"decision": answer} for id, answer in answers.items()])

    groups = [
        Group(
            _TITLES.get(kind, kind),
            [_tick(id, row) for id, row in by_id.items() if row["kind"] == kind],
            kind == LINE,
        )
        for kind in dict.fromkeys([*_TITLES, *(row["kind"] for row in rows)])
    ]
    ticks("entry-ticks", groups, save)


def _tick(id: str, row: TableRow) -> Tick:
    if "cosine" in row:
        detail = f"{row['cosine']:.2f} · seen {row['suggestion_count']:,}×"
    elif "together" in row:
        detail = f"{row['together']:,}× together"
    else:
        detail = row["document"]
    decision = row["decision"]
    if decision in (YES, NO, ""):
        return Tick(id, row["suggestion"], detail, decision, row["status"])
    return Tick(id, row["suggestion"], detail, "", decision)


def _open(word: str) -> None:
    choose_word(word)
    state.choose("task", None)
    scroll_to("lines")
