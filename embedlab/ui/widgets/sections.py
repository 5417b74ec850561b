"""Parts of a long page: folded sections that the link remembers, and scrolling to a part."""

from typing import Any

import streamlit as st

from embedlab.ui import state

# What stands above a part may arrive after it, so the page keeps to the part until the visitor
# takes over, or for a few seconds. Streamlit may draw the script again, so requests are numbered.
_SCROLL = """<span id="scroll-target" class="scroll-target"></span><script>
if (window.embedlabScrolled !== %(request)d) {
  window.embedlabScrolled = %(request)d;
  const keep = setInterval(() => document.getElementById("scroll-target")?.scrollIntoView(), 100);
  const stop = () => clearInterval(keep);
  setTimeout(stop, 5000);
  for (const event of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(event, stop, { once: true });
  }
}
</script>"""


def section(title: str, name: str, forget_on_closing: tuple[str, ...] = ()) -> Any:
    """A folded box, which need only be filled if it is `.open`."""
    is_open = name in state.all_chosen("open")
    # With the state in its key, a box that is opened by a link or a callback is drawn anew.
    key = f"section {name} {is_open}"

    def save() -> None:
        now_open = st.session_state.get(key, is_open)
        set_open(name, now_open)
        for choice in () if now_open else forget_on_closing:
            state.choose(choice, None)

    scroll_here(name)
    return st.expander(title, is_open, key=key, on_change=save)


def set_open(name: str, is_open: bool) -> None:
    others = [each for each in state.all_chosen("open") if each != name]
    state.hold("open", [*others, name] if is_open else others)


def scroll_to(name: str) -> None:
    """Bring a part into view when it is next drawn."""
    _, request = st.session_state.get("_scroll", ("", 0))
    st.session_state["_scroll"] = name, request + 1


def scroll_here(name: str) -> None:
    """Marks the top of a part. The marker takes no room."""
    wanted, request = st.session_state.get("_scroll", ("", 0))
    with st.container(key=f"scroll-{name}"):
        if wanted == name:
            st.html(_SCROLL % {"request": request}, unsafe_allow_javascript=True)
