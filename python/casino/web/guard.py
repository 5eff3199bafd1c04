"""Decides who may ask anything at all, and tells the browser what the page may do."""

from __future__ import annotations

import re
import secrets
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
    """Middleware that answers 403 unless a request has the token or its cookie, and our own `Host` and `Origin`.

    The token keeps out the machine's other users. `Host` stops a site that points its own name at this machine, and
    `Origin` one that makes the user's browser post here. `names` are the host names that are ours, besides loopback's
    and the address that a request came in on.
    """

    def __init__(self, app: ASGIApp, *, token: str, names: Collection[str]) -> None:
        self._app = app
        self._token = token
        self._names = {*_LOOPBACK_NAMES, *(name.lower() for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        address, port = scope["server"]
        cookie = f"casino-{port}"  # A browser shares a host's cookies between its ports.
        has_token = self._is_token(request.query_params.get("token"))
        refusal = self._foreignness(request, address)
        if not (refusal or has_token or self._is_token(request.cookies.get(cookie))):
            refusal = "Open the whole address that `casino web` printed, with its token."

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if has_token and not refusal:
                    headers.append("Set-Cookie", f"{cookie}={self._token}; HttpOnly; Path=/; SameSite=Strict")
            await send(message)

        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _is_token(self, text: str | None) -> bool:
        return text is not None and secrets.compare_digest(text.encode(errors="replace"), self._token.encode())

    def _foreignness(self, request: HTTPConnection, address: str) -> str | None:
        host = request.headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)  # Any port will do, since a tunnel changes it.
        if not parts or (parts["address"] or parts["name"]) not in {*self._names, address}:
            return "Casino does not answer to that host name."
        if any(origin.lower() != f"http://{host}" for origin in request.headers.getlist("origin")):
            return "Casino answers only its own page."
        return None
