"""A process that can be stopped with all that it has started, and that never outlives this one."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from time import monotonic
from typing import IO

from casino.workers.group import POPEN_OPTIONS, Group

# How long a process has to exit by itself, once its input has ended.
EXIT_SECONDS = 2

_running: set[Process] = set()
# No fork is made while a process starts or ends, since only then are there pipes that `_running` does not show.
_lock = threading.Lock()


class Process(subprocess.Popen[bytes]):
    """A command with pipes for its input and output. Ctrl-C does not reach it."""

    stdin: IO[bytes]
    stdout: IO[bytes]

    def __init__(self, command: Sequence[str], stderr: int | None = None) -> None:
        with _lock:
            self._group = Group()
            try:
                super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr, **POPEN_OPTIONS)
                self._group.adopt(self.pid)
            except BaseException:
                self._group.kill()
                raise
            _running.add(self)

    @property
    def ending(self) -> str | None:
        """How it ended, such as "exit status 1", or `None` while it runs."""
        if (status := self.poll()) is None:
            return None
        return signal.strsignal(-status) if status < 0 else f"exit status {status}"

    def close_input(self) -> None:
        with suppress(OSError):
            self.stdin.close()

    def kill(self) -> None:
        """Ends it and its descendants, and waits for that. Any thread may call it, more than once."""
        with _lock:
            if self in _running:
                _running.remove(self)
                self._group.kill()
        self.wait()
        self.close_input()


def close_all(processes: Collection[Process]) -> None:
    """Gives them a moment to exit by themselves, so that they can write their files, and then kills what is left."""
    deadline = monotonic() + EXIT_SECONDS
    try:
        for process in processes:
            process.close_input()
        for process in processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(0, deadline - monotonic()))
    finally:
        for process in processes:
            process.kill()


if sys.platform != "win32":

    def _close_pipes() -> None:
        """A fork's copies of the pipes would keep their readers from ever seeing the end of their input."""
        with open(os.devnull, "wb") as nothing:
            for pipe in (pipe for each in _running for pipe in (each.stdin, each._group.pipe) if not pipe.closed):
                os.dup2(nothing.fileno(), pipe.fileno(), inheritable=False)
        _running.clear()
        _lock.release()

    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_close_pipes)
