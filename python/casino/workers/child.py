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
import signal
import struct
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache, partial
from itertools import count
from queue import Empty, SimpleQueue
from time import monotonic
from typing import IO, Any, cast

from casino.workers import replies
from casino.workers.cancellation import stop_if_cancelled

_START = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(sys.argv[1])"
# A process of its own, so that it acts even if the parent is killed and the child never lets go of the GIL.
_GUARD = "import os, sys; sys.stdin.read(); os.kill(int(sys.argv[1]), 9)"
# A note's serial number, its time limit, and the length of the text that follows.
_HEADER = struct.Struct("QdH")
_NOTE_BYTES = 4096
_POLL_SECONDS = 0.05
# Added to a time limit, so that only a child that is stuck is killed.
_GRACE_SECONDS = 0.5
_EXIT_SECONDS = 2

# Ctrl-C is for the parent alone. On POSIX the group also lets the guard reach what the child has started.
_OWN_GROUP: dict[str, Any]
if sys.platform == "win32":
    _OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP = {"start_new_session": True}

_notes: mmap.mmap | None = None
_serials = count(1)


class ChildLost(Exception):
    """The child died, or was stuck. `note` is the last that it left, with its `limit`."""

    def __init__(self, note: str, limit: float, ending: str | None) -> None:
        self.note = note
        self.limit = limit
        self.ending = ending
        """How it ended, such as "exit status 1", or `None` if it passed its note's time limit."""


class Child:
    """A process that answers calls of one pickled function. What it prints goes to standard error."""

    def __init__(self, function: bytes) -> None:
        self._replies: SimpleQueue[bytes | None] = SimpleQueue()
        self._unsent = [function]
        self._file = tempfile.NamedTemporaryFile(prefix="casino-")  # noqa: SIM115
        self._file.truncate(_NOTE_BYTES)
        self._notes = mmap.mmap(self._file.fileno(), _NOTE_BYTES)
        start = partial(subprocess.Popen, stdin=subprocess.PIPE, **_OWN_GROUP)
        self._process = start([sys.executable, "-c", _START, self._file.name, *sys.path], stdout=subprocess.PIPE)
        target = self._process.pid if sys.platform == "win32" else -self._process.pid
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._guard = start([sys.executable, "-I", "-S", "-c", _GUARD, str(target)], **quiet)
        threading.Thread(target=self._read_replies, name="casino-child", daemon=True).start()

    def call(self, item: object) -> Any:
        """Returns or raises what the function does. After any exception, the child is fit only to be killed."""
        requests = cast("IO[bytes]", self._process.stdin)
        with suppress(OSError):  # It has died, which the wait finds out.
            for message in *self._unsent, item:
                pickle.dump(message, requests)
            requests.flush()
        self._unsent.clear()
        return replies.unpack(self._wait())

    def close(self) -> None:
        """Lets an idle child exit by itself, so that it can flush its files."""
        with suppress(OSError, subprocess.TimeoutExpired):
            cast("IO[bytes]", self._process.stdin).close()
            self._process.wait(_EXIT_SECONDS)
        self.kill()

    def kill(self) -> None:
        self._guard.communicate()
        self._process.kill()
        self._process.wait()
        for resource in cast("IO[bytes]", self._process.stdin), self._notes, self._file:
            with suppress(OSError):
                resource.close()

    def _read_replies(self) -> None:
        with cast("IO[bytes]", self._process.stdout) as pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(pipe))
        self._replies.put(None)

    def _wait(self) -> bytes:
        seen, since = None, monotonic()
        while True:
            with suppress(Empty):
                if reply := self._replies.get(timeout=_POLL_SECONDS):
                    return reply
            stop_if_cancelled()
            status = self._process.poll()
            serial, limit, length = _HEADER.unpack_from(self._notes)
            note = self._notes[_HEADER.size : _HEADER.size + length].decode(errors="replace")
            if status is not None:
                raise ChildLost(note, limit, signal.strsignal(-status) if status < 0 else f"exit status {status}")
            if serial != seen:
                seen, since = serial, monotonic()
            elif serial and monotonic() - since > limit + _GRACE_SECONDS:
                raise ChildLost(note, limit, None)


def leave_note(text: str, limit: float) -> None:
    """In a child: says what it is about to do, and that it is stuck if it leaves no other note in `limit` seconds."""
    if _notes is not None:
        data = text.encode(errors="replace")[: _NOTE_BYTES - _HEADER.size]
        _notes[: _HEADER.size + len(data)] = _HEADER.pack(next(_serials), limit, len(data)) + data


def serve(notes: str) -> None:
    """The child's main function."""
    global _notes
    nothing = os.open(os.devnull, os.O_RDWR)  # This is opened first, to stand in for a closed standard error.
    requests, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    faulthandler.enable(2)
    del sys.argv[1:]
    _notes = mmap.mmap(os.open(notes, os.O_RDWR | getattr(os, "O_TEMPORARY", 0)), _NOTE_BYTES)
    with suppress(OSError):  # A killed parent would leave it behind, except on Windows, which refuses this.
        os.unlink(notes)

    with suppress(EOFError, OSError), requests, answers:  # The parent has finished, or is gone.
        load = cache(partial(pickle.loads, pickle.load(requests)))
        while True:
            item = pickle.load(requests)
            reply = replies.pack(lambda: load()(item))  # noqa: B023
            leave_note("", math.inf)
            pickle.dump(reply, answers)
            answers.flush()
