"""The solver on every set in seeds/bench, on one thread. The extra information has the median and the worst solve."""

from statistics import median

import casino
import pytest

import seeds

ROUNDS = {
    "last-deal": 10,
    "four-last-deal": 3,
    "three-deals": 3,
    "draw-half": 1,
    "whole-round": 1,
    "three-players": 1,
    "partners-round": 1,
}


@pytest.mark.parametrize("name", ROUNDS)
def test_solve(benchmark, name):
    benchmark.group = "solve: one thread"
    positions = [casino.Position(text) for text in seeds.bench(name)]
    solutions = benchmark.pedantic(lambda: [casino.solve(each, threads=1) for each in positions], rounds=ROUNDS[name])
    times, nodes = [solution.seconds for solution in solutions], sum(solution.nodes for solution in solutions)
    benchmark.extra_info |= {"median_seconds": median(times), "worst_seconds": max(times), "nodes": nodes}
    assert [len(each.line) for each in solutions] == [len(each.stock) + sum(map(len, each.hands)) for each in positions]
