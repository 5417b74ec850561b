"""The choices that a session holds, and how they are read from its link and written to it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from embedlab.ui import navigation
from embedlab.ui.state import link

Value = TypeVar("Value")

_FOLLOW = "go"
"""Marks a link of our own, whose choices are to be taken although the session has begun."""

_SECRET = "learn_secret"
"""A teacher's phrase. Links once held it, and it is taken out of any that still does."""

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
    is_our_link = bool(asked.pop(_FOLLOW, None))
    if _SECRET in asked:
        st.session_state[f"_{_SECRET}"] = asked.pop(_SECRET)[-1]
    run = get_script_run_ctx()
    page = run.page_script_hash if run else None
    if "_chosen" not in st.session_state:
        _open_session(asked, damaged, page)
    elif is_our_link:
        held().update(asked)
    elif run and run.is_history_navigation and "step" in asked:
        held()["step"] = asked["step"]
    if page != st.session_state.get("_opened at"):
        _forget_opening_link()
    st.session_state["_notices"] = []
    st.html(_ONE_ENTRY_A_PAGE, unsafe_allow_javascript=True)
    write_link()


def _open_session(asked: link.Query, damaged: list[str], page: str | None) -> None:
    held().update(asked)
    st.session_state["_from link"] = asked
    st.session_state["_opened at"] = page
    for name in damaged:
        refuse(f"The link is cut short or damaged, so its “{name}” is lost. Copy all of it.")


def end_run() -> list[str]:
    """The notices to show above the page."""
    write_link()
    too_long = [
        f"The choice “{name}” is too long for a link, so it will be lost when this tab is reloaded."
        for name in link.too_long(held())
    ]
    return [*st.session_state["_notices"], *st.session_state.get("_refused", []), *too_long]


def write_link() -> None:
    query = link.to_query(held())
    if query != _query():
        st.query_params.from_dict(query)


def secret_from_link() -> str:
    return st.session_state.get(f"_{_SECRET}", "")


def notify(notice: str) -> None:
    """Say something above the page, in this run only."""
    st.session_state.setdefault("_notices", []).append(notice)


def refuse(notice: str) -> None:
    """Say what was wrong with the opening link, until the visitor makes a choice of their own."""
    st.session_state.setdefault("_refused", []).append(notice)


def choose(name: str, value: object) -> None:
    """For a callback. None, like an empty text or list, brings back the default."""
    hold(name, value)
    st.session_state["_refused"] = []
    _forget_opening_link()


def hold(name: str, value: object) -> None:
    """Like `choose`, for a choice that the app makes: notices about the opening link stay."""
    items = value if isinstance(value, list | tuple) else [value]
    texts = [str(item).lower() if isinstance(item, bool) else str(item) for item in items]
    if value is None or not any(texts):
        held().pop(name, None)
    else:
        held()[name] = texts


def chosen(name: str, default: str = "") -> str:
    """A choice as the link spells it. If the link repeats the name, the last one counts."""
    return held().get(name, [default])[-1]


def all_chosen(name: str) -> list[str]:
    return held().get(name, [])


def option(name: str, options: Sequence[Value], default: Value, quiet: bool = False) -> Value:
    """The chosen one of `options`, for a choice whose control is elsewhere."""
    return parsed(name, default, lambda texts: matching_option(texts[-1], options), quiet)


def page_link(page: str, label: str, icon: str | None = None, **choices: str) -> None:
    """A link that carries every choice, so that it works in a new tab as well."""
    query = {**link.to_query(held()), **choices, _FOLLOW: "1"}
    st.page_link(navigation.page(page), label=label, icon=icon, query_params=query)


def held() -> link.Query:
    """Every choice that is not at its default."""
    return st.session_state.setdefault("_chosen", {})


def parsed(
    name: str, default: Value, parse: Callable[[list[str]], Value], quiet: bool = False
) -> Value:
    """A choice as a value. If `parse` raises a ValueError, the choice is dropped.

    That gets a notice if the opening link asked for it, unless `quiet`.
    """
    if name not in held():
        return default
    texts = held()[name]
    with suppress(ValueError):
        return parse(texts)
    if any(texts) and not quiet:
        refuse_if_from_link(name, texts, "the default is used")
    del held()[name]
    return default


def refuse_if_from_link(name: str, texts: list[str], outcome: str) -> None:
    if st.session_state.get("_from link", {}).get(name) == held()[name]:
        asked = ", ".join(texts)[:60]
        refuse(f"The link asks for {name} = “{asked}”, which is not available here, so {outcome}.")


def matching_option(text: str, options: Sequence[Value]) -> Value:
    """The option that a link means: `1e-3` is 0.001, and letter case does not matter."""
    for spell in (str, _normalised):
        for candidate in options:
            if spell(str(candidate)) == spell(text):
                return candidate
    raise ValueError(text)


def _normalised(text: str) -> str:
    try:
        number = float(text)
    except ValueError:
        return text.strip().casefold()
    return f"{number:.3g}" if number < 1 else f"{number:g}"


def _query() -> link.Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _forget_opening_link() -> None:
    """From now on, a choice that cannot be used is dropped without a notice.

    The link's other choices may have gone stale unseen, as an overlay does when the slice shrinks.
    """
    st.session_state.pop("_from link", None)
