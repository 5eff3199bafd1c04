"""Tells a page at once that its game has changed, as server-sent events. An event says no more than that."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from starlette.responses import StreamingResponse

_LOOK_SECONDS = 1
"""How soon a change is noticed if another program, such as `casino play`, has made it."""

_listeners: set[Callable[[], object]] = set()


def announce() -> None:
    """Makes every stream look now. Any thread may call it."""
    for wake in _listeners.copy():
        wake()


def stream(look: Callable[[], object]) -> StreamingResponse:
    """An event now, and one whenever `look` gives something new. It ends when that is `None`."""
    return StreamingResponse(_events(look), media_type="text/event-stream")


async def _events(look: Callable[[], object]) -> AsyncIterator[str]:
    loop, woken, seen = asyncio.get_running_loop(), asyncio.Event(), None

    def wake() -> None:
        loop.call_soon_threadsafe(woken.set)

    _listeners.add(wake)
    try:
        while (now := look()) is not None:
            if now != seen:
                seen = now
                yield "data: changed\n\n"
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(woken.wait(), _LOOK_SECONDS)
            woken.clear()
    finally:
        _listeners.remove(wake)
