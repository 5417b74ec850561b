"""Neighbours: small parts that several sections of the page share."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from embedlab.tabular.writers import MOST_ROWS

# What stands above a section may arrive after it, so the page keeps to the section until the
# visitor takes over, or for a few seconds.
_SCROLL = """<span id="scroll-target" class="scroll-target" data-request="%d"></span><script>
{
  const keep = setInterval(() => document.getElementById("scroll-target")?.scrollIntoView(), 100);
  const stop = () => clearInterval(keep);
  setTimeout(stop, 3000);
  for (const event of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(event, stop, { once: true });
  }
}
</script>"""


def scroll_to(section: str) -> None:
    """Bring a section into view when it is next drawn."""
    _, request = st.session_state.get("_scroll", ("", 0))
    st.session_state["_scroll"] = section, request + 1


def scroll_here(section: str) -> None:
    """Marks the top of a section. The browser runs the script only once for each request."""
    wanted, request = st.session_state.get("_scroll", ("", 0))
    with st.container(key=f"scroll-{section}"):
        if wanted == section:
            st.html(_SCROLL % request, unsafe_allow_javascript=True)


def forget_scrolling() -> None:
    _, request = st.session_state.get("_scroll", ("", 0))
    st.session_state["_scroll"] = "", request


def file_buttons(label: str, name: str, to_bytes: Callable[[str], bytes], rows: int) -> None:
    """Downloads of a table as `.xlsx`, if it fits in a sheet, and as `.csv`."""
    for suffix in (".xlsx", ".csv") if rows <= MOST_ROWS else (".csv",):
        st.download_button(
            f"{label} ({suffix})",
            partial(to_bytes, suffix),
            f"{name}{suffix}",
            "application/octet-stream",
            on_click="ignore",
            icon=":material/download:",
        )
