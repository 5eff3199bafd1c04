"""Keeps processes from one task to the next, wherever the tasks run, and ends them all with the work."""

from __future__ import annotations

import atexit
import os
import tempfile
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic, sleep
from typing import Any, Generic, TypeVar

from casino.workers.cancellation import POLL_SECONDS, cancelled_when, stop_if_cancelled
from casino.workers.process import Process, close_all

Member = TypeVar("Member", bound=Process)

# A copy may never learn that the work is over: it may be on another machine, or the original may have been killed.
_IDLE_SECONDS = 5

_copies: dict[str, Pool[Any]] = {}


class Pool(Generic[Member]):
    """Processes that are lent to one task at a time. A pool that is sent to another process has a copy there."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._all: set[Member] = set()
        self._idle: defaultdict[Hashable, list[Member]] = defaultdict(list)
        self._borrowers, self._last_used = 0, monotonic()
        self._is_closed = False
        self._marker: str | None = None
        """An empty file that exists until the pool is closed, for its copies to watch."""

    @contextmanager
    def borrow(self, start: Callable[[], Member], key: Hashable = None) -> Iterator[Member]:
        """An idle process that was started for that key, or else a new one. Closing the pool cancels the block."""
        with cancelled_when(lambda: self._is_closed):
            with self._lock:
                stop_if_cancelled()
                process = self._idle[key].pop() if self._idle[key] else self._add(start())
                self._borrowers += 1
            try:
                yield process
            finally:
                with self._lock:
                    self._borrowers, self._last_used = self._borrowers - 1, monotonic()
                    if process.returncode is None:
                        self._idle[key].append(process)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._marker:
                with suppress(OSError):
                    os.unlink(self._marker)
            self._empty()

    def __reduce__(self) -> tuple[object, ...]:
        with self._lock:
            if self._is_closed:
                return Pool, (), {"_is_closed": True}
            if not self._marker:
                descriptor, self._marker = tempfile.mkstemp(prefix="casino-")
                os.close(descriptor)
            return _copy, (self._marker,)

    def _add(self, process: Member) -> Member:
        self._all.add(process)
        return process

    def _empty(self) -> None:
        close_all(self._all)
        self._all.clear()
        self._idle.clear()


class _Copy(Pool[Member]):
    """It closes when the original does, if it can see that one's marker."""

    def __init__(self, marker: str) -> None:
        super().__init__()
        self._watched = marker if os.path.exists(marker) else None

    def _add(self, process: Member) -> Member:
        if not self._all:
            threading.Thread(target=self._watch, name="casino-pool", daemon=True).start()
        return super()._add(process)

    def _watch(self) -> None:
        while self._watched is None or os.path.exists(self._watched):
            sleep(POLL_SECONDS)
            with self._lock:
                if not self._borrowers and monotonic() - self._last_used > _IDLE_SECONDS:
                    return self._empty()
        return self.close()


def _copy(marker: str) -> Pool[Any]:
    return _copies.setdefault(marker, _Copy(marker))


@atexit.register
def _close_copies() -> None:
    for copy in [*_copies.values()]:
        copy.close()
