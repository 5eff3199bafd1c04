"""Lets a running task find out that its result is no longer wanted."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar

POLL_SECONDS = 0.05
"""How often a task that is waiting looks up. On Windows, that is also when it notices Ctrl-C."""

_checks: ContextVar[tuple[Callable[[], bool], ...]] = ContextVar("checks", default=())


@contextmanager
def cancelled_when(check: Callable[[], bool]) -> Iterator[None]:
    """Within the block, `stop_if_cancelled` raises once `check()` is true."""
    token = _checks.set((*_checks.get(), check))
    try:
        yield
    finally:
        _checks.reset(token)


def stop_if_cancelled(*_progress: object) -> None:
    """Raises `CancelledError` in a task that has been cancelled. Long tasks should poll it.

    It ignores its arguments, so that it can serve as a progress callback. A `ProcessPoolExecutor` tells its tasks
    nothing, so there it never raises.
    """
    for check in _checks.get():
        if check():
            raise CancelledError
