"""What more cores give: to many small solves, and to one large one. Each time is for a whole set in seeds/bench."""

import casino
import pytest

import seeds

WAYS = {
    "one thread": lambda positions: (casino.solve(position, threads=1) for position in positions),
    "all threads": lambda positions: map(casino.solve, positions),
    "solve_many": casino.solve_many,
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("name", "rounds"), [("three-deals", 10), ("whole-round", 1)])
def test_solve(benchmark, name, rounds, way):
    benchmark.group = f"cores: {name}"
    positions = [casino.Position(text) for text in seeds.bench(name)]
    solutions = benchmark.pedantic(lambda: list(WAYS[way](positions)), rounds=rounds)
    benchmark.extra_info["nodes"] = sum(solution.nodes for solution in solutions)
    assert [len(solution.line) for solution in solutions] == [len(each.stock) + 8 for each in positions]
