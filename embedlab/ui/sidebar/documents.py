"""The sidebar's choice of documents by their fields, and the control for a field's values."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import numpy as np
import streamlit as st

from embedlab.analysis.pipeline import corpus_task
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.fields import where
from embedlab.corpus.fields.fields import MOST_IN_A_MENU, NONE, Field, folded
from embedlab.corpus.fields.groups import MOST_STOPS, stops
from embedlab.corpus.fields.ordering import Key
from embedlab.errors import EmbedlabError, InputError
from embedlab.ui import jobs, state
from embedlab.ui.widgets.text import small
from embedlab.ui.workspace import Choices
from embedlab.wording import counted

MOST_CONTROLS = 16
"""Further fields wait in a menu, since every control slows every page."""
MOST_LISTED = 12
"""An ordered field with more values gets a slider."""


def document_filters(chosen: Choices) -> None:
    """Drawn after the page, which is what waits for the corpus to be read."""
    corpus, conditions = _latest_reading(chosen), chosen.part.where
    has_fields = corpus is not None and any(len(field.used) > 1 for field in corpus.fields)
    if not (has_fields or conditions):
        return
    # The browser would close a box whose arguments change.
    opened = st.session_state.setdefault(f"_selected in {chosen.option.label}", bool(conditions))
    with st.expander("Select documents", opened, icon=":material/filter_list:"):
        if corpus:
            field_controls(corpus, conditions)
        if conditions:
            small(f"Only those with {' and '.join(map(where.in_words, conditions))}.")
            st.button("Use all documents", on_click=state.choose, args=("where", None))


def _latest_reading(chosen: Choices) -> Corpus | None:
    """While a corpus is read again with other options, its controls stay as they were."""
    key = f"_last reading of {chosen.option.label}"
    for source in (chosen.source, st.session_state.get(key)):
        with suppress(EmbedlabError):  # The page says why it cannot be read.
            corpus = jobs.stored(corpus_task(source)) if source else None
            if corpus is not None:
                st.session_state[key] = source
                return corpus
    return None


def useful_fields(corpus: Corpus) -> list[Field]:
    return [field for field in corpus.fields if field.is_useful]


def field_controls(corpus: Corpus, conditions: Sequence[str]) -> None:
    shown = useful_fields(corpus)[:MOST_CONTROLS]
    others = {
        field.name: field
        for field in corpus.fields
        if field not in shown and len(field.used) > 1 and _has_control(field)
    }
    for field in shown:
        _control(corpus, field, conditions)
    if others:
        with_condition = [name for name, field in others.items() if _about(field, conditions)]
        names = st.multiselect(
            "Other fields",
            others,
            with_condition,
            key=f"other fields of {corpus.digest}",
            placeholder="Choose a field",
        )
        for name in dict.fromkeys([*names, *with_condition]):
            _control(corpus, others[name], conditions)


def _has_control(field: Field) -> bool:
    return len(field.used) <= MOST_IN_A_MENU or field.order is not None


def _control(corpus: Corpus, field: Field, conditions: Sequence[str]) -> None:
    own = _about(field, conditions)
    elsewhere = [text for text in conditions if text not in own]
    tokens = corpus.document_sizes * meeting(corpus, elsewhere)
    chosen = meeting(corpus, own) if own else None
    values_control(
        field.name, f"where {field.name}", field, tokens, chosen, partial(_choose, field)
    )


def meeting(corpus: Corpus, conditions: Sequence[str]) -> np.ndarray:
    """For each document, whether it meets all the conditions. The page names a mistaken one."""
    chosen = np.ones(len(corpus.titles), bool)
    for text in conditions:
        with suppress(InputError):
            chosen &= where.Condition.parse(corpus.fields, text).documents
    return chosen


def values_control(
    label: str,
    key: str,
    field: Field,
    tokens: np.ndarray,
    chosen: np.ndarray | None,
    save: Callable[[str], None],
    empty: str = "All",
) -> None:
    """A menu or a slider for a field's values, which saves a new choice as `--where` takes it.

    It shows the values of the `chosen` documents. `tokens` has each document's, or 0 for one that
    another condition leaves out.
    """
    codes = set() if chosen is None else set(np.unique(field.codes[chosen]).tolist()) - {NONE}
    ends = stops(field, tokens) if field.order and len(field.used) > MOST_LISTED else {}
    if len(ends) > 1:
        _slider(label, key, field, [*ends], codes, save)
        inside = tokens if chosen is None else tokens[chosen]
        documents = counted(int(np.count_nonzero(inside)), "document")
        small(f"{counted(int(inside.sum()), 'token')} in {documents}")
    else:
        _menu(label, key, field, tokens, codes, save, empty)


def _menu(
    label: str,
    key: str,
    field: Field,
    tokens: np.ndarray,
    codes: set[int],
    save: Callable[[str], None],
    empty: str,
) -> None:
    totals = field.totals(tokens)
    names = {
        field.values[code]: f"{field.values[code]} ({totals[code]:,} tokens)" for code in field.used
    }
    picked = [field.values[code] for code in field.used if code in codes]
    # A widget that holds its values in the order of picking is kept, so that its menu stays open.
    held = st.session_state.get(f"_picked {key}", [])
    picked = held if sorted(held) == sorted(picked) else picked

    def pick(values: list[str]) -> None:
        st.session_state[f"_picked {key}"] = values
        save(where.spell(field, values))

    # The browser knows an option by its title, so other counts make it another menu.
    look = state.bound(f"{key} of {totals.sum()}", picked, pick)
    st.multiselect(_literal(label), names, picked, names.__getitem__, placeholder=empty, **look)


def _slider(
    label: str,
    key: str,
    field: Field,
    ends: list[str],
    codes: set[int],
    save: Callable[[str], None],
) -> None:
    assert field.order
    ends = list(dict.fromkeys([*ends[:: len(ends) // MOST_STOPS + 1], ends[-1]]))
    places = [field.order.read(end) or () for end in ends]
    keys = [key for key in map(field.keys.__getitem__, codes) if key] or places

    def end_at(key: Key) -> str:
        return ends[max(bisect_right(places, key) - 1, 0)]

    def slide(new: tuple[str, str]) -> None:
        is_everything = new == (ends[0], ends[-1])
        save("" if is_everything else where.quoted(":".join(new)))

    shown = end_at(min(keys)), end_at(max(keys))
    st.select_slider(_literal(label), ends, shown, **state.bound(key, shown, slide))


def _literal(label: str) -> str:
    """Labels are Markdown, in which only code is shown as it is typed."""
    is_plain = re.fullmatch(r"[^\W_]+([ _][^\W_]+)*", label)
    return label if is_plain else f"`` {label.replace('`', 'ˋ')} ``"


def _about(field: Field, conditions: Sequence[str]) -> list[str]:
    name = folded(field.name)
    return [text for text in conditions if folded(where.split_condition(text)[0]) == name]


def _choose(field: Field, wanted: str) -> None:
    conditions = state.all_chosen("where")
    own = _about(field, conditions)
    others = [text for text in conditions if text not in own]
    state.choose("where", [*others, f"{field.name}={wanted}"] if wanted else others)
