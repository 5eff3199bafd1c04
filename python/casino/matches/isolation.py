"""Plays a match in child processes, so that a player that hangs, crashes or prints harms nothing else."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from typing import Generic, TypeVar, cast

import cloudpickle

from casino.errors import PlayerError
from casino.matches.faults import too_slow
from casino.workers.child import Child, ChildLost
from casino.workers.pool import Pool

Item = TypeVar("Item")
Result = TypeVar("Result")


class Isolated(Generic[Item, Result]):
    """A function whose calls are made in children of the process that it is called in, one for each call under way."""

    def __init__(self, function: Callable[[Item], Result]) -> None:
        self._children: Pool[Child] = Pool()
        try:
            self._function = cloudpickle.dumps(function)
        except (pickle.PicklingError, TypeError) as error:
            raise TypeError(f"with move_timeout, a player must be picklable, or made by a factory: {error}") from error

    def __call__(self, item: Item) -> Result:
        try:
            with self._children.borrow(lambda: Child(self._function)) as child:
                return cast("Result", child.call(item))
        except ChildLost as lost:
            raise _explain(lost) from None

    def close(self) -> None:
        self._children.close()


def _explain(lost: ChildLost) -> PlayerError:
    who, _, where = lost.activity.partition("\n")
    if lost.ending is None:
        return too_slow(who, lost.limit, where)
    return PlayerError(f"{who or 'the match'} failed: its process ended without an answer ({lost.ending}){where}")
