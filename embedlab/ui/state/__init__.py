"""Every choice of a visitor, on any page, and the one way in which it is kept.

The session holds each choice under its name in the URL, spelled as the URL spells it. The URL is
rewritten from that on every run, and widgets are drawn from it, so the three cannot drift apart.
A choice at its default is not held at all.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from embedlab.ui.state import link

Value = TypeVar("Value")
Widget = Callable[..., Any]

_FOLLOW = "go"
"""Marks a link of our own, whose choices are to be taken although the session has begun."""

# Streamlit adds to the browser's history whenever the query changes, so Back would walk through
# every move of a slider. Only another page, or another step of the lesson, is worth an entry.
_ONE_ENTRY_A_PAGE = """<span class="script"></span><script>
if (!history.embedlab) {
  history.embedlab = true;
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    const [from, to] = [new URL(location), new URL(url, location)];
    const steps = [from, to].map(each => each.searchParams.get("step"));
    const moved = from.pathname != to.pathname || (steps.every(Boolean) && steps[0] != steps[1]);
    return moved ? push(state, title, url) : history.replaceState(state, title, url);
  };
}
</script>"""


def begin_run() -> None:
    """Take the choices of the opening link. After that the session leads, and the URL follows."""
    asked, damaged = link.from_query(_query())
    run = get_script_run_ctx()
    page, followed = run and run.page_script_hash, asked.pop(_FOLLOW, None)
    if "_chosen" not in st.session_state:
        _chosen().update(asked)
        st.session_state["_from link"], st.session_state["_opened at"] = asked, page
        for name in damaged:
            refuse(f"The link is cut short or damaged, so its “{name}” is lost. Copy all of it.")
    elif followed:
        _chosen().update(asked)
    elif run and run.is_history_navigation and "step" in asked:
        _chosen()["step"] = asked["step"]
    if page != st.session_state.get("_opened at"):
        _stop_blaming_link()
    st.session_state["_notices"] = []
    st.html(_ONE_ENTRY_A_PAGE, unsafe_allow_javascript=True)
    write_link()


def end_run() -> list[str]:
    """The notices to show above the page."""
    write_link()
    too_long = [
        f"The choice “{name}” is too long for a link, so it will be lost when this tab is reloaded."
        for name in link.too_long(_chosen())
    ]
    return [*st.session_state["_notices"], *st.session_state.get("_refused", []), *too_long]


def write_link() -> None:
    if _query() != (query := link.to_query(_chosen())):
        st.query_params.from_dict(query)


def notify(notice: str) -> None:
    st.session_state["_notices"].append(notice)


def refuse(notice: str) -> None:
    """Say what was wrong with the opening link, until the visitor makes a choice of their own."""
    st.session_state.setdefault("_refused", []).append(notice)


def choose(name: str, value: object) -> None:
    """For a callback. None, like an empty text or list, brings back the default."""
    hold(name, value)
    st.session_state["_refused"] = []
    _stop_blaming_link()


def hold(name: str, value: object) -> None:
    items = value if isinstance(value, list | tuple) else [value]
    texts = [str(item).lower() if isinstance(item, bool) else str(item) for item in items]
    if value is None or not any(texts):
        _chosen().pop(name, None)
    else:
        _chosen()[name] = texts


def rename(name: str, old: str, new: str) -> None:
    """For a callback: a choice follows an option whose name has changed."""
    if old in all_chosen(name):
        choose(name, [new if text == old else text for text in all_chosen(name)])


def chosen(name: str, default: str = "") -> str:
    return _chosen().get(name, [default])[-1]


def all_chosen(name: str) -> list[str]:
    return _chosen().get(name, [])


def page_link(page: str, label: str, icon: str | None = None, **choices: str) -> None:
    """A link that carries every choice, so that it works in a new tab as well."""
    query = {**link.to_query(_chosen()), **choices, _FOLLOW: "1"}
    st.page_link(st.session_state["_pages"][page], label=label, icon=icon, query_params=query)


def bound(name: str, value: object, save: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and call `save` only when its user changes it.

    A widget that holds anything else is replaced by a new one. Writing to it would race with
    the browser, which sends back what it last showed.
    """
    serials = st.session_state.setdefault("_serials", {})
    if st.session_state.get(f"{name} {serials.get(name)}", bound) != value:
        serials[name] = serials.get(name, 0) + 1
    key, held = f"{name} {serials[name]}", st.session_state.setdefault("_held", {})
    held[key] = value

    def on_change() -> None:
        # A late message from the browser brings back a widget that is gone, with its old value.
        if key in st.session_state and (new := st.session_state[key]) != held[key]:
            held[key] = new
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
    """A menu, radio buttons or a slider of options. A mapping gives each the name to show."""
    listed = list(options)
    value = _read(name, default, lambda texts: _option(texts[-1], listed), quiet)
    look |= _saved(name, value, default, then)
    if isinstance(options, Mapping):
        look["format_func"] = options.__getitem__
    if widget is st.select_slider:
        return widget(label, listed, value, **look)
    if widget is st.segmented_control:
        return widget(label, listed, default=value, required=True, **look)
    return widget(label, listed, listed.index(value), **look)


