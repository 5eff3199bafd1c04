"""What a piece of advice leaves in doubt, in the words that every interface uses."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from casino._core import Move, View, threats
from casino.app.words import percent
from casino.game.review import CHANCE_NOISE
from casino.inference import Beliefs, beliefs
from casino.players import Advice

_NUMBERS = ("an ace", "a two", "a three", "a four", "a five", "a six", "a seven", "an eight", "a nine", "a ten")
_RANKS = (*_NUMBERS, "a jack", "a queen", "a king")
_MOVES_WEIGHED = 3
_MOST_RANKS = 5
_MOST_NAMED = 3


@dataclass(frozen=True)
class Doubts:
    beliefs: Beliefs
    closeness: list[str]
    """A sentence, if other moves cannot be told from the best."""
    ranks: list[str]
    """For each rival, its chance of holding the ranks that could capture most after the best moves."""

    @property
    def sentences(self) -> list[str]:
        return self.closeness + self.ranks


def doubts(view: View, ranked: Sequence[Advice], names: Sequence[str] | None = None, *, seed: int = 0) -> Doubts:
    """`ranked` is the advice for `view`, and is not empty. `names` has one for each seat."""
    held, close = beliefs(view, seed=seed), [each.move for each in ranked if _is_close(each, ranked[0])]
    takers = dict.fromkeys(rank for each in ranked[:_MOVES_WEIGHED] for rank in threats(view, each.move))
    rivals = [
        seat for seat, size in enumerate(view.hand_sizes) if size and view.side_of(seat) != view.side_of(view.seat)
    ]
    ranks = []
    for seat in rivals if takers else ():
        chances = (f"{_RANKS[rank - 1]} {percent(held.holds_rank(seat, rank))}" for rank in [*takers][:_MOST_RANKS])
        name = names[seat] if names else f"seat {seat}"
        ranks.append(f"The chance that {name} holds a rank that matters: {', '.join(chances)}.")
    return Doubts(held, [_closeness(close, is_exact=ranked[0].exact)] if len(close) > 1 else [], ranks)


def plus_minus(advice: Advice) -> str:
    """Such as "+1.2 ±0.1" and "+3 exact"."""
    if advice.exact:
        return f"{advice.value:+g} exact"
    return f"{round(advice.value, 1) + 0.0:+.1f} ±{math.ceil(round(10 * advice.uncertainty, 1)) / 10}"


def _is_close(advice: Advice, best: Advice) -> bool:
    chance_lost = (best.win_chance or 0) - (advice.win_chance or 0)
    noise = math.hypot(advice.uncertainty, best.uncertainty)
    return abs(best.value - advice.value) <= noise and chance_lost <= (0 if best.exact else CHANCE_NOISE)


def _closeness(moves: list[Move], *, is_exact: bool) -> str:
    named = (
        f"{', '.join(map(str, moves[:-1]))} and {moves[-1]}"
        if len(moves) <= _MOST_NAMED
        else f"{moves[0]} and several others"
    )
    return f"The best moves tie: {named}." if is_exact else f"The best moves cannot be told apart: {named}."
