"""The machine's owner, who keeps uploads across browsers and may start downloads.

Where a connection comes from proves nothing, since a proxy on this machine speaks for everyone.
The owner is whoever can read the server's terminal, which shows a link with a token in it.
"""

import os
import secrets
import threading
import webbrowser
from contextlib import suppress
from functools import cache

import streamlit as st

from embedlab.storage.home import home
from embedlab.ui.server.addresses import is_loopback, listening_host, url_of

FOLDER = "local"
"""The owner's folder among the uploads."""
PARAMETER = "owner"

_PRINTED = secrets.token_urlsafe(24)
_single_use: set[str] = set()


def is_shared() -> bool:
    """Whether the server is meant for others. Then nobody is its owner."""
    if os.environ.get("EMBEDLAB_SHARED"):
        return True
    return not is_loopback(listening_host())


@cache
def key() -> str:
    """What the owner's browser keeps. Unlike a token it outlasts a restart, so bookmarks work."""
    path = home() / "owner.key"
    with suppress(OSError, ValueError):
        stored = path.read_text(encoding="ascii")
        if len(stored) == 64:
            return stored
    new = secrets.token_hex(32)
    with suppress(OSError):  # A read-only home has no uploads to come back to.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(new, encoding="ascii")
    return new


def has_key(given: str) -> bool:
    return not is_shared() and _same(given, key())


def redeem(token: str) -> bool:
    """Whether a link's token earns the key."""
    match = next((known for known in (_PRINTED, *_single_use) if _same(token, known)), None)
    _single_use.difference_update([match])
    return match is not None and not is_shared()


def announce() -> None:
    """Print the owner's link, and open one like it if the machine has a screen."""
    if is_shared():
        return
    print(
        "  On your own computer, use this link. It opens your uploads and allows downloads,\n"
        f"  so keep it to yourself: {_link(_PRINTED)}\n",
        flush=True,
    )
    if not st.get_option("server.headless"):
        # Other users of the machine can read a browser's command line, so this one works once.
        token = secrets.token_urlsafe(24)
        _single_use.add(token)
        threading.Thread(target=webbrowser.open, args=(_link(token),), daemon=True).start()


def _link(token: str) -> str:
    return f"{url_of(listening_host())}?{PARAMETER}={token}"


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
