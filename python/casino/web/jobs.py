"""Slow work: a few jobs at once, each on its own thread, answering a line at a time until the page stops listening."""

from __future__ import annotations

import asyncio
import json
import threading
import time
from collections.abc import Callable
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from casino.web import limits
from casino.web.protocol import USER_ERRORS, Endpoint, Json, error_answer, read

# A job that has just been cancelled takes a moment to notice, and the next should not be refused for that.
_PATIENCE_SECONDS = 0.5


class Cancelled(Exception):
    """The page is no longer listening."""


class Job(Response):
    """One piece of slow work, and the answer that carries its results as JSON lines."""

    media_type = "application/x-ndjson"

    def __init__(self, work: Callable[[Job], None], on_end: Callable[[], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._results: asyncio.Queue[Json | Exception | None] = asyncio.Queue()
        self._is_cancelled = False
        self._started = time.monotonic()
        self.init_headers()
        threading.Thread(target=self._run, args=(work, on_end), daemon=True).start()

    @property
    def seconds(self) -> float:
        """How long it has run."""
        return time.monotonic() - self._started

    def check(self) -> None:
        """Raises `Cancelled` if the page has gone."""
        if self._is_cancelled:
            raise Cancelled

    def send(self, result: Json) -> None:
        self.check()
        self._loop.call_soon_threadsafe(self._results.put_nowait, result)

    def _run(self, work: Callable[[Job], None], on_end: Callable[[], None]) -> None:
        failure = None
        try:
            work(self)
        except Cancelled:
            pass
        except USER_ERRORS as error:
            self._loop.call_soon_threadsafe(self._results.put_nowait, error_answer(error))
        except Exception as error:
            failure = error
        finally:
            self._loop.call_soon_threadsafe(on_end)
            self._loop.call_soon_threadsafe(self._results.put_nowait, failure)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def watch() -> None:
            await receive()  # The body has been read, so only a disconnection can follow.
            self._is_cancelled = True

        watching = asyncio.create_task(watch())
        try:
            result = await self._next()  # Until there is a result, a failure can still set the status.
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            while result is not None:
                await send(
                    {"type": "http.response.body", "body": f"{json.dumps(result)}\n".encode(), "more_body": True}
                )
                result = await self._next()
            await send({"type": "http.response.body"})
        finally:
            self._is_cancelled = True
            watching.cancel()

    async def _next(self) -> Json | None:
        result = await self._results.get()
        if isinstance(result, Exception):
            raise result
        return result


class Jobs:
    """Holds slow work to `SOLVES_AT_ONCE`. None of it uses the threads that serve games."""

    def __init__(self) -> None:
        self._free = asyncio.Semaphore(limits.SOLVES_AT_ONCE)

    def slow(self, function: Callable[[Any, Job], None]) -> Endpoint:
        """The endpoint for a function that sends its results to a job."""

        async def endpoint(request: Request) -> Response:
            fields = await read(request, function)
            try:
                await asyncio.wait_for(self._free.acquire(), _PATIENCE_SECONDS)
            except asyncio.TimeoutError:
                reason = f"{limits.SOLVES_AT_ONCE} solves are running, which is the limit. Close one, or wait for it."
                raise HTTPException(429, reason) from None
            return Job(lambda job: function(fields, job), self._free.release)

        return endpoint
