"""Each house rule and named game. Tables differ between rules, so compare the figures in the extra information."""

from statistics import median

import casino
import pytest
from casino._core import HOUSE_RULES, ROUND_PLAYS
from casino.cli.playout import playout
from casino.reference.rules import NAMED_GAMES

SECONDS_A_SOLVE = 10


def played_rounds(rules, count):
    players = 4 if rules == "partners" else 2
    return [list(playout(casino.Position.deal(players=players, rules=rules, seed=seed), seed)) for seed in range(count)]


@pytest.mark.parametrize("rules", ["standard", *NAMED_GAMES, *HOUSE_RULES])
def test_list_moves(benchmark, rules):
    benchmark.group = "list moves: house rules"
    positions = [position for played in played_rounds(rules, 25) for position in played[:ROUND_PLAYS]]
    moves = benchmark(lambda: sum(map(len, map(casino.Position.legal_moves, positions))))
    benchmark.extra_info["ns_a_move"] = benchmark.stats["min"] / moves * 1e9
    assert moves == sum(position.count_moves() for position in positions)


@pytest.mark.parametrize("rules", ["standard", *NAMED_GAMES])
@pytest.mark.parametrize(("plays", "count"), [(8, 200), (ROUND_PLAYS, 9)], ids=["last deal", "whole round"])
def test_solve(benchmark, rules, plays, count):
    """A solve that is cut off counts as endless, so a median is either exact or infinite."""

    def seconds(position):
        try:
            return casino.solve(position, threads=1, time_limit=SECONDS_A_SOLVE).seconds
        except casino.SolveTimeout:
            return float("inf")

    benchmark.group = f"solve {plays} plays: named games"
    positions = [played[ROUND_PLAYS - plays] for played in played_rounds(rules, count)]
    times = benchmark.pedantic(lambda: list(map(seconds, positions)), warmup_rounds=plays < ROUND_PLAYS)
    benchmark.extra_info |= {"median_seconds": median(times), "worst_seconds": max(times)}
    assert min(times) < SECONDS_A_SOLVE
