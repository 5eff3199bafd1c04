"""Judges a game's moves twice: by what the player could see, and in hindsight, with every card open."""

from __future__ import annotations

import math
import operator
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, SupportsIndex

from casino._core import Move, Position, Record, Solver, View
from casino.errors import SolveTimeout
from casino.game import visibility
from casino.game.game import Game
from casino.game.recorded import RecordedGame
from casino.players import advise

Seats = SupportsIndex | str | Iterable[SupportsIndex | str] | None

DEFAULT_TIME_LIMIT = 3
NOISE = 0.25
"""An estimated loss smaller than this many points may be chance in the sampled deals."""
BLUNDER = 1.5
"""A loss of this many points is worth interrupting a player for."""
CHANCE_NOISE = 0.02
CHANCE_BLUNDER = 0.15
"""The same two, for the chance of winning the game."""


@dataclass(frozen=True)
class Assessment:
    """A move beside the best one, by what its player could see."""

    move: Move
    best_move: Move
    """The best for the game, which is `move` itself if none is better."""
    loss: float
    """How many points of the round's final lead `move` gave up beside it."""
    exact: bool
    """Whether the loss is sure. Otherwise it is an estimate."""
    reason: str
    """What speaks for `best_move`."""
    win_chance: float
    """The chance of winning the game after `move`."""
    best_win_chance: float
    """The same after `best_move`."""

    @property
    def chance_lost(self) -> float:
        """How much of the chance of winning `move` gave up."""
        return round(self.best_win_chance - self.win_chance, 3)

    @property
    def is_loss(self) -> bool:
        """Whether the move gave up points or winning chances, by more than an estimate may be out."""
        if self.exact:
            return self.move != self.best_move
        return self.loss >= NOISE or self.chance_lost >= CHANCE_NOISE

    @property
    def is_blunder(self) -> bool:
        """Whether it gave up much."""
        return self.loss >= BLUNDER or self.chance_lost >= CHANCE_BLUNDER


@dataclass(frozen=True)
class Hindsight:
    """The solver's verdict on a move, for the round's lead, with every card open."""

    best_move: Move
    loss: int
    exact: bool

    @property
    def is_loss(self) -> bool:
        """Whether the move gave up points."""
        return self.loss > 0

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, with the move as text."""
        return {**vars(self), "best_move": str(self.best_move)}


@dataclass(frozen=True)
class ReviewedMove(Assessment):
    """One move of a game, judged."""

    hindsight: Hindsight | None
    """`None` if the round is not over, a record leaves a card in doubt, or the solver runs out of time."""
    round: int
    play: int
    """The move's number in its round. Both count from 1."""
    seat: int
    view: View
    """What the player could see."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, with the moves and the view as text."""
        texts = {name: str(getattr(self, name)) for name in ("move", "best_move", "view")}
        return {**vars(self), **texts, "hindsight": self.hindsight and self.hindsight.to_dict()}


def review(
    game: Game | Record,
    *,
    seat: Seats = None,
    all_moves: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> list[ReviewedMove]:
    """The moves of a game or a record that lost points or winning chances, in order; with `all_moves`, every move.

    `seat` is one seat or several, by number or name: by default those that people played, or else all.
    `time_limit` is the seconds allowed for each solve in hindsight, and 0 leaves hindsight out.

    A round that is not over has no hindsight, and leaves out the moves that would show a hidden hand. A record leaves
    out those whose hand it does not give.
    """
    if not isinstance(game, Game | Record):
        raise TypeError(f"game must be a Game or a Record, not {type(game).__name__}; Game.load opens a saved one")
    if not 0 <= time_limit < math.inf:
        raise ValueError(f"time_limit must be a number of seconds, 0 or more, not {time_limit}")
    played = RecordedGame(game) if isinstance(game, Record) else game
    seats = seats_to_review(played, seat)
    moves: list[ReviewedMove] = []
    for number in range(1, len(played.rounds) + 1):
        moves += reversed(list(review_round(played, number, seats, time_limit=time_limit)))
    return [each for each in moves if all_moves or each.is_loss]


def seats_to_review(game: Game | RecordedGame, seat: Seats) -> list[int]:
    """The seats that `review` takes its `seat` to mean, in order."""
    if seat is None:
        return list(game.people or range(game.players))
    several = seat if isinstance(seat, Iterable) and not isinstance(seat, str) else [seat]
    return sorted({seat_of(game, each) for each in several})


def seat_of(game: Game | RecordedGame, seat: SupportsIndex | str) -> int:
    """The seat of that number or name."""
    if isinstance(seat, str) and not seat.isdecimal():
        return visibility.shown_record(game)._seat(seat)
    if not 0 <= (number := int(seat) if isinstance(seat, str) else operator.index(seat)) < game.players:
        raise ValueError(f"there is no seat {number}: this game's seats are 0 to {game.players - 1}")
    return number


def review_round(
    game: Game | RecordedGame, number: int, seats: Collection[int], *, time_limit: float
) -> Iterator[ReviewedMove]:
    """Judges each move of those seats in round `number` that may be seen, the last first.

    In that order, each solve finds much of its work done by the one before. Once a position is too hard for the solver,
    the round's earlier ones, which contain it, are not tried.
    """
    played, can_solve = game.rounds[number - 1], time_limit > 0
    solver = Solver(threads=1)  # One thread always picks the same best move.
    for play, move in reversed(list(enumerate(played.moves, 1))):
        before = played.before(play)
        if (seat := before.position.turn) not in seats or not visibility.may_see_play(game, number, play):
            continue
        can_solve = can_solve and visibility.may_see_position(game, number, play)
        hindsight = in_hindsight(solver, before.position, move, time_limit) if can_solve else None
        can_solve = hindsight is not None
        view = before.view(seat)
        yield ReviewedMove(
            **vars(assess(view, move)), hindsight=hindsight, round=number, play=play, seat=seat, view=view
        )


def assess(view: View, move: Move | str) -> Assessment:
    """Judges a legal move by a view that has the game's scores."""
    move = view.parse_move(move)
    ranked = advise(view, limit=1, include=move)
    own = next(advice for advice in ranked if advice.move == move)
    best = max(own, ranked[0], key=lambda advice: (advice.win_chance, advice.value))
    assert own.win_chance is not None
    assert best.win_chance is not None
    loss = max(0.0, round(best.value - own.value, 2))
    return Assessment(move, best.move, loss, best.exact and own.exact, best.reason, own.win_chance, best.win_chance)


def in_hindsight(solver: Solver, position: Position, move: Move, time_limit: float) -> Hindsight | None:
    """The verdict on a legal move, or `None` if a solve passes the limit."""
    if position.count_moves() == 1:
        return Hindsight(move, 0, True)
    try:
        own = solver.evaluate(position, move, time_limit=time_limit)
        best = solver.evaluate(position, time_limit=time_limit)
    except SolveTimeout:
        return None
    loss = best.value - own.value
    return Hindsight(best.best_move if loss and best.best_move else move, loss, True)
