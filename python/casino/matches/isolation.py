"""Plays a match in child processes, so that a player that hangs, crashes or prints harms nothing else."""

from __future__ import annotations

import pickle
import threading
import uuid
from collections.abc import Callable
from typing import Generic, TypeVar, cast

import cloudpickle

from casino.errors import PlayerError
from casino.matches.faults import too_slow
from casino.workers.child import Child, ChildLost

Item = TypeVar("Item")
Result = TypeVar("Result")

# Nothing tells a cluster's worker that a match is over, so a child that has waited this long for a task is closed.
_IDLE_SECONDS = 5

_idle: dict[Child, tuple[uuid.UUID, threading.Timer]] = {}
_lock = threading.Lock()


class Isolated(Generic[Item, Result]):
    """A function whose calls are made in children of the process that it is called in, one for each call under way."""

    def __init__(self, function: Callable[[Item], Result]) -> None:
        self._key = uuid.uuid4()
        try:
            self._function = cloudpickle.dumps(function)
        except (pickle.PicklingError, TypeError) as error:
            raise TypeError(f"with move_timeout, a player must be picklable, or made by a factory: {error}") from error

    def __call__(self, item: Item) -> Result:
        child = self._take_idle() or Child(self._function)
        try:
            result = child.call(item)
        except ChildLost as lost:
            child.kill()
            raise _explain(lost) from None
        except BaseException:
            child.kill()
            raise
        timer = threading.Timer(_IDLE_SECONDS, _retire, [child])
        timer.daemon = True
        with _lock:
            _idle[child] = self._key, timer
        timer.start()
        return cast("Result", result)

    def close(self) -> None:
        """Closes the idle children of this process. A busy one is killed when its call is cancelled."""
        while child := self._take_idle():
            child.close()

    def _take_idle(self) -> Child | None:
        with _lock:
            child = next((child for child, (key, _) in _idle.items() if key == self._key), None)
            if child:
                _idle.pop(child)[1].cancel()
            return child


def _retire(child: Child) -> None:
    with _lock:
        is_idle = _idle.pop(child, None)
    if is_idle:
        child.close()


def _explain(lost: ChildLost) -> PlayerError:
    who, _, where = lost.note.partition("\n")
    if lost.ending is None:
        return too_slow(who, lost.limit, where)
    return PlayerError(f"{who or 'the match'} failed: its process ended without an answer ({lost.ending}){where}")
