"""A lazy, ordered `map` that hands its items out in chunks, to the cores or to any executor."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import closing, nullcontext
from dataclasses import dataclass
from itertools import islice
from time import perf_counter
from typing import Generic, TypeVar, cast

from casino._core import cores
from casino.workers.cancellation import POLL_SECONDS, cancelled_when
from casino.workers.cluster import AnyExecutor, as_executor
from casino.workers.threads import DaemonThreads

Item = TypeVar("Item")
Result = TypeVar("Result")

# How long a chunk should take: enough to make a task worth sending, and too little for anyone to notice the wait.
CHUNK_SECONDS = 0.02
MAX_CHUNK = 256
# Results leave in order, so one slow item holds up the rest. This much work for each worker keeps them busy meanwhile.
_ITEMS_AHEAD = 32
_CHUNKS_AHEAD = 8
# An executor does not say how many workers it has.
_EXECUTOR_WORKERS = 8


def ordered_map(
    function: Callable[[list[Item]], Sequence[Result | None]],
    items: Iterable[Item],
    *,
    executor: AnyExecutor | None = None,
    workers: int | None = None,
) -> Generator[Result, None, None]:
    """Yields a result for each item, in order, reading only a bounded way ahead.

    `function` takes a chunk of items and returns their results. In a chunk of several it may give `None` for an item
    that is slow or fails, so as not to hold up the others. That item is then sent again, alone.

    The calls run on `executor`, which is left open, or else on `workers` threads (by default one a core). An exception,
    from a call or from `items`, is raised at its place. That, Ctrl-C or closing the generator cancels the calls that
    have not started, and tells the running ones through `stop_if_cancelled`.
    """
    workers = (workers or cores()) if executor is None else _EXECUTOR_WORKERS
    with (
        DaemonThreads(workers) if executor is None else nullcontext(as_executor(executor)) as pool,
        closing(_Tasks(pool, function)) as tasks,
    ):
        source = iter(items)
        while True:
            chunk, seconds, failure = _read(source, tasks.chunk_size)
            # A lone item may run for hours, so it must not take a worker that an earlier item may yet need.
            while len(chunk) == 1 and tasks.items_pending > len(tasks.pending):
                yield from tasks.take_first()
            if chunk:
                tasks.add(chunk)
            if failure or not chunk:
                break
            if seconds > CHUNK_SECONDS:  # The next read may be slow too, so quick answers should go out before it.
                wait([task.future for task in tasks.pending], seconds / 10)
            window = workers * max(_ITEMS_AHEAD, _CHUNKS_AHEAD * tasks.chunk_size)
            while tasks.pending and (tasks.items_pending >= window or tasks.pending[0].future.done()):
                yield from tasks.take_first()
        while tasks.pending:
            yield from tasks.take_first()
        if failure:
            raise failure


def _read(source: Iterator[Item], size: int) -> tuple[list[Item], float, Exception | None]:
    """Up to `size` items, or fewer from a slow source; how long they took; and the exception that ended them."""
    chunk, start, failure = [], perf_counter(), None
    try:
        for item in islice(source, size):
            chunk.append(item)
            if perf_counter() - start > CHUNK_SECONDS:
                break
    except Exception as error:
        failure = error
    return chunk, perf_counter() - start, failure


@dataclass
class _Task(Generic[Item, Result]):
    chunk: list[Item]
    future: Future[tuple[Sequence[Result | None], float]]


class _Tasks(Generic[Item, Result]):
    """The chunks under way, in order."""

    def __init__(self, pool: Executor, function: Callable[[list[Item]], Sequence[Result | None]]) -> None:
        self.pending: deque[_Task[Item, Result]] = deque()
        self.items_pending = 0
        self._pool = pool
        self._closed = threading.Event()
        self._call = _Call(function, self._closed)
        self._items_done = 0
        self._recent_items, self._recent_seconds = 0.0, 1e-9

    @property
    def chunk_size(self) -> int:
        """It grows with the results taken, so that a caller who wants only a few has little read ahead."""
        by_time = int(CHUNK_SECONDS * self._recent_items / self._recent_seconds)
        return max(1, min(by_time, self._items_done // 16, MAX_CHUNK))

    def add(self, chunk: list[Item]) -> None:
        self.pending.append(self._submit(chunk))

    def take_first(self) -> Iterator[Result]:
        chunk, results = self.pending[0].chunk, self._finish_first()
        again = [self._submit([item]) for item, result in zip(chunk, results, strict=True) if result is None]
        self.pending.extendleft(reversed(again))
        for result in results:
            yield cast("Result", self._finish_first()[0]) if result is None else result

    def close(self) -> None:
        self._closed.set()
        for task in reversed(self.pending):
            task.future.cancel()

    def _submit(self, chunk: list[Item]) -> _Task[Item, Result]:
        """A failure to submit is kept in the future, so that it costs no earlier result."""
        try:
            future = self._pool.submit(self._call, chunk)
        except Exception as error:
            future = Future()
            future.set_exception(error)
        self.items_pending += len(chunk)
        return _Task(chunk, future)

    def _finish_first(self) -> Sequence[Result | None]:
        chunk, future = self.pending[0].chunk, self.pending[0].future
        while not future.done():
            wait([future], POLL_SECONDS)
        if isinstance(future.exception(), BrokenExecutor):
            # The pool is failing them all. Before Python 3.12, a cancelled one crashes its thread.
            self.pending.clear()
        results, seconds = future.result()
        self.pending.popleft()
        self.items_pending -= len(chunk)
        self._items_done += len(chunk)
        self._recent_items = 0.95 * self._recent_items + len(chunk)
        self._recent_seconds = 0.95 * self._recent_seconds + seconds + 1e-9
        return results


class _Call(Generic[Item, Result]):
    """A function that times itself, and knows whether its map has been closed, unless it is in another process."""

    def __init__(self, function: Callable[[Item], Result], closed: threading.Event | None = None) -> None:
        self.function = function
        self.closed = closed

    def __call__(self, item: Item) -> tuple[Result, float]:
        start = perf_counter()
        with cancelled_when(self.closed.is_set) if self.closed else nullcontext():
            return self.function(item), perf_counter() - start

    def __reduce__(self) -> tuple[object, ...]:
        return _Call, (self.function,)
