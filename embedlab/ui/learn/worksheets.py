"""Homework: the teacher's view of a whole class, and one student's sheet."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import urlencode, urljoin, urlsplit

import streamlit as st

from embedlab.analysis.lesson.worksheet import (
    CONTEXTS,
    FEWEST,
    MOST,
    WORDS,
    Worksheet,
    class_seeds,
)
from embedlab.errors import InputError
from embedlab.tabular.writers import as_csv
from embedlab.ui import state
from embedlab.ui.learn import tables
from embedlab.ui.widgets import show, text
from embedlab.web import worksheets as printed

TEACHER, STUDENT = "worksheets", "sheet"
"""The `step` of each view in a link."""

CLASS_SIZES = range(1, 301)
_SEED, _WORDS, _CONTEXTS = "learn_seed", "learn_sheet_word", "learn_sheet_context"

Names = tuple[Sequence[str], Sequence[str]]
"""A sheet's words, and its contexts."""


def for_teacher() -> None:
    st.subheader("Worksheets", anchor=False)
    st.markdown(
        "Homework on steps 2 to 4. Every student gets the same questions on **different numbers**, "
        "without answers."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        students = state.one_of(
            st.selectbox, "Students", "learn_students", CLASS_SIZES, 30, width=110
        )
        secret = state.text(st.text_input, "Secret phrase (optional)", "learn_secret", width=240)
        names = _choose_names()
    text.small(
        "Keep the phrase: it brings back these sheets and their key. It is now in this tab's "
        "address, so clear it before you share that. The students' links do not hold it."
        if secret.strip()
        else "Without a phrase, a student who finds this page can download the same key. With "
        "one, the class gets sheets of its own."
    )
    sheets = [Worksheet.of(seed, *names) for seed in class_seeds(students, secret)]
    linked = {_link(sheet): sheet for sheet in sheets}
    with st.container(horizontal=True):
        _download(
            "All sheets, to print",
            "worksheets.html",
            lambda: printed.sheets_page(linked),
            main=True,
        )
        _download("Key with working", "key.html", lambda: printed.key_page(linked))
        _download("Key as a spreadsheet", "key.csv", lambda: as_csv(printed.key_frame(linked)))
    if urlsplit(_link(sheets[0])).hostname in ("localhost", "127.0.0.1", "::1"):
        text.notes(
            [
                "These links open only on this computer. Print the sheets, or make the links on "
                "the server that your class uses."
            ]
        )
    left, right = st.columns([6, 5], gap="medium")
    with left:
        text.small("Each student's link")
        links = {"Link": st.column_config.LinkColumn()}
        show.table(printed.links_frame(linked), "links", {"Sheet": "%d"}, column_config=links)
    with right:
        text.small("What the first student sees")
        with st.container(border=True):
            _questions(sheets[0])


def for_student() -> None:
    """A damaged link gets no sheet at all, since any other would be marked by the wrong key."""
    seed = state.chosen(_SEED).strip()
    names = (state.all_chosen(_WORDS) or WORDS, state.all_chosen(_CONTEXTS) or CONTEXTS)
    if not re.fullmatch(r"[0-9]{1,18}", seed) or not _fit(names):
        text.problem("This link names no worksheet. Copy all of it, or ask your teacher for it.")
        return
    sheet = Worksheet.of(int(seed), *names)
    st.subheader(f"PMI and smoothing: sheet {sheet.seed}", anchor=False)
    _questions(sheet)
    page = printed.sheets_page({_link(sheet): sheet})
    _download("This sheet, to print", f"worksheet-{sheet.seed}.html", lambda: page, main=True)


def is_student() -> bool:
    """Whoever came by a sheet's link is not shown the way to its key."""
    return bool(state.chosen(_SEED))


def _choose_names() -> Names:
    """The words of the teacher's own table, if the lesson follows one that is large enough."""
    if own := tables.own_choice():
        with suppress(InputError):
            draft = tables.draft(own)
            if _fit(names := (draft.words[:MOST], draft.contexts[:MOST])):
                titles = {"yours": "From your table", "example": "The example's"}
                choice = state.one_of(
                    st.segmented_control, "Words", "learn_sheet_names", titles, "yours"
                )
                return names if choice == "yours" else (WORDS, CONTEXTS)
        text.small(f"To lend its words, your table needs {FEWEST} rows and {FEWEST} columns.")
    return WORDS, CONTEXTS


def _fit(names: Names) -> bool:
    return all(FEWEST <= len(some) <= MOST for some in names)


def _link(sheet: Worksheet) -> str:
    """Built afresh, so that none of the teacher's other choices travels in it."""
    query: dict[str, object] = {"step": STUDENT}
    if (sheet.table.words, sheet.table.contexts) != (WORDS, CONTEXTS):
        query |= {_WORDS: sheet.table.words, _CONTEXTS: sheet.table.contexts}
    query[_SEED] = sheet.seed  # Last, so that a link that lost some of its words names no sheet.
    return urljoin(st.context.url or "", f"learn?{urlencode(query, doseq=True)}")


def _questions(sheet: Worksheet) -> None:
    st.html(f"<style>{printed.STYLE}</style>")
    st.html(f'<div class="sheet">{printed.questions(sheet)}</div>')


def _download(
    label: str, name: str, make: Callable[[], str | bytes], *, main: bool = False
) -> None:
    st.download_button(
        label,
        make,
        name,
        "text/csv" if name.endswith(".csv") else "text/html",
        on_click="ignore",
        type="primary" if main else "secondary",
        icon=":material/download:",
    )
