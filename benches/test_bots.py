"""What the bots' protocol costs: one player over a pipe and in Python. The bot's reading of its JSON is included."""

import shlex
import sys
from time import perf_counter

import casino
import pytest
from casino._core import cores

ROUNDS = 1000
MOVES = 24 * ROUNDS
BOT = """
import json, sys
with open(sys.argv[1], "a") as starts:
    starts.write(".")
for line in sys.stdin:
    event = json.loads(line)
    if event["event"] == "turn":
        print(event["moves"][0]["text"], flush=True)
"""


class First:
    def choose(self, view):
        return view.legal_moves()[0]


@pytest.mark.benchmark(group="bots")
def test_a_match_over_the_protocol(benchmark, tmp_path):
    start = perf_counter()
    in_python = casino.arena(First, "greedy", rounds=ROUNDS)
    baseline, starts = perf_counter() - start, tmp_path / "starts"
    bot = "cmd:" + shlex.join([sys.executable, "-I", "-c", BOT, str(starts)])
    result = benchmark.pedantic(lambda: casino.arena(bot, "greedy", rounds=ROUNDS), rounds=1)
    benchmark.extra_info["ms added to the match, a move"] = (benchmark.stats["min"] - baseline) / MOVES * 1000
    benchmark.extra_info["ms from a turn to its answer"] = result.seconds_per_move[0] * 1000
    benchmark.extra_info["processes"] = len(starts.read_text())
    assert result.margin == in_python.margin
    assert len(starts.read_text()) <= 2 * cores()
