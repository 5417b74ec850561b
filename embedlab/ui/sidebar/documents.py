"""The sidebar's choice of documents by their fields, and the control for a field's values."""

from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
import streamlit as st

from embedlab.analysis.pipeline import corpus_task
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.fields import where
from embedlab.corpus.fields.fields import Field, folded
from embedlab.corpus.fields.groups import MOST_STOPS, stops
from embedlab.errors import EmbedlabError, InputError
from embedlab.ui import jobs, state
from embedlab.ui.widgets.text import small
from embedlab.ui.workspace import Choices

MOST_FIELDS = 8
MOST_LISTED = 12
"""An ordered field with more values gets a slider."""


def select_documents(chosen: Choices) -> None:
    """Drawn after the page, which is what waits for the corpus to be read."""
    corpus, conditions = None, chosen.part.where
    with suppress(EmbedlabError):  # The page says why it cannot be read.
        corpus = jobs.stored(corpus_task(chosen.source))
    fields = useful_fields(corpus)[:MOST_FIELDS] if corpus else []
    if not (fields or conditions):
        return
    # The browser would close a box whose arguments change.
    opened = st.session_state.setdefault(f"_selected in {chosen.option.label}", bool(conditions))
    with st.expander("Select documents", opened, icon=":material/filter_list:"):
        for field in fields:
            assert corpus
            own = [text.partition("=")[2] for text in conditions if _is_about(text, field)]
            save = partial(_choose, field)
            values_control(
                field.name, f"where {field.name}", field, corpus, "".join(own[-1:]), save
            )
        if conditions:
            small(f"Only those with {' and '.join(conditions).replace('=', ' = ')}.")
            st.button("Use all documents", on_click=state.choose, args=("where", None))


def useful_fields(corpus: Corpus) -> list[Field]:
    return [field for field in corpus.fields if field.is_useful]


def values_control(
    label: str,
    key: str,
    field: Field,
    corpus: Corpus,
    wanted: str,
    save: Callable[[str], None],
    empty: str = "All",
) -> None:
    """A menu or a slider that shows `wanted`, and saves a new choice as `--where` takes it."""
    tokens, codes = corpus.document_sizes, set[int]()
    with suppress(InputError):
        codes = (
            set(np.unique(field.codes[where.Condition(field, wanted).documents]).tolist())
            if wanted
            else codes
        )
    ends = stops(field, tokens) if field.order and len(field.used) > MOST_LISTED else {}
    if len(ends) > 1:
        _slider(label, key, field, [*ends], codes, save)
        inside = np.isin(field.codes, [*codes]) if codes else np.ones(len(tokens), bool)
        small(f"{tokens[inside].sum():,} tokens in {inside.sum():,} documents")
        return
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

    look = state.bound(key, picked, pick)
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
    keys = [own for code in codes if (own := field.keys[code])] or places
    last_before = (max(bisect_right(places, extreme(keys)) - 1, 0) for extreme in (min, max))
    shown, whole = tuple(ends[place] for place in last_before), (ends[0], ends[-1])
    look = state.bound(
        key, shown, lambda new: save("" if new == whole else where.quoted(":".join(new)))
    )
    st.select_slider(_literal(label), ends, shown, **look)


def _literal(label: str) -> str:
    """Labels are Markdown, in which only code is shown as it is typed."""
    return label if label.replace(" ", "").isalnum() else f"`` {label.replace('`', 'ˋ')} ``"


def _is_about(condition: str, field: Field) -> bool:
    return folded(condition.partition("=")[0]) == folded(field.name)


def _choose(field: Field, wanted: str) -> None:
    others = [text for text in state.all_chosen("where") if not _is_about(text, field)]
    state.choose("where", others + [f"{field.name}={wanted}"] * bool(wanted))
