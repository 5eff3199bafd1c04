"""Turns whatever goes wrong in a player into a `PlayerError` that says who, what and where."""

from __future__ import annotations

import signal
import sysconfig
import threading
import traceback
from pathlib import Path
from typing import NoReturn

from casino.errors import PlayerError

_PACKAGE = Path(__file__).parent.parent


def blame(who: str, error: BaseException, where: str = "") -> NoReturn:
    """Raises a `PlayerError` for anything that a player raised. Only Ctrl-C goes on as it is."""
    if isinstance(error, KeyboardInterrupt) and _hears_ctrl_c():
        raise error
    raise PlayerError(f"{who} failed with {_describe(error)}{_line_at_fault(error)}{where}") from error


def too_slow(who: str, limit: float, where: str) -> PlayerError:
    return PlayerError(f"{who} passed its time limit of {limit:g} s{where}")


def _hears_ctrl_c() -> bool:
    return threading.current_thread() is threading.main_thread() and callable(signal.getsignal(signal.SIGINT))


def _describe(error: BaseException) -> str:
    try:
        message = str(error)
    except Exception:
        message = ""
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def _line_at_fault(error: BaseException) -> str:
    """The innermost line of the player's own code, rather than of a library that it called."""
    # Code that was pickled by value loses its file's name, but its globals keep it.
    lines = [
        (Path(frame.f_globals.get("__file__") or frame.f_code.co_filename), number)
        for frame, number in traceback.walk_tb(error.__traceback__)
    ]
    lines = [(file, number) for file, number in lines if not file.is_relative_to(_PACKAGE)]
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    own = [(file, number) for file, number in lines if not any(map(file.is_relative_to, libraries))]
    own = own or [(file, number) for file, number in lines if "importlib" not in file.parts]
    return " ({}, line {})".format(*own[-1]) if own else ""
