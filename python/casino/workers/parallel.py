"""A lazy, ordered `map` over the cores, or over any executor."""

from __future__ import annotations

import os
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from concurrent.futures import TimeoutError as StillRunning
from contextlib import nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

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

    The calls run on `executor`, which is left open, or else on `workers` threads (by default one a core). An exception,
    from a call or from `items`, is raised at its place. That, Ctrl-C or closing the generator cancels the calls that
    have not started, and tells the running ones through `stop_if_cancelled`.
    """
    workers = workers or cores()
    window = _WINDOW_PER_WORKER * workers if executor is None else _EXECUTOR_WINDOW
    closed = threading.Event()
    pending: deque[_Job[Result]] = deque()
    with _Threads(workers) if executor is None else nullcontext(executor) as pool:
        try:
            for job in _submitted(pool, _Call(function, closed), items):
                pending.append(job)
                while pending and (len(pending) >= window or pending[0].future.done()):
                    yield _take_first(pending)
            while pending:
                yield _take_first(pending)
        finally:
            closed.set()
            for job in pending:
                job.future.cancel()


@dataclass
class _Job(Generic[Result]):
    future: Future[Result]
    resubmit: Callable[[], Future[Result]] | None = None


def _submitted(
    pool: Executor | _Threads, function: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[_Job[Result]]:
    """A job for each item. A failure to get or submit one ends them with a failed job, so no result is lost."""
    try:
        for item in items:
            yield _Job(pool.submit(function, item), partial(pool.submit, function, item))
    except Exception as error:
        failed: Future[Result] = Future()
        failed.set_exception(error)
        yield _Job(failed)


def _take_first(pending: deque[_Job[Result]]) -> Result:
    job = pending[0]
    while not job.future.done():
        with suppress(StillRunning):
            job.future.exception(_WAIT_SECONDS)
    if job.resubmit and _is_mangled_by_dask(job.future.exception()):
        job.future, job.resubmit = job.resubmit(), None
        return _take_first(pending)
    return pending.popleft().future.result()


def _is_mangled_by_dask(error: BaseException | None) -> bool:
    """If a worker dies just as its result arrives, Dask's executor takes the result for an error, and fails on it."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)] if error else []
    is_from_executor = [frame.f_globals.get("__name__") for frame in frames] == ["distributed.cfexecutor"]
    return is_from_executor and isinstance(error, TypeError | ValueError | AttributeError)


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


class _Threads:
    """A pool of daemon threads.

    Python waits at exit for all the work given to a `ThreadPoolExecutor`, which for a map left half-read can be hours.
    """

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.jobs: SimpleQueue[tuple[Future[Any], Callable[[Any], Any], Any] | None] = SimpleQueue()

    def __enter__(self) -> _Threads:
        for _ in range(self.workers):
            threading.Thread(target=self._work, name="casino-worker", daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        for _ in range(self.workers):
            self.jobs.put(None)

    def submit(self, function: Callable[[Item], Result], item: Item) -> Future[Result]:
        future: Future[Result] = Future()
        self.jobs.put((future, function, item))
        return future

    def _work(self) -> None:
        for future, function, item in iter(self.jobs.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(function(item))
                except BaseException as error:
                    future.set_exception(error)
