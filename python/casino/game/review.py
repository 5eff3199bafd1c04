"""Judges a game's moves twice: by what the player could see, and in hindsight, with every card open."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from casino import solve
from casino._core import Move, Position
from casino.errors import SolveTimeout
from casino.game import Round
from casino.players import advise

NOISE = 0.25
"""An estimated loss smaller than this many points may be chance in the sampled deals."""


class Verdict(NamedTuple):
    """The best move, and how many points of final lead the move that was played gave up beside it."""

    best_move: Move
    loss: float
    exact: bool

    @property
    def is_loss(self) -> bool:
        return self.loss > 0 if self.exact else self.loss >= NOISE


class Reviewed(NamedTuple):
    play: int
    """The move's number in its round, from 1."""
    position: Position
    move: Move
    seen: Verdict
    reason: str
    """What speaks for `seen.best_move`."""
    hindsight: Verdict | None
    """`None` if the solver has no verdict in the time allowed."""


def review_round(played: Round, seats: Collection[int], *, time_limit: float) -> Iterator[Reviewed]:
    """Judges each move of those seats, the last first. `time_limit` is the seconds allowed for each solve.

    Once a position is too hard for the solver, the round's earlier ones, which contain it, are not tried.
    """
    can_solve = True
    for number, (position, move) in reversed(list(enumerate(played.plays(), 1))):
        if position.turn not in seats:
            continue
        hindsight = _in_hindsight(position, move, time_limit) if can_solve else None
        can_solve = hindsight is not None
        yield Reviewed(number, position, move, *_as_seen(position, move), hindsight)


def _as_seen(position: Position, move: Move) -> tuple[Verdict, str]:
    ranked = advise(position.view(position.turn), limit=1, include=move)
    own = next(advice for advice in ranked if advice.move == move)
    best = ranked[0] if ranked[0].value > own.value else own
    return Verdict(best.move, round(best.value - own.value, 2), best.exact and own.exact), best.reason


def _in_hindsight(position: Position, move: Move, time_limit: float) -> Verdict | None:
    if position.count_moves() == 1:
        return Verdict(move, 0, exact=True)
    try:
        best = solve(position, threads=1, time_limit=time_limit)  # One thread always picks the same best move.
        if best.best_move in (move, None):
            return Verdict(move, 0, exact=True)
        loss = best.value - solve(position.play(move), side=best.side, threads=1, time_limit=time_limit).value
    except SolveTimeout:
        return None
    return Verdict(best.best_move if loss else move, loss, exact=True)
