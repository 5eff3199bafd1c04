"""Computer players, and their advice."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from casino import _core
from casino._core import Move, View

NAMES = _core.PLAYER_NAMES
"""The built-in players, weakest first."""


@runtime_checkable
class Player(Protocol):
    """Any object that can choose a move from what its seat knows."""

    def choose(self, view: View, /) -> Move:
        """A legal move for the view's seat, whose turn it is."""


@dataclass(frozen=True)
class Advice:
    """One move, and what it is worth."""

    move: Move
    value: float
    """The expected final lead of the mover's side over the best other side, in this round's points."""
    exact: bool
    """Whether that lead can be forced from the view alone. Otherwise it is an estimate."""
    reason: str
    """What the move does, in a few words."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, with the move as text."""
        return {**vars(self), "move": str(self.move)}


def player(name: str, *, seed: int | None = None, time_limit: float | None = None) -> Player:
    """The built-in player `"random"`, `"greedy"`, `"counter"` or `"expert"`.

    The expert does a fixed amount of work for a move, so one seed gives one game on any machine, though it may give
    another in another release. With `time_limit`, it thinks for up to that many seconds instead. It draws on the
    views that it was given earlier in the round, so it plays best if one object makes all of a seat's moves.
    """
    return _core.BuiltInPlayer(name, seed, time_limit)


def advise(view: View | str, *, limit: int = 20, include: Move | str | None = None, seed: int = 0) -> list[Advice]:
    """The best moves for the seat to move, best first: `limit` of them at most, and none once the round is over.

    The legal move `include` is always valued, on the same deals as the others. If it is not among the best, it is
    added at the end. The same arguments give the same advice; another `seed` samples other deals. On a crowded table
    with over 2,000 moves, estimates are made only for each card's trail, a rich capture and a rich build.
    """
    ranked = _core.advise(view, limit, include, seed)
    return [Advice(move, round(value, 2) + 0.0, exact, reason) for move, value, exact, reason in ranked]