def option(name: str, options: Sequence[Value], default: Value) -> Value:
    """A choice whose control is elsewhere."""
    return _read(name, default, lambda texts: _option(texts[-1], options))


def several(
    label: str, name: str, options: Mapping[str, str], default: Sequence[str] = (), **look: Any
) -> list[str]:
    """What is not on offer is left out, and the rest stays. An emptied box stays empty."""

    def parse(texts: list[str]) -> list[str]:
        found, lacking = [], []
        for text in filter(None, texts):
            try:
                found.append(_option(text, list(options)))
            except ValueError:
                lacking.append(text)
        if lacking and not found:
            raise ValueError(lacking)
        if lacking and _is_from_link(name):
            _refuse_value(name, lacking, "it is left out")
        return list(dict.fromkeys(found))[: look.get("max_selections")]

    def save(new: list[str]) -> None:
        choose(name, None if new == list(default) else new)
        if default and not new:
            _chosen()[name] = [""]

    value = _read(name, list(default), parse)
    if name in _chosen() and (value or not default):
        hold(name, value)  # As the options spell it, for those who read it with `all_chosen`.
    look |= bound(name, value, save)
    return st.multiselect(label, list(options), value, format_func=options.__getitem__, **look)


def span(label: str, name: str, options: Sequence[Value], default: tuple[Value, Value]) -> Any:
    def parse(texts: list[str]) -> tuple[Value, Value]:
        low, high = sorted((_option(text, options) for text in texts), key=options.index)
        return low, high

    value = _read(name, default, parse)
    return st.select_slider(label, options, value, width=400, **_saved(name, value, default))


def text(
    widget: Widget,
    label: str,
    name: str,
    default: str = "",
    *,
    then: Callable[[], None] | None = None,
    **look: Any,
) -> str:
    value = chosen(name, default)
    return widget(label, value, **_saved(name, value, default, then), **look)


def toggle(label: str, name: str, **look: Any) -> bool:
    value = _read(name, False, lambda texts: _option(texts[-1], [True, False]))
    return st.toggle(label, value, **_saved(name, value, False), **look)


def tabs(name: str, labels: Sequence[str] | Mapping[str, str]) -> Sequence[Any]:
    """Only the tab that is `.open` need be filled. A mapping gives each the label to show."""
    titles = dict(labels) if isinstance(labels, Mapping) else {label: label for label in labels}
    codes = {title: code for code, title in titles.items()}
    first = next(iter(titles))
    value = titles[option(name, list(titles), first)]

    def save(title: str) -> None:
        choose(name, None if codes[title] == first else codes[title])

    return st.tabs(list(titles.values()), default=value, **bound(name, value, save))


def _chosen() -> dict[str, list[str]]:
    return st.session_state.setdefault("_chosen", {})


def _query() -> link.Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _is_from_link(name: str) -> bool:
    return st.session_state.get("_from link", {}).get(name) == _chosen()[name]


def _stop_blaming_link() -> None:
    """A link answers only for the view that it opens.

    Its other choices may have gone stale unseen, as an overlay does when the slice shrinks.
    """
    st.session_state.pop("_from link", None)


def _refuse_value(name: str, texts: list[str], outcome: str) -> None:
    refuse(
        f"The link asks for {name} = “{', '.join(texts)[:60]}”, which is not available here, "
        f"so {outcome}."
    )


def _read(
    name: str, default: Value, parse: Callable[[list[str]], Value], quiet: bool = False
) -> Value:
    """A choice that is not on offer is dropped, with a notice if a link asked for it."""
    if name not in _chosen():
        return default
    with suppress(ValueError):
        return parse(_chosen()[name])
    if _is_from_link(name) and any(_chosen()[name]) and not quiet:
        _refuse_value(name, _chosen()[name], "the default is used")
    del _chosen()[name]
    return default


def _option(text: str, options: Sequence[Value]) -> Value:
    """The option that a link means: `1e-3` is 0.001, and letter case does not matter."""
    for spell in (str, _plain):
        for option in options:
            if spell(str(option)) == spell(text):
                return option
    raise ValueError(text)


def _plain(text: str) -> str:
    with suppress(ValueError):
        return f"{float(text):.3g}" if float(text) < 1 else f"{float(text):g}"
    return text.strip().casefold()


def _saved(
    name: str, value: object, default: object, then: Callable[[], None] | None = None
) -> dict[str, Any]:
    def save(new: object) -> None:
        choose(name, None if new == default else new)
        if then:
            then()

    return bound(name, value, save)
