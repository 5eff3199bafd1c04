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

_RANKS = ("an ace", "a two", "a three", "a four", "a five", "a six", "a seven", "an eight", "a nine", "a ten")
_RANKS += ("a jack", "a queen", "a king")
_MOVES_WEIGHED = 3
_MOST_RANKS = 5
_MOST_NAMED = 3


@dataclass(frozen=True)
class Doubts:
    beliefs: Beliefs
    close: list[Move]
    """The best move, and then those that cannot be told from it."""
    ranks: dict[int, dict[int, float]]
    """For each rival, the ranks that could capture most after the best moves, with the chance that it holds one."""
    sentences: list[str]


def doubts(view: View, ranked: Sequence[Advice], names: Sequence[str] | None = None, *, seed: int = 0) -> Doubts:
    """`ranked` is the advice for `view`, and is not empty. `names` has one for each seat."""
    held, close = beliefs(view, seed=seed), [each.move for each in ranked if _is_close(each, ranked[0])]
    takers = dict.fromkeys(rank for each in ranked[:_MOVES_WEIGHED] for rank in threats(view, each.move))
    rivals = [seat for seat, size in enumerate(view.hand_sizes) if size and view.side_of(seat) != view.side_of(view.seat)]
    ranks = {seat: {rank: held.holds_rank(seat, rank) for rank in [*takers][:_MOST_RANKS]} for seat in rivals if takers}
    sentences = [_closeness(close, is_exact=ranked[0].exact)] if len(close) > 1 else []
    for seat, chances in ranks.items():
        listed = ", ".join(f"{_RANKS[rank - 1]} {percent(chance)}" for rank, chance in chances.items())
        sentences.append(f"The chance that {names[seat] if names else f'seat {seat}'} holds a rank that matters: {listed}.")
    return Doubts(held, close, ranks, sentences)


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
    named = f"{', '.join(map(str, moves[:-1]))} and {moves[-1]}" if len(moves) <= _MOST_NAMED else f"{moves[0]} and several others"
    return f"The best moves tie: {named}." if is_exact else f"The best moves cannot be told apart: {named}."
