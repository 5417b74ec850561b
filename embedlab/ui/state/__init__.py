"""Every choice of a visitor, on any page, and the one way in which it is kept.

The session holds each choice under its name in the URL, spelled as the URL spells it. The URL is
rewritten from that on every run, and widgets are drawn from it, so the three cannot drift apart.
A choice at its default is not held at all.
"""

from embedlab.ui.state.choices import (
    all_chosen,
    begin_run,
    choose,
    chosen,
    end_run,
    held,
    hold,
    notify,
    option,
    page_link,
    refuse,
    secret_from_link,
    write_link,
)
from embedlab.ui.state.controls import (
    bound,
    folded,
    hidden,
    is_hidden,
    one_of,
    several,
    span,
    tabs,
    text,
    toggle,
)

__all__ = [
    "all_chosen",
    "begin_run",
    "bound",
    "choose",
    "chosen",
    "end_run",
    "folded",
    "held",
    "hidden",
    "hold",
    "is_hidden",
    "notify",
    "one_of",
    "option",
    "page_link",
    "refuse",
    "secret_from_link",
    "several",
    "span",
    "tabs",
    "text",
    "toggle",
    "write_link",
]
