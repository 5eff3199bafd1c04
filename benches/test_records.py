"""Reading, deducing and writing records. Reading should take the same time a round, however many there are."""

import casino
import pytest


def game_of(rounds, rules=""):
    game, player = casino.Game(seed=1, rules=f"{rules} target=65535"), casino.player("greedy")
    for _ in range(48 * rounds - 1):
        game.play(player.choose(game.view()))
    return game


@pytest.mark.parametrize("rounds", [6, 60, 600])
def test_read(benchmark, rounds):
    benchmark.group = "record: read"
    game = game_of(rounds)
    assert benchmark(casino.Record, str(game.record(seat=0))).scores == game.scores
    benchmark.extra_info["ms_a_round"] = benchmark.stats["min"] / rounds * 1e3


@pytest.mark.parametrize("rules", ["standard", "draw"])
def test_view(benchmark, rules):
    benchmark.group = "record: a view at a round's last play"
    game = game_of(1, rules)
    assert benchmark(game.record(seat=0).view, 0) == game.view(0)


def test_write(benchmark):
    benchmark.group = "record: write six rounds"
    record = game_of(6).record(seat=0)
    assert casino.Record(benchmark(str, record)) == record
