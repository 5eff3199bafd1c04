"""Counting and solving by search."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from casino.reference.cards import ACES, BIG_CASINO, LITTLE_CASINO, SPADES
from casino.reference.game import at_scores
from casino.reference.objective import Game, Lead, Outlook
from casino.reference.plays import legal_plays
from casino.reference.position import Move, Position
from casino.reference.rules import Rules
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
    """The final lead that `side` can force, a move that keeps it (if the round is not over), and the work done.

    With the game's scores, `outcome` is 1 if the side wins the game with this round, -1 if another does, or else 0.
    """

    value: int
    side: int
    best_move: Move | None
    nodes: int
    outcome: int | None = None


def solve(position: Position, *, side: int | None = None, scores: Sequence[int] | None = None) -> Solution:
    """The exact value of a position for `side`, by default the mover's, with all the others playing against it.

    Given each side's `scores` before the round, it plays first for the game's outcome and then for the lead.
    """
    state = position._state
    if side is None:
        side = state.turn % state.sides
    if not 0 <= side < state.sides:
        raise ValueError(f"there is no side {side}: the sides are 0 to {state.sides - 1}")
    if scores is not None and (len(scores) != state.sides or min(scores) < 0):
        raise ValueError(f"scores needs a number of 0 or more for each of the {state.sides} sides, not {scores}")
    if scores is not None:
        state = at_scores(state, scores)
    objective = Lead(state, side) if scores is None else Game(state, side, scores)
    search = _Search(objective)
    value = search.value(state)
    best_move = None if state.is_over else Move(search.best_play(state, value))
    outcome, value = objective.outcome_and_lead(value) if isinstance(objective, Game) else (None, value)
    return Solution(value, side, best_move, search.nodes, outcome)


class _Search:
    """Alpha-beta with a null window, a transposition table, the history heuristic and bounds from the open points."""

    def __init__(self, objective: Lead) -> None:
        self.objective = objective
        self.has_sweeps = "sweeps" in objective.rules.words
        self.nodes = 0
        self.outlooks: dict[Hashable, Outlook] = {}
        self.table: dict[Hashable, tuple[int, int, list[Play]]] = {}
        self.history = _History(objective.rules)

    def value(self, state: State) -> int:
        """Closes in on the value by halving the range that it can lie in."""
        lower, upper, _ = self.objective.outlook(state, state.plays_left)
        while lower < upper:
            goal = (lower + upper + 1) // 2
            bound = self.test(state, state.plays_left, goal)
            lower, upper = (bound, upper) if bound >= goal else (lower, bound)
        return lower

    def best_play(self, state: State, value: int) -> Play:
        """A play after which the value is the same."""
        ours = state.turn % self.objective.sides == self.objective.side
        goal = value if ours else value + 1
        plays = sorted(legal_plays(state), key=self.history.__getitem__)
        return next(
            play for play in plays if (self.test(after(state, play), state.plays_left - 1, goal) >= goal) == ours
        )

    def test(self, state: State, plays_left: int, goal: int) -> int:
        """A lower bound on the value that is `goal` or more, or else an upper bound that is less."""
        self.nodes += 1

        # The points that are still open may settle it.
        key: Hashable = (state.piles, state.sweeps, state.last, plays_left if self.has_sweeps else plays_left > 0)
        outlook = self.outlooks.get(key)
        if outlook is None:
            outlook = self.outlooks[key] = self.objective.outlook(state, plays_left)
        lower, upper, standing = outlook

        # So may an earlier search of the same position.
        plays = None
        if lower < goal <= upper:
            key = (state.hands, state.loose, state.builds, plays_left, state.last, standing)
            lower, upper, plays = self.table.get(key) or (lower, upper, None)
        if lower >= goal:
            return lower
        if upper < goal:
            return upper

        # Otherwise try each play, until one is good enough for the mover.
        if plays is None:
            plays = legal_plays(state)
            plays.sort(key=self.history.__getitem__)
        ours = state.turn % self.objective.sides == self.objective.side
        best = lower if ours else upper
        for play in plays:
            bound = self.test(after(state, play), plays_left - 1, goal)
            if (bound > best) == ours:
                best = bound
            if (best >= goal) == ours:
                if play is not plays[0]:
                    self.history.promote(play, plays)
                break
        self.table[key] = (best, upper, plays) if best >= goal else (lower, best, plays)
        return best


class _History(dict[Play, int]):
    """The order in which to try plays, lowest first: a guess at first, which each success or failure then corrects."""

    def __init__(self, rules: Rules) -> None:
        self.sign = 1 if "misere" in rules.words else -1

    def __missing__(self, play: Play) -> int:
        self[play] = order = self.sign * _promise(play)
        return order

    def promote(self, play: Play, plays: list[Play]) -> None:
        """The play succeeded where the first of `plays` had failed, so it takes that place."""
        self[play] -= 1
        self[plays[0]] += 1
        plays.remove(play)
        plays.insert(0, play)


def _promise(play: Play) -> int:
    """A build ranks with a small capture. The worst plays are the trails that give most away."""
    card, cards, value = play
    if value:
        return 3
    at_stake = cards | 1 << card
    worth = (
        at_stake.bit_count()
        + (at_stake & SPADES).bit_count()
        + 4 * (at_stake & (ACES | LITTLE_CASINO)).bit_count()
        + (8 if at_stake & BIG_CASINO else 0)
    )
    return worth if cards else -worth
