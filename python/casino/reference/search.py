"""Counting and solving by search."""

from collections.abc import Hashable
from dataclasses import dataclass

from casino.reference.cards import ACES, BIG_CASINO, LITTLE_CASINO, SPADES, Cards, set_of
from casino.reference.plays import legal_plays
from casino.reference.position import Move, Position
from casino.reference.scoring import by_side, score
from casino.reference.state import Play, State, after


def perft(position: Position, depth: int) -> int:
    """How many sequences of exactly `depth` plays there are."""
    if depth < 0:
        raise ValueError(f"depth must be 0 or more, not {depth}")
    return _count(position._state, depth) if depth else 1


def _count(state: State, depth: int) -> int:
    plays = legal_plays(state)
    if depth == 1:
        return len(plays)
    return sum([_count(after(state, play), depth - 1) for play in plays])


@dataclass(frozen=True)
class Solution:
    """The final lead that `side` can force, a move that keeps it (if the round is not over), and the work done."""

    value: int
    side: int
    best_move: Move | None
    nodes: int


def solve(position: Position, *, side: int | None = None) -> Solution:
    """The exact value of a position for `side`, by default the mover's, with all the others playing against it."""
    state = position._state
    if side is None:
        side = state.turn % state.sides
    if not 0 <= side < state.sides:
        raise ValueError(f"there is no side {side}: the sides are 0 to {state.sides - 1}")
    search = _Search(state, side)
    value = search.value(state)
    best_move = None if state.is_over else Move(search.best_play(state, value))
    return Solution(value, side, best_move, search.nodes)


class _Search:
    """Alpha-beta with a null window, a transposition table, move ordering and bounds from the points still open."""

    def __init__(self, root: State, side: int) -> None:
        self.side = side
        self.sides = root.sides
        self.nodes = 0
        held = sum(map(set_of, root.hands)) + set_of(root.stock)
        self.in_play = held + root.loose + sum(build.cards for build in root.builds) + sum(root.piles)
        self.table: dict[Hashable, tuple[int, int, Play | None]] = {}
        self.outlooks: dict[Hashable, tuple[int, int, Hashable]] = {}

    def value(self, state: State) -> int:
        """Closes in on the value by halving the range that it can lie in."""
        lower, upper, _ = self.outlook(state)
        while lower < upper:
            goal = (lower + upper + 1) // 2
            bound = self.test(state, goal)
            lower, upper = (bound, upper) if bound >= goal else (lower, bound)
        return lower

    def best_play(self, state: State, value: int) -> Play:
        """A play after which the value is the same."""
        if state.turn % self.sides == self.side:
            return next(play for play in _ordered(state) if self.test(after(state, play), value) >= value)
        return next(play for play in _ordered(state) if self.test(after(state, play), value + 1) <= value)

    def test(self, state: State, goal: int) -> int:
        """A lower bound on the value that is `goal` or more, or else an upper bound that is less."""
        self.nodes += 1
        lower, upper, standing = self.outlook(state)
        key = (state.hands, state.loose, state.builds, state.turn, len(state.stock), state.last, standing)
        first = None
        if lower < goal <= upper and key in self.table:
            lower, upper, first = self.table[key]
        if lower >= goal:
            return lower
        if upper < goal:
            return upper

        ours = state.turn % self.sides == self.side
        best = lower if ours else upper
        for play in _ordered(state, first):
            bound = self.test(after(state, play), goal)
            best = max(best, bound) if ours else min(best, bound)
            if (best >= goal) == ours:
                first = play
                break
        self.table[key] = (best, upper, first) if best >= goal else (lower, best, first)
        return best

    def outlook(self, state: State) -> tuple[int, int, Hashable]:
        """Bounds on the final lead, which meet at the end of the round, and all that matters about the piles."""
        plays_left = sum(map(len, state.hands)) + len(state.stock)
        # At most one sweep a play, and a side makes every second, third or fourth play.
        sweeps_left = -(-plays_left // self.sides) if "sweeps" in state.rules else 0
        key = (state.piles, state.sweeps, sweeps_left, plays_left == 0)
        if key not in self.outlooks:
            open_cards = self.in_play - sum(state.piles) if plays_left else 0
            self.outlooks[key] = self._outlook(state, open_cards, sweeps_left)
        return self.outlooks[key]

    def _outlook(self, state: State, open_cards: Cards, sweeps_left: int) -> tuple[int, int, Hashable]:
        """A side scores least if its rivals get all the open cards, and most if it gets them itself."""
        piles, sweeps = by_side(state, state.piles), by_side(state, state.sweeps)
        least, most = [], []
        for side, pile in enumerate(piles):
            rivals = piles[:side] + piles[side + 1 :]
            least.append(score(pile, [rival | open_cards for rival in rivals], sweeps[side], state.rules))
            most.append(score(pile | open_cards, rivals, sweeps[side] + sweeps_left, state.rules))

        # Piles that differ only in cards that score nothing, or in a race that is decided, have the same future.
        standing: list[Hashable] = [tuple([sure.total for sure in least])]
        if any(low.cards != high.cards for low, high in zip(least, most, strict=True)):
            standing.append(("cards", *[pile.bit_count() for pile in piles]))
        if "spade" not in state.rules and any(low.spades != high.spades for low, high in zip(least, most, strict=True)):
            standing.append(("spades", *[(pile & SPADES).bit_count() for pile in piles]))

        our_least, our_most = least.pop(self.side).total, most.pop(self.side).total
        lower = our_least - max([rival.total for rival in most])
        upper = our_most - max([rival.total for rival in least])
        return lower, upper, tuple(standing)


def _ordered(state: State, first: Play | None = None) -> list[Play]:
    """The legal plays, likeliest best first, after one that has already proved good here."""
    plays = sorted(legal_plays(state), key=_promise, reverse=True)
    if first is not None:
        plays.remove(first)
        plays.insert(0, first)
    return plays


def _promise(play: Play) -> int:
    """Rich captures, then builds, then the trails that give least away."""
    card, cards, value = play
    if value:
        return 0
    cards_at_stake = cards | 1 << card
    worth = (
        cards_at_stake.bit_count()
        + (cards_at_stake & SPADES).bit_count()
        + 4 * (cards_at_stake & (ACES | LITTLE_CASINO)).bit_count()
        + (8 if cards_at_stake & BIG_CASINO else 0)
    )
    return worth if cards else -worth
