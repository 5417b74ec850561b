"""The cookies that tell browsers apart: one for every visitor, and one more for the owner."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from embedlab.storage.uploads import Uploads
from embedlab.ui.server import owner

VISITOR, OWNER = "embedlab_visitor", "embedlab_owner"
DAYS = 180


def upload_folder(cookies: Mapping[str, str]) -> str | None:
    """The name of the uploads' folder. It is a hash, so that a cookie never becomes a path."""
    if owner.has_key(cookies.get(OWNER, "")):
        return owner.FOLDER
    secret = _secret(cookies)
    if secret is None:
        return None
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


class VisitorCookies:
    """Gives a browser its cookies with each page, so that they last from its latest visit."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET":
            await self.app(scope, receive, send)
            return
        request = Request(scope)

        async def send_with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if _is_page(request, message["status"], headers):
                    secret = _secret(request.cookies) or secrets.token_urlsafe(32)
                    _set(headers, request, VISITOR, secret)
                    if upload_folder(request.cookies) == owner.FOLDER:
                        _set(headers, request, OWNER, owner.key())
            await send(message)

        respond = _sign_in_owner(request) if owner.PARAMETER in request.query_params else self.app
        await respond(scope, receive, send_with_cookies)


def _is_page(request: Request, status: int, headers: MutableHeaders) -> bool:
    if status == 304:  # The answer for a page that the browser has cached names no type.
        return request.headers.get("accept", "").startswith("text/html")
    return headers.get("content-type", "").startswith("text/html")


def _sign_in_owner(request: Request) -> Response:
    """Trade the token for the key, and take it out of the link, which is there to be handed on."""
    query = request.url.remove_query_params(owner.PARAMETER).query
    page = quote(request.scope["path"].rpartition("/")[2])
    # Relative, since only the browser knows the address that a proxy gives the app.
    response = RedirectResponse(f"./{page}?{query}".removesuffix("?"), 303)
    if owner.redeem(request.query_params[owner.PARAMETER]):
        _set(response.headers, request, OWNER, owner.key())
        earlier = upload_folder(request.cookies)
        if earlier and earlier != owner.FOLDER:
            Uploads(owner.FOLDER).take_over(Uploads(earlier))
    return response


def _secret(cookies: Mapping[str, str]) -> str | None:
    """The visitor's cookie, if well formed. One that a proxy has blanked would be everyone's."""
    secret = cookies.get(VISITOR, "")
    return secret if re.fullmatch(r"[\w-]{43}", secret, re.ASCII) else None


def _set(headers: MutableHeaders, request: Request, name: str, value: str) -> None:
    cookie = f"{name}={value}; Max-Age={DAYS * 86400}; Path=/; HttpOnly; SameSite=Lax"
    if request.scope["scheme"] == "https":
        cookie += "; Secure"
    headers.append("set-cookie", cookie)
    headers["cache-control"] = "private, no-cache"  # Or a proxy might give everyone this cookie.
