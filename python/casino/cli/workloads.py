"""The work that `casino bench` gives to both engines. Each piece takes pure Python about a second at most."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from casino import Card, Position, SolveTimeout, perft, reference, solve
from casino.cli.playout import PLAYS, playout

# What one piece of work may hold, as the core counts it.
_MOVES = 200_000
_PERFT_NODES = 200_000
_SOLVER_NODES = 60_000

_DEEPEST_PERFT = 6
# Past these, a position is not even tried for the solver's piece.
_SOLVED_PLAYS = 24
_SOLVED_MOVES = 200
_TRIAL_SECONDS = 0.01


@dataclass(frozen=True)
class Workload:
    """The same job for each engine: a call for one position, and the part of its result that must agree."""

    name: str
    positions: Sequence[Position]
    rust: Callable[[Position], Any]
    python: Callable[[reference.Position], Any]
    answer: Callable[[Any], object]
    nodes: Callable[[Any], int] | None = None


def built_in() -> Iterator[Workload]:
    """Work on seeded positions, which are the same in every run."""
    rounds = [list(playout(Position.deal(seed=seed), seed)) for seed in range(50)]
    yield _listing("list moves", [position for played in rounds for position in played[:PLAYS]])
    yield _listing("list moves, crowded", [_crowded(seed) for seed in range(20)])
    yield _perft([played[0] for played in rounds[:10]])
    yield _solving("solve, 8 plays", [played[PLAYS - 8] for played in rounds])
    yield _solving("solve, 16 plays", [played[PLAYS - 16] for played in rounds[:10]])


def made_from(positions: Sequence[Position]) -> Iterator[Workload]:
    """Work on as many of these positions as pure Python has time for, which may be none."""
    listing = _listing("list moves", positions)
    yield listing
    yield _perft(listing.positions)
    yield _solving("solve", positions)


def _crowded(seed: int) -> Position:
    """Two hands, and 14 number cards loose."""
    cards = map(Card.from_index, Random(seed).sample(range(40), 22))
    return Position(hands=[list(islice(cards, 4)), list(islice(cards, 4))], table=list(cards))


def _within(budget: int, positions: Sequence[Position], cost: Callable[[Position], int | None]) -> list[Position]:
    """The positions that fit in the budget, taken in order. One with a cost of `None` never does."""
    kept = []
    for position in positions:
        price = cost(position)
        if price is not None and price <= budget:
            budget -= price
            kept.append(position)
    return kept


def _listing(name: str, positions: Sequence[Position]) -> Workload:
    return Workload(
        name,
        _within(_MOVES, positions, Position.count_moves),
        rust=Position.legal_moves,
        python=reference.Position.legal_moves,
        answer=lambda moves: sorted(map(str, moves)),
    )


def _perft(positions: Sequence[Position]) -> Workload:
    """As deep as the budget allows, short of a depth that no position reaches."""
    depth = 1
    while depth < _DEEPEST_PERFT and 0 < sum(perft(position, depth + 1) for position in positions) <= _PERFT_NODES:
        depth += 1
    return Workload(
        f"perft, depth {depth}",
        positions,
        rust=lambda position: perft(position, depth),
        python=lambda position: reference.perft(position, depth),
        answer=int,
        nodes=int,
    )


def _solving(name: str, positions: Sequence[Position]) -> Workload:
    return Workload(
        name,
        _within(_SOLVER_NODES, positions, _solver_nodes),
        rust=lambda position: solve(position, threads=1),
        python=reference.solve,
        answer=lambda solution: solution.value,
        nodes=lambda solution: solution.nodes,
    )


def _solver_nodes(position: Position) -> int | None:
    plays_left = sum(map(len, position.hands)) + len(position.stock)
    if plays_left <= _SOLVED_PLAYS and position.count_moves() <= _SOLVED_MOVES:
        with suppress(SolveTimeout):
            return solve(position, threads=1, time_limit=_TRIAL_SECONDS).nodes
    return None
