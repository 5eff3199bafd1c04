"""Turns whatever ends a command into a message and an exit status."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from casino.cli import output
from casino.errors import CasinoError, PlayerError, SolveTimeout, TooManyMovesError
from casino.errors import UsageError as UsageError

DONE = 0
BAD_INPUT = 2
LIMIT_REACHED = 3
INTERRUPTED = 130

_LIMITS = (SolveTimeout, TooManyMovesError, MemoryError)
# The library refuses a number out of range with a plain ValueError.
_CAUSED_BY_USERS = (CasinoError, ValueError, OSError, *_LIMITS)


def exit_status(command: Callable[[], int | None], *, as_json: bool) -> int:
    """Runs a command, and reports on standard error anything that a user can cause."""
    try:
        try:
            return command() or DONE
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except _CAUSED_BY_USERS as error:
        if _is_closed_pipe(error):
            return DONE
        with suppress(OSError):
            if as_json:
                output.emit(to_dict(error), stream=sys.stderr)
            else:
                # A player's last words are several lines. In any other message, a line break is part of a name.
                first, *more = message_of(error).split("\n") if isinstance(error, PlayerError) else [message_of(error)]
                output.note(("error: ", "bold red"), first)
                for line in more:
                    output.note(line)
        return status_of(error)
    finally:
        _discard_if_broken(sys.stdout)
        _discard_if_broken(sys.stderr)


def status_of(error: BaseException) -> int:
    """The exit status that an error calls for."""
    disk_is_full = isinstance(error, OSError) and error.errno == errno.ENOSPC
    return LIMIT_REACHED if disk_is_full or isinstance(error, _LIMITS) else BAD_INPUT


def message_of(error: BaseException) -> str:
    """An error in words, with no error number."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) or ("out of memory" if isinstance(error, MemoryError) else type(error).__name__)


def to_dict(error: BaseException) -> dict[str, object]:
    """An error for JSON. That of a timeout also has what was proven."""
    data: dict[str, object] = {"error": {"type": type(error).__name__, "message": message_of(error)}}
    if isinstance(error, SolveTimeout):
        data |= {"lower": error.lower, "upper": error.upper, "best_move": error.best_move and str(error.best_move)}
    return data


def _is_closed_pipe(error: Exception) -> bool:
    """On Windows, a write to one can fail with `EINVAL`. So can opening a badly named file, but that error names it."""
    is_bare_einval = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (is_bare_einval and sys.platform == "win32")


def _discard_if_broken(stream: TextIO) -> None:
    """Python flushes its streams at exit, and would complain there of one that cannot be written."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
