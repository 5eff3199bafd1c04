"""Turns requests into calls of plain functions, and what those return or raise into answers.

A function's `request` is annotated with a struct, whose fields are those of the request's query, its body's JSON object
and its path; or with `bytes`, for the body as it is.

What the rules or the notation refuse is an ordinary answer, `{"error": sentence}`. An error status, with its reason as
plain text, is for a request that is malformed, names nothing, or is past a limit.
"""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable
from typing import Any, get_type_hints

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from casino.app.words import sentence
from casino.errors import CasinoError
from casino.files import structs
from casino.web import limits

Json = dict[str, Any]
Endpoint = Callable[[Request], Awaitable[Response]]

# The library refuses a number out of range with a plain ValueError or OverflowError.
USER_ERRORS = (CasinoError, ValueError, OverflowError, OSError)


class EmptyRequest(Struct):
    """A request with no fields."""


def quick(function: Callable[..., Json | Response], **settings: object) -> Endpoint:
    """The endpoint for a function whose work is bounded and small. It gets the `settings` beside the request."""

    async def endpoint(request: Request) -> Response:
        try:
            answer = await run_in_threadpool(function, await read(request, function), **settings)
        except USER_ERRORS as error:
            answer = error_answer(error)
        return answer if isinstance(answer, Response) else Response(json.dumps(answer), media_type="application/json")

    return endpoint


async def read(request: Request, function: Callable[..., object]) -> Any:
    """The request, in the form that the function takes."""
    kind, body = get_type_hints(function)["request"], await _body(request)
    if kind is bytes:
        return body
    try:
        fields = {**request.query_params, **json.loads(body or "{}"), **request.path_params}
    except (ValueError, TypeError, RecursionError):
        raise HTTPException(400, "The request's body must be a JSON object.") from None
    try:
        return structs.convert({name: value for name, value in fields.items() if value is not None}, kind, strict=False)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"The request is malformed: {error}.") from None


def error_answer(error: Exception) -> Json:
    if isinstance(error, OSError) and error.filename:
        return {"error": sentence(f"cannot use {error.filename}: {error.strerror}")}
    return {"error": sentence(error)}


async def _body(request: Request) -> bytes:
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
    return bytes(body)
