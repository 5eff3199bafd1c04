"""Turns requests into calls of plain functions, and what those return or raise into answers.

What the rules or the notation refuse is an ordinary answer, `{"refusal": sentence}`. An error status, with its reason
as plain text, is for a request that is malformed, names nothing, or is past a limit.
"""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from casino.app.words import sentence
from casino.errors import CasinoError
from casino.web import limits

Json = dict[str, Any]
Endpoint = Callable[[Request], Awaitable[Response]]

# The library refuses a number out of range with a plain ValueError or OverflowError.
REFUSALS = (CasinoError, ValueError, OverflowError, OSError)

_T = TypeVar("_T")


class Question:
    """What a request asks. Its fields are those of its path, its query and its body's JSON object."""

    def __init__(self, request: Request, body: bytes) -> None:
        self.body = body
        self._request = request

    @classmethod
    async def read(cls, request: Request) -> Question:
        too_large = HTTPException(413, f"That is too large: the limit is {limits.BODY_BYTES:,} bytes.")
        if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
            raise too_large
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.BODY_BYTES:
                    raise too_large
        except ClientDisconnect:
            raise HTTPException(400, "The request was cut short.") from None
        return cls(request, bytes(body))

    def get(self, name: str, kind: type[_T]) -> _T | None:
        value = self._fields.get(name)
        if value is not None and type(value) is not kind:
            raise HTTPException(400, f"The request's {name!r} must be of type {kind.__name__}.")
        return value

    def need(self, name: str, kind: type[_T]) -> _T:
        value = self.get(name, kind)
        if value is None:
            raise HTTPException(400, f"The request has no {name!r}.")
        return value

    def texts(self, name: str) -> list[str]:
        values = self.get(name, list) or []
        if not all(isinstance(value, str) for value in values):
            raise HTTPException(400, f"The request's {name!r} must be a list of texts.")
        return values

    @cached_property
    def _fields(self) -> Json:
        try:
            return {**self._request.query_params, **json.loads(self.body or "{}"), **self._request.path_params}
        except (ValueError, TypeError, RecursionError):
            raise HTTPException(400, "The request's body must be a JSON object.") from None


def quick(function: Callable[[Question], Json]) -> Endpoint:
    """The endpoint for a function whose work is bounded and small."""

    async def endpoint(request: Request) -> Response:
        try:
            answer = await run_in_threadpool(function, await Question.read(request))
        except REFUSALS as error:
            answer = refusal(error)
        return Response(json.dumps(answer), media_type="application/json")

    return endpoint


def refusal(error: Exception) -> Json:
    if isinstance(error, OSError) and error.filename:
        return {"refusal": sentence(f"cannot use {error.filename}: {error.strerror}")}
    return {"refusal": sentence(error)}
