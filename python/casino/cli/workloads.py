"""The work that `casino bench` gives to both engines. Each piece takes pure Python about a second at most."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice, pairwise
from operator import attrgetter
from random import Random
from typing import Any

from casino import reference
from casino._core import ROUND_PLAYS, Batch, Card, MoveBatch, Position, perft, solve
from casino.cli.playout import playout
from casino.errors import SolveTimeout

# What one piece of work may hold, as the core counts it.
_MOVES = 200_000
_PERFT_NODES = 200_000
_SOLVER_NODES = 60_000

_ROUNDS = 200

_DEEPEST_PERFT = 6
# Past these, a position is not even tried for the solver's piece.
_SOLVED_PLAYS = 24
_SOLVED_MOVES = 200
_TRIAL_SECONDS = 0.01


@dataclass(frozen=True)
class Job:
    """One engine's part of a workload: a pass over all the positions, to be timed, and the result for each."""

    run: Callable[[], object]
    results: Callable[[], Iterable[Any]]


@dataclass(frozen=True)
class Workload:
    """The same work for each engine, and the part of a position's result that must agree."""

    name: str
    positions: Sequence[Position]
    rust: Job
    python: Job
    answer: Callable[[Any], object]
    nodes: Callable[[Any], int] | None = None


def built_in() -> Iterator[Workload]:
    """Work on seeded positions, which are the same in every run."""
    rounds = [list(playout(Position.deal(seed=seed), seed)) for seed in range(_ROUNDS)]
    typical = [position for played in rounds for position in played[:ROUND_PLAYS]]
    yield _listing("list moves", typical[: 50 * ROUND_PLAYS])
    yield _listing("list moves, crowded", [_crowded(seed) for seed in range(20)])
    yield _perft([played[0] for played in rounds[:10]])
    yield _solving("solve, 8 plays", [played[ROUND_PLAYS - 8] for played in rounds[:50]])
    yield _solving("solve, 16 plays", [played[ROUND_PLAYS - 16] for played in rounds[:10]])
    yield from _listing_in_bulk(typical)
    yield from _random_rounds([played[0] for played in rounds])


def made_from(positions: Sequence[Position]) -> Iterator[Workload]:
    """Work on as many of these positions as pure Python has time for, which may be none."""
    listing = _listing("list moves", positions)
    yield listing
    yield _perft(listing.positions)
    yield _solving("solve", positions)


def _each(call: Callable[[Any], object], inputs: Sequence[Any]) -> Job:
    """Each result is dropped at once, so freeing it is timed too."""

    def run() -> None:
        for each in inputs:
            call(each)

    return Job(run, lambda: map(call, inputs))


def _kept(call: Callable[[Any], object], inputs: Sequence[Any]) -> Job:
    """No result is freed until there is one for every input."""

    def run() -> list[object]:
        return [call(each) for each in inputs]

    return Job(run, run)


def _twins(positions: Sequence[Position]) -> list[reference.Position]:
    return [reference.Position(str(position)) for position in positions]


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


def _texts(moves: Iterable[object]) -> list[str]:
    return sorted(map(str, moves))


def _listing(name: str, positions: Sequence[Position]) -> Workload:
    positions = _within(_MOVES, positions, Position.count_moves)
    rust, python = _each(Position.legal_moves, positions), _each(reference.Position.legal_moves, _twins(positions))
    return Workload(name, positions, rust, python, answer=_texts)


def _listing_in_bulk(positions: Sequence[Position]) -> Iterator[Workload]:
    """Two ways to have the moves of all the positions at once."""
    positions = _within(_MOVES, positions, Position.count_moves)
    python = _kept(reference.Position.legal_moves, _twins(positions))
    yield Workload("list moves, kept", positions, _kept(Position.legal_moves, positions), python, answer=_texts)

    listing = partial(Batch(positions).legal_moves, threads=1)

    def by_row() -> Iterator[MoveBatch]:
        moves = listing()
        return (moves[start:end] for start, end in pairwise(moves.offsets))

    yield Workload("list moves, batch", positions, Job(listing, by_row), python, answer=_texts)


def _random_rounds(deals: Sequence[Position]) -> Iterator[Workload]:
    """Each engine lists moves in its own order, so they play different rounds, and agree only that those end."""

    def in_a_loop(starts: Sequence[Position] | Sequence[reference.Position]) -> Job:
        def run() -> list[object]:
            random = Random(0)
            return [_random_ending(start, random) for start in starts]

        return Job(run, run)

    python, is_over = in_a_loop(_twins(deals)), attrgetter("is_over")
    yield Workload("random rounds", deals, in_a_loop(deals), python, answer=is_over)
    in_a_batch = partial(Batch(deals).playout, "random", seed=0, threads=1)
    yield Workload("random rounds, batch", deals, Job(in_a_batch, in_a_batch), python, answer=is_over)


def _random_ending(position: Any, random: Random) -> object:
    while not position.is_over:
        position = position.play(random.choice(position.legal_moves()))
    return position


def _perft(positions: Sequence[Position]) -> Workload:
    """As deep as the budget allows, short of a depth that no position reaches."""
    depth = 1
    while depth < _DEEPEST_PERFT and 0 < sum(perft(position, depth + 1) for position in positions) <= _PERFT_NODES:
        depth += 1
    return Workload(
        f"perft, depth {depth}",
        positions,
        rust=_each(lambda position: perft(position, depth), positions),
        python=_each(lambda position: reference.perft(position, depth), _twins(positions)),
        answer=int,
        nodes=int,
    )


def _solving(name: str, positions: Sequence[Position]) -> Workload:
    positions = _within(_SOLVER_NODES, positions, _solver_nodes)
    return Workload(
        name,
        positions,
        rust=_each(lambda position: solve(position, threads=1), positions),
        python=_each(reference.solve, _twins(positions)),
        answer=lambda solution: solution.value,
        nodes=lambda solution: solution.nodes,
    )


def _solver_nodes(position: Position) -> int | None:
    plays_left = sum(map(len, position.hands)) + len(position.stock)
    if plays_left <= _SOLVED_PLAYS and position.count_moves() <= _SOLVED_MOVES:
        with suppress(SolveTimeout):
            return solve(position, threads=1, time_limit=_TRIAL_SECONDS).nodes
    return None
