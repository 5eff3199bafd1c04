"""Listing under each house rule. Tables differ between rules, so compare `ns_a_move` in the extra information."""

import casino
import pytest
from casino._core import HOUSE_RULES
from casino.cli.playout import PLAYS, playout


@pytest.mark.parametrize("rules", ["standard", *HOUSE_RULES])
def test_list_moves(benchmark, rules):
    benchmark.group = "list moves: house rules"
    players = 4 if rules == "partners" else 2
    deals = [casino.Position.deal(players=players, rules=rules, seed=seed) for seed in range(25)]
    positions = [position for seed, deal in enumerate(deals) for position in list(playout(deal, seed))[:PLAYS]]
    moves = benchmark(lambda: sum(map(len, map(casino.Position.legal_moves, positions))))
    benchmark.extra_info["ns_a_move"] = benchmark.stats["min"] / moves * 1e9
    assert moves == sum(position.count_moves() for position in positions)
