"""Computer players, and their advice."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from casino._core import PLAYER_NAMES, BuiltInPlayer, Move, View, rank_moves

NAMES = PLAYER_NAMES
"""The built-in players, weakest first."""
LEVELS = {
    "beginner": "often misjudges a move; about 1.5 points a round below novice",
    "novice": "sees the plain chances; about 1.5 points a round below intermediate",
    "intermediate": "makes small slips; about 1.5 points a round below advanced",
    "advanced": "seldom slips; about 1.5 points a round below expert",
    "expert": "reads your hand from your plays, searches, and plays for the game",
}
"""The opponents to offer a person, weakest first, each with a line on how it compares."""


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
    """What the move does, in a few words. If it is a poor one, they begin with what it costs. They say if it ties."""
    win_chance: float | None = None
    """The chance that the mover's side wins the game, if the view has scores. Only a proven one is 0 or 1."""
    uncertainty: float = 0.0
    """Half the width of the 95% interval that sampling the hidden cards leaves on `value`. It is 0 if that is exact."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, with the move as text."""
        return {**vars(self), "move": str(self.move)}


def player(name: str, *, seed: int | None = None, time_limit: float | None = None) -> Player:
    """A built-in player: `"random"`, `"greedy"`, `"counter"`, `"expert"`, or another of the `LEVELS`.

    The expert reads the view's history and scores, and keeps nothing from one move to the next. It does a fixed amount
    of work, so one seed gives one game on any machine, though it may give another in another release. With
    `time_limit`, it thinks for up to that many seconds instead.
    """
    return BuiltInPlayer(name, seed, time_limit)


def advise(
    view: View | str,
    *,
    limit: int = 20,
    include: Move | str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
) -> list[Advice]:
    """The best moves for the seat to move, best first: `limit` of them at most, and none once the round is over.

    It is the expert's search, so it reads the view's history. If the view has scores, the best move is the one with the
    best chance of winning the game, and otherwise the one with the best lead. Of moves that tie, the richest capture
    comes first. The legal move `include` is always valued, on the same deals as the others. If it is not among the
    best, it is added at the end.

    The same arguments give the same advice, unless `time_limit` gives the seconds to search for; another `seed` samples
    other deals. On a crowded table with over 2,000 moves, estimates are made only for each card's trail, a rich capture
    and a rich build.

    Examples:
        >>> best = casino.advise("hands: 5C 10H / 2 hidden; table: 2C 3C 5H 10D; stock: 40 hidden")[0]
        >>> best.move, best.exact, best.uncertainty < 0.3
        (Move('10H takes 2C 3C 5H 10D'), False, True)
    """
    return [
        Advice(move, round(value, 2) + 0.0, exact, reason, chance and round(chance, 3), round(uncertainty, 2))
        for move, value, exact, reason, chance, uncertainty in rank_moves(view, limit, include, seed, time_limit)
    ]
