"""Calls a function in a child process, which can be stopped whatever it is doing, and never outlives its parent.

A `ProcessPoolExecutor` does neither. It also breaks as a whole when one worker dies, takes at most 61 of them on
Windows, and cannot start inside a Dask worker.
"""

from __future__ import annotations

import faulthandler
import math
import mmap
import os
import pickle
import struct
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache, partial
from itertools import count
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, BinaryIO

from casino.workers import replies
from casino.workers.cancellation import POLL_SECONDS, stop_if_cancelled
from casino.workers.process import Process

_START = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(sys.argv[1])"
# The child's status is in shared memory: a serial number, a time limit, and the length of the text that follows.
_HEADER = struct.Struct("QdH")
_STATUS_BYTES = 4096
# Added to a time limit, so that only a child that is stuck is killed.
_GRACE_SECONDS = 0.5

_status: mmap.mmap | None = None
_serials = count(1)


class ChildLost(Exception):
    """The child died, or was stuck. `activity` and `limit` are from its last call of `set_deadline`."""

    def __init__(self, activity: str, limit: float, ending: str | None) -> None:
        self.activity = activity
        self.limit = limit
        self.ending = ending
        """How it ended, such as "exit status 1", or `None` if it passed its deadline."""


class Child(Process):
    """A process that answers calls of one pickled function. What it prints goes to standard error."""

    def __init__(self, function: bytes) -> None:
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._unsent = [function]
        self._file = tempfile.NamedTemporaryFile(prefix="casino-")  # noqa: SIM115
        self._file.truncate(_STATUS_BYTES)
        self._status = mmap.mmap(self._file.fileno(), _STATUS_BYTES)
        super().__init__([sys.executable, "-c", _START, self._file.name, *sys.path])
        threading.Thread(target=self._read_replies, name="casino-child", daemon=True).start()

    def call(self, item: object) -> Any:
        """Returns or raises what the function does. If the wait for that is given up, the child is killed."""
        try:
            with suppress(OSError):  # It has died, which the wait finds out.
                for message in *self._unsent, item:
                    pickle.dump(message, self.stdin)
                self.stdin.flush()
            self._unsent.clear()
            reply = self._next_reply()
        except BaseException:
            self.kill()
            raise
        return replies.unpack(reply)

    def kill(self) -> None:
        super().kill()
        for resource in self._status, self._file:
            with suppress(OSError):
                resource.close()

    def _read_replies(self) -> None:
        with self.stdout, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(self.stdout))

    def _next_reply(self) -> bytes:
        seen, since = None, monotonic()
        while True:
            with suppress(Empty):
                return self._replies.get(timeout=POLL_SECONDS)
            stop_if_cancelled()
            ending = self.ending
            serial, limit, length = _HEADER.unpack_from(self._status)
            if serial != seen:
                seen, since = serial, monotonic()
            if ending or (serial and monotonic() - since > limit + _GRACE_SECONDS):
                activity = self._status[_HEADER.size : _HEADER.size + length].decode(errors="replace")
                raise ChildLost(activity, limit, ending)


def set_deadline(activity: str, limit: float) -> None:
    """In a child: says what it is about to do, and that it is stuck unless it calls again within `limit` seconds."""
    if _status is not None:
        data = activity.encode(errors="replace")[: _STATUS_BYTES - _HEADER.size]
        _status[: _HEADER.size + len(data)] = _HEADER.pack(next(_serials), limit, len(data)) + data


def take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Standard input and output, for the caller alone. Other code then reads nothing, and prints to standard error."""
    nothing = os.open(os.devnull, os.O_RDWR)  # This is opened first, to stand in for a closed standard error.
    streams = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return streams


def serve(status_file: str) -> None:
    """The child's main function."""
    global _status
    requests, answers = take_standard_streams()
    faulthandler.enable(2)
    del sys.argv[1:]
    _status = mmap.mmap(os.open(status_file, os.O_RDWR | getattr(os, "O_TEMPORARY", 0)), _STATUS_BYTES)
    with suppress(OSError):  # A killed parent would leave it behind, except on Windows, which refuses this.
        os.unlink(status_file)

    with suppress(EOFError, OSError), requests, answers:  # The parent has finished, or is gone.
        load = cache(partial(pickle.loads, pickle.load(requests)))
        while True:
            item = pickle.load(requests)
            reply = replies.pack(lambda: load()(item))  # noqa: B023
            set_deadline("", math.inf)
            pickle.dump(reply, answers)
            answers.flush()
