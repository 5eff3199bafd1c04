"""The solver on every set in seeds/bench, on one thread. The extra information has the median and the worst solve."""

from statistics import median

import casino
import pytest
from casino._core import Solver
from casino.game.review import in_hindsight

import seeds

SECONDS_A_SOLVE = 30
ROUNDS = {
    "last-deal": 10,
    "four-last-deal": 3,
    "three-deals": 3,
    "draw-half": 1,
    "whole-round": 1,
    "three-players": 1,
    "nordic-round": 1,
    "partners-round": 1,
}


def solve(position):
    try:
        return casino.solve(position, threads=1, time_limit=SECONDS_A_SOLVE)
    except casino.SolveTimeout:
        return None


@pytest.mark.parametrize("name", ROUNDS)
def test_solve(benchmark, name):
    """A solve that is cut off counts as endless, and its nodes are left out."""
    benchmark.group = "solve: one thread"
    positions = [casino.Position(text) for text in seeds.bench(name)]
    solutions = benchmark.pedantic(lambda: list(map(solve, positions)), rounds=ROUNDS[name])
    solved = {position: solution for position, solution in zip(positions, solutions, strict=True) if solution}
    times = [solution.seconds if solution else float("inf") for solution in solutions]
    benchmark.extra_info |= {
        "median_seconds": median(times),
        "worst_seconds": max(times),
        "cut_off": solutions.count(None),
        "nodes": sum(solution.nodes for solution in solved.values()),
    }
    assert solved
    assert all(len(solution.line) == len(each.stock) + sum(map(len, each.hands)) for each, solution in solved.items())


@pytest.mark.parametrize("way", ["review", "each position afresh"])
def test_hindsight(benchmark, way):
    """Review does more than the plain solves: it also finds the value of the move that was played."""
    benchmark.group = "hindsight on rounds that counter played: whole-round"
    player, rounds = casino.player("counter", seed=0), []
    for position in map(casino.Position, seeds.bench("whole-round")):
        rounds.append(plays := [])
        while not position.is_over:
            plays.append((position, move := player.choose(position.view(position.turn))))
            position = position.play(move)

    def review(plays):
        solver = Solver(threads=1)
        return [in_hindsight(solver, position, move, SECONDS_A_SOLVE) for position, move in reversed(plays)]

    work = review if way == "review" else lambda plays: [solve(position) for position, _ in plays]
    assert all(map(all, benchmark.pedantic(lambda: list(map(work, rounds)), rounds=2)))
