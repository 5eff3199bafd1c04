"""The Rust core beside `casino.reference`, on the sets in seeds/bench. Each time is for a whole set, on one thread."""

from functools import partial

import casino
import pytest
from casino import reference

import seeds


@pytest.fixture(params=[casino, reference], ids=["rust", "python"])
def engine(request):
    return request.param


def positions_of(name, engine=casino):
    return [engine.Position(text) for text in seeds.bench(name)]


@pytest.mark.parametrize("name", ["typical", "crowded"])
def test_list_moves(benchmark, engine, name):
    benchmark.group = f"list moves: {name}"
    positions, legal_moves = positions_of(name, engine), engine.Position.legal_moves
    moves = benchmark(lambda: sum(map(len, map(legal_moves, positions))))
    assert moves == sum(position.count_moves() for position in positions_of(name))


def test_perft(benchmark, engine):
    benchmark.group = "perft to depth 5: whole-round"
    positions = positions_of("whole-round", engine)
    counts = benchmark(lambda: [engine.perft(position, 5) for position in positions])
    assert counts == [casino.perft(position, 5) for position in positions_of("whole-round")]


def test_solve(benchmark, engine):
    benchmark.group = "solve: last-deal"
    positions = positions_of("last-deal", engine)
    solve = partial(casino.solve, threads=1) if engine is casino else reference.solve
    solutions = benchmark(lambda: list(map(solve, positions)))
    benchmark.extra_info["nodes"] = sum(solution.nodes for solution in solutions)
    assert [each.value for each in solutions] == [casino.solve(each).value for each in positions_of("last-deal")]
