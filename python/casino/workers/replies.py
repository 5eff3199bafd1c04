"""Carries a call's result, or its exception, back from another process."""

from __future__ import annotations

import pickle
import traceback
from collections.abc import Callable
from typing import Any


class RemoteTraceback(Exception):
    """The traceback of an exception in another process, as text."""


def pack(call: Callable[[], object]) -> bytes:
    """Makes the call. An exception's causes travel as text, because a player can raise what cannot be pickled."""
    try:
        return pickle.dumps((call(), None))
    except Exception as error:
        text = "\n" + traceback.format_exc()
        error.__cause__ = error.__context__ = error.__traceback__ = None  # Once Dask is loaded, pickle follows these.
        return pickle.dumps((error, text))


def unpack(reply: bytes) -> Any:
    """Returns or raises what the call did."""
    outcome, text = pickle.loads(reply)
    if text is not None:
        raise outcome from RemoteTraceback(text)
    return outcome
