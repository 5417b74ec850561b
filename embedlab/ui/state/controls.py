"""Streamlit's widgets, each showing the choice with a given `name` and changing it.

`then` is called after the user has changed the choice. `look` goes to the widget as it is.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

import streamlit as st

from embedlab.ui.state import choices

Value = TypeVar("Value")
Widget = Callable[..., Any]

_hidden = ContextVar("hidden", default=False)


@contextmanager
def folded(title: str) -> Iterator[None]:
    """A box whose controls are drawn only while it is open, since each one slows every run."""
    box = st.expander(title, key=title, on_change="rerun")
    with box, hidden(not box.open):
        yield


@contextmanager
def hidden(hide: bool = True) -> Iterator[None]:
    """Inside this, `one_of`, `several` and `text` check and give their values but draw nothing."""
    token = _hidden.set(hide)
    try:
        yield
    finally:
        _hidden.reset(token)


def is_hidden() -> bool:
    return _hidden.get()


def bound(name: str, value: object, save: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and call `save` only when its user changes it.

    A widget that holds anything else is replaced by a new one, whose key has the next serial
    number. Writing to the old one would race with the browser, which sends what it last showed.
    """
    serials = st.session_state.setdefault("_serials", {})
    key = f"{name} {serials.get(name)}"
    if key not in st.session_state or st.session_state[key] != value:
        serials[name] = serials.get(name, 0) + 1
        key = f"{name} {serials[name]}"
    last_values = st.session_state.setdefault("_last values", {})
    last_values[key] = value

    def on_change() -> None:
        # A late message from the browser brings back a widget that is gone, with its old value.
        if key not in st.session_state:
            return
        new = st.session_state[key]
        if new != last_values[key]:
            last_values[key] = new
            save(new)

    return {"key": key, "on_change": on_change}


def one_of(
    widget: Widget,
    label: str,
    name: str,
    options: Sequence[Value] | Mapping[Value, str],
    default: Value,
    *,
    then: Callable[[], None] | None = None,
    quiet: bool = False,
    **look: Any,
) -> Any:
    """A menu, radio buttons or a slider of options. A mapping gives each the name to show.

    If `quiet`, a link that asks for something else gets no notice.
    """
    values = list(options)
    value = choices.option(name, values, default, quiet)
    if is_hidden():
        return value
    look |= _bound_to_choice(name, value, default, then)
    if isinstance(options, Mapping):
        look["format_func"] = options.__getitem__
    if widget is st.select_slider:
        return widget(label, values, value, **look)
    if widget is st.segmented_control:
        return widget(label, values, default=value, required=True, **look)
    return widget(label, values, values.index(value), **look)


def several(
    label: str, name: str, options: Mapping[str, str], default: Sequence[str] = (), **look: Any
) -> list[str]:
    """A box for several options. An emptied box stays empty, even if it has a default."""

    def save(new: list[str]) -> None:
        choices.choose(name, None if new == list(default) else new)
        if default and not new:
            choices.held()[name] = [""]

    value = _options_chosen(name, list(options), default, look.get("max_selections"))
    if is_hidden():
        return value
    look |= bound(name, value, save)
    return st.multiselect(label, list(options), value, format_func=options.__getitem__, **look)


def _options_chosen(
    name: str, options: Sequence[str], default: Sequence[str], most: int | None
) -> list[str]:
    """What is not on offer is left out, and the rest stays."""

    def parse(texts: list[str]) -> list[str]:
        found, lacking = [], []
        for text in filter(None, texts):
            try:
                found.append(choices.matching_option(text, options))
            except ValueError:
                lacking.append(text)
        if lacking and not found:
            raise ValueError(lacking)
        if lacking:
            choices.refuse_if_from_link(name, lacking, "it is left out")
        return list(dict.fromkeys(found))[:most]

    value = choices.parsed(name, list(default), parse)
    if name in choices.held() and (value or not default):
        choices.hold(name, value)  # As the options spell it, for those who call `all_chosen`.
    return value


def span(label: str, name: str, options: Sequence[Value], default: tuple[Value, Value]) -> Any:
    """A slider with two ends."""

    def parse(texts: list[str]) -> tuple[Value, Value]:
        ends = [choices.matching_option(text, options) for text in texts]
        low, high = sorted(ends, key=options.index)
        return low, high

    value = choices.parsed(name, default, parse)
    look = _bound_to_choice(name, value, default)
    return st.select_slider(label, options, value, width=400, **look)


def text(
    widget: Widget,
    label: str,
    name: str,
    default: str = "",
    *,
    then: Callable[[], None] | None = None,
    **look: Any,
) -> str:
    """A text field or a text area."""
    value = choices.chosen(name, default)
    if is_hidden():
        return value
    return widget(label, value, **_bound_to_choice(name, value, default, then), **look)


def toggle(label: str, name: str, **look: Any) -> bool:
    """A switch that is off by default."""
    value = choices.option(name, [True, False], False)
    return st.toggle(label, value, **_bound_to_choice(name, value, False), **look)


def tabs(name: str, labels: Sequence[str] | Mapping[str, str]) -> Sequence[Any]:
    """Only the tab that is `.open` need be filled. A mapping gives each the label to show."""
    titles = dict(labels) if isinstance(labels, Mapping) else {label: label for label in labels}
    codes = {title: code for code, title in titles.items()}
    first = next(iter(titles))
    value = titles[choices.option(name, list(titles), first)]

    def save(title: str) -> None:
        choices.choose(name, None if codes[title] == first else codes[title])

    return st.tabs(list(titles.values()), default=value, **bound(name, value, save))


def _bound_to_choice(
    name: str, value: object, default: object, then: Callable[[], None] | None = None
) -> dict[str, Any]:
    def save(new: object) -> None:
        choices.choose(name, None if new == default else new)
        if then:
            then()

    return bound(name, value, save)
