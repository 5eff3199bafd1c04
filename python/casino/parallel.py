"""A lazy, ordered `map` over the cores, or over any executor."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from concurrent.futures import TimeoutError as StillRunning
from contextlib import suppress
from contextvars import ContextVar
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Results leave in order, so one slow item holds up the rest. A wide window keeps the workers busy meanwhile.
_WINDOW_PER_WORKER = 32
# An executor does not say how many workers it has.
_EXECUTOR_WINDOW = 256
# On Windows, Ctrl-C is noticed only between waits.
_WAIT_SECONDS = 0.05

_closed: ContextVar[threading.Event | None] = ContextVar("closed", default=None)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def stop_if_cancelled(*_progress: object) -> None:
    """Raises `CancelledError` inside a call whose `ordered_map` has been closed. Long calls should poll it.

    It ignores its arguments, so that it can serve as a progress callback. In another process it never raises.
    """
    closed = _closed.get()
    if closed is not None and closed.is_set():
        raise CancelledError


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    executor: Executor | None = None,
    workers: int | None = None,
) -> Generator[Result, None, None]:
    """Yields `function(item)` for each item, in order, reading only a bounded way ahead.

    The calls run on `executor`, which is left open, or else on `workers` threads (by default one a core). An exception
    is raised at its item's place. That, Ctrl-C or closing the generator cancels the calls that have not started, and
    tells the running ones through `stop_if_cancelled`.
    """
    workers = workers or cores()
    window = _WINDOW_PER_WORKER * workers if executor is None else _EXECUTOR_WINDOW
    pool = ThreadPoolExecutor(workers) if executor is None else executor
    closed = threading.Event()
    call = _Call(function, closed)
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(call, item))
            while pending and (len(pending) >= window or pending[0].done()):
                yield _take_first(pending)
        while pending:
            yield _take_first(pending)
    finally:
        closed.set()
        for future in pending:
            future.cancel()
        if executor is None:
            pool.shutdown(wait=False)


def _take_first(pending: deque[Future[Result]]) -> Result:
    while not pending[0].done():
        with suppress(StillRunning):
            pending[0].exception(_WAIT_SECONDS)
    return pending.popleft().result()


class _Call(Generic[Item, Result]):
    """A function that knows whether its map has been closed, unless it was sent to another process."""

    def __init__(self, function: Callable[[Item], Result], closed: threading.Event | None = None) -> None:
        self.function = function
        self.closed = closed

    def __call__(self, item: Item) -> Result:
        token = _closed.set(self.closed)
        try:
            return self.function(item)
        finally:
            _closed.reset(token)

    def __reduce__(self) -> tuple[object, ...]:
        return _Call, (self.function,)
