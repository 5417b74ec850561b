"""HTTP requests that follow Wikimedia's rules: say who is asking, and wait when told to."""

import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

from embedlab import __version__
from embedlab.storage.atomic import atomic_write

if TYPE_CHECKING:
    import requests

TIMEOUT = 30.0
"""Seconds to wait for a connection, and for each further piece of the file."""

CONTACT_ADVICE = (
    "Wikimedia asks for a way to reach whoever downloads, and may refuse others: "
    "set EMBEDLAB_CONTACT to your email address or web page"
)

_BUSY = (429, 500, 502, 503, 504)


class Failure(Exception):
    """A request failed. The text gives the cause, worded to stand in the middle of a sentence."""


class TemporaryFailure(Failure):
    """A failure that another try may get past."""


class Client:
    """Requests for one address. `contact` is None for a server that does not ask for one.

    The time before which a host may not be asked again is kept in `folder`, so that it binds
    the next run and other processes too.
    """

    def __init__(self, url: str, contact: str | None, folder: Path) -> None:
        self.url = url
        self.contact = contact
        self._not_before = folder / f".{urlsplit(url).hostname}.wait"
        self._reached = False

    def seconds_to_wait(self) -> float:
        with suppress(OSError, ValueError):
            return max(float(self._not_before.read_bytes()) - time.time(), 0.0)
        return 0.0

    def ask(self, method: str, headers: dict[str, str]) -> "requests.Response":
        """The answer, whose body has yet to be read."""
        import requests

        # Sizes, ranges and checksums are those of the file itself, so it must not be compressed.
        headers = headers | {"User-Agent": self._user_agent(), "Accept-Encoding": "identity"}
        timeout = TIMEOUT if method == "GET" else TIMEOUT / 3
        try:
            response = requests.request(
                method, self.url, headers=headers, timeout=timeout, stream=True
            )
        except requests.TooManyRedirects as error:
            raise Failure("the server redirects without end") from error
        except requests.RequestException as error:
            kind = (
                TemporaryFailure if self._reached else Failure
            )  # With no network, say so at once.
            raise kind("the server cannot be reached or stopped answering") from error
        self._reached = True
        is_past_the_end = response.status_code == 416 and "Range" in headers
        if response.status_code in (200, 206) or is_past_the_end:
            return response
        response.close()
        cause = f"the server answered {response.status_code} {response.reason}"
        if response.status_code in (403, 429) and self.contact == "":
            cause += f". {CONTACT_ADVICE}"
        seconds = _retry_after(response)
        if seconds:
            self._not_before.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(self._not_before, durable=False) as file:
                file.write(str(time.time() + seconds).encode())
        if response.status_code in _BUSY:
            raise TemporaryFailure(cause)
        raise Failure(cause)

    def _user_agent(self) -> str:
        """In the form that Wikimedia's policy gives: client/version (contact) library/version."""
        import requests

        # A header is one line of ASCII, and a bracket would end the comment.
        contact = quote(self.contact or "", safe=" @:/;+,=?&%#")
        about = contact or "word embeddings from small corpora; a user's request"
        return f"embedlab/{__version__} ({about}) {requests.utils.default_user_agent()}"


def _retry_after(response: "requests.Response") -> float:
    """The seconds to wait. The header holds those or a date, which is by the server's clock."""
    stated = response.headers.get("Retry-After", "").strip()
    if stated.isdecimal():
        return float(stated)
    then = parsedate_tz(stated)
    if then is None:
        return 0.0
    server_date = parsedate_tz(response.headers.get("Date", ""))
    now = mktime_tz(server_date) if server_date else time.time()
    return mktime_tz(then) - now
