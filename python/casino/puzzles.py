"""Endgames with one best move, which a person can find from the mover's view."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Any

from casino._core import ROUND_PLAYS, BuiltInPlayer, Move, Position, Rules, deal_size, fresh_seed, solve

LEAST_GAP = 2

# In the last deal for two, every card that the mover cannot see is the rival's.
_PLAYS_BEFORE = ROUND_PLAYS - deal_size(2)
# More than this is drudgery to work through.
_MOST_ON_TABLE = 8
_MOST_MOVES = 20
# About one deal in twenty makes a puzzle.
_MOST_DEALS = 3000
# A seed is its puzzle's name, so one that is picked is kept short.
_NUMBERS = 10**9


@dataclass(frozen=True)
class Puzzle:
    """A last deal for two. Every lead is the mover's, at the end of the round."""

    seed: int
    """The seed that gives this puzzle again."""
    position: Position
    """The position to solve, for the seat to move."""
    moves: dict[Move, int]
    """Each legal move and the lead that it can force, best first."""
    line: list[Move]
    """Best play, from the one best move on."""
    refutation: list[Move]
    """The move that `counter` plays, and best play after it."""

    @property
    def best_move(self) -> Move:
        """The answer."""
        return self.line[0]

    @property
    def tempting_move(self) -> Move:
        """The move that `counter` plays."""
        return self.refutation[0]

    @property
    def value(self) -> int:
        """The lead that the best move forces."""
        return self.moves[self.best_move]

    @property
    def gap(self) -> int:
        """What the second-best move loses."""
        return _gap(self.moves)

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, with moves as text."""
        return {
            "seed": self.seed,
            "position": str(self.position),
            "best_move": str(self.best_move),
            "value": self.value,
            "gap": self.gap,
            "line": list(map(str, self.line)),
            "tempting_move": str(self.tempting_move),
            "tempting_value": self.moves[self.tempting_move],
            "refutation": list(map(str, self.refutation)),
        }


def puzzle(seed: int | None = None, *, rules: Rules | str = "standard") -> Puzzle:
    """A last deal in which one move is better than any other by two points or more, and `counter` misses it.

    One seed gives one puzzle, though it may give another in another release. Raises `ValueError` under rules that
    make none.

    Examples:
        >>> posed = casino.puzzle(7)
        >>> casino.solve(posed.position).best_move == posed.best_move
        True
    """
    rules = Rules(rules)
    if "partners" in rules.words:
        raise ValueError("a puzzle is for two players, since only then can the mover tell every card: drop 'partners'")
    seed = fresh_seed() % _NUMBERS if seed is None else seed
    if seed < 0:
        raise ValueError(f"seed must be 0 or more, not {seed}")
    random, counter = Random(seed), BuiltInPlayer("counter", 0, None)
    for _ in range(_MOST_DEALS):
        deal = Position.deal(seed=random.getrandbits(64), rules=rules)
        position = deal.playout("counter", plays=_PLAYS_BEFORE, seed=0)
        if len(position.loose) + len(position.builds) > _MOST_ON_TABLE or not 1 < position.count_moves() <= _MOST_MOVES:
            continue
        best, tempting = solve(position, all_moves=True, threads=1), counter.choose(position.view(position.turn))
        if best.moves and _gap(best.moves) >= LEAST_GAP and tempting != best.best_move:
            return Puzzle(seed, position, best.moves, best.line, follow(position, tempting)[1])
    raise ValueError(f"none of {_MOST_DEALS:,} deals makes a puzzle under the rules '{rules}'")


def follow(position: Position, move: Move | str) -> tuple[int, list[Move]]:
    """The lead that the mover can force with `move`, and the line that starts with it."""
    move = position.parse_move(move)
    after = solve(position.play(move), side=position.side_of(position.turn), threads=1)
    return after.value, [move, *after.line]


def _gap(ranked: dict[Move, int]) -> int:
    best, second, *_ = ranked.values()
    return best - second
