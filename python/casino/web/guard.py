"""Decides who may ask what, and tells the browser what the page may do."""

from __future__ import annotations

import re
import secrets
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from casino.web import invitations

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[^:]+))(?::\d+)?")


class Guard:
    """Middleware that answers 403 unless a request has our own `Host` and `Origin`, and adds `HEADERS` to any answer.

    `Host` stops a site that points its own name at this machine, and `Origin` one that makes the user's browser post
    here. `names` are the host names that are ours, besides loopback's and the address that a request came in on.
    """

    def __init__(self, app: ASGIApp, *, names: Collection[str]) -> None:
        self._app = app
        self._names = {*_LOOPBACK_NAMES, *(name.lower() for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reason = self._foreignness(HTTPConnection(scope), scope["server"][0])
        await (forbidden(reason) if reason else self._app)(scope, receive, _adding(HEADERS, send))

    def _foreignness(self, request: HTTPConnection, address: str) -> str | None:
        host = request.headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)  # Any port will do, since a tunnel changes it.
        if not parts or (parts["address"] or parts["name"]) not in {*self._names, address}:
            return "Casino does not answer to that host name."
        if any(origin.lower() != f"http://{host}" for origin in request.headers.getlist("origin")):
            return "Casino answers only its own page."
        return None


class HostOnly:
    """Middleware that answers 403 unless a request has the token, or the cookie that the token sets."""

    def __init__(self, app: ASGIApp, *, token: str) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, app = HTTPConnection(scope), self._app
        cookie = f"casino-{scope['server'][1]}"  # A browser shares a host's cookies between its ports.
        if self._is_token(request.query_params.get("token")):
            send = _adding({"Set-Cookie": f"{cookie}={self._token}; HttpOnly; Path=/; SameSite=Strict"}, send)
        elif not self._is_token(request.cookies.get(cookie)):
            app = forbidden("Open the whole address that `casino web` printed, with its token.")
        await app(scope, receive, send)

    def _is_token(self, text: str | None) -> bool:
        return text is not None and secrets.compare_digest(text.encode(errors="replace"), self._token.encode())


class GuestOnly:
    """Middleware that answers 403 unless the `secret` in a request's path is that of an invitation."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_invited = invitations.find(scope["path_params"]["secret"])
        await (self._app if is_invited else forbidden(invitations.NOT_VALID))(scope, receive, send)


def forbidden(reason: str) -> ASGIApp:
    return PlainTextResponse(reason, 403)


def _adding(headers: dict[str, str], send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(headers)
        await send(message)

    return send_with_headers
