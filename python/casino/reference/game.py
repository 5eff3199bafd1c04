"""What a finished round means for the game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from casino.reference.cards import NAMES
from casino.reference.rules import Rules
from casino.reference.scoring import by_side, has_most, leader, majority_prizes, scores
from casino.reference.state import Pot, State

_ACES_IN_COUNTING_ORDER = [NAMES.index(name) for name in ("AS", "AC", "AH", "AD")]


def scores_after(end: State, before: Sequence[int]) -> list[int]:
    return _added(before, [score.total for score in scores(end)])


def winner(end: State, before: Sequence[int]) -> int | None:
    """The side that wins the game with this round, given the scores before it."""
    words = end.rules.words
    for totals in _counting_out(end, before) if "count-out" in words else [scores_after(end, before)]:
        best = leader([-total for total in totals] if "misere" in words else totals)
        if best is not None and max(totals) >= end.rules.numbers["target"]:
            return best
    return None


def next_pot(end: State) -> Pot:
    if "carry-ties" not in end.rules.words:
        return 0, 0
    piles = by_side(end, end.piles)
    unwon = {name: points for name, cards, points in majority_prizes(end) if has_most(piles, cards) is None}
    return unwon.get("cards", 0), unwon.get("spades", 0)


def round_rules(rules: Rules, before: Sequence[int]) -> Rules:
    """The rules of a round that is dealt at these scores."""
    return rules.without_sweeps() if 0 < rules.numbers["sweeps-until"] <= max(before) else rules


def at_scores(state: State, before: Sequence[int]) -> State:
    """The state as it is in a game that stood at these scores before the round."""
    rules = round_rules(state.rules, before)
    return replace(state, rules=rules, sweeps=state.sweeps if "sweeps" in rules.words else (0,) * len(state.sweeps))


def _counting_out(end: State, before: Sequence[int]) -> Iterator[list[int]]:
    """The scores after each step of `count-out`."""
    by_name = [vars(score) for score in scores(end)]
    steps = [[own[name] for own in by_name] for name in ("cards", "spades", "big_casino", "little_casino")]
    steps += [[pile >> ace & 1 for pile in by_side(end, end.piles)] for ace in _ACES_IN_COUNTING_ORDER]
    steps += [[own[name] for own in by_name] for name in ("sweeps", "last_capture")]
    for points in steps:
        before = _added(before, points)
        yield before


def _added(totals: Sequence[int], points: Sequence[int]) -> list[int]:
    return [total + more for total, more in zip(totals, points, strict=True)]
