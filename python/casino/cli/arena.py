"""Play two players against each other over mirrored deals.

A player is random, greedy, counter, expert, or your own as module:factory.
The module is looked for in the current folder too.

examples:
  casino arena counter greedy --rounds 10000
  casino arena expert counter --games 20 --rules sweeps --time-limit 0.01
  casino arena my_bot:MyBot counter --json
"""

import multiprocessing
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from casino import ArenaResult, PlayerError, arena
from casino.cli import arguments, output
from casino.matches.running import DEFAULT_ROUNDS, MAX_ROUNDS
from casino.workers import cluster
from casino.workers.parallel import cores


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument("first", metavar="A", help="the player whose margin is reported")
    parser.add_argument("second", metavar="B", help="the player in the other seats")
    length, number = parser.add_mutually_exclusive_group(), arguments.whole_number(1, MAX_ROUNDS)
    length.add_argument("--rounds", type=number, metavar="N", help=f"play single rounds (default: {DEFAULT_ROUNDS})")
    length.add_argument("--games", type=number, metavar="N", help="play whole games")
    arguments.add_seed(parser, default=0)
    arguments.add_players(parser, default=None)
    arguments.add_rules(parser)
    parser.add_argument("--time-limit", type=arguments.seconds, metavar="SECONDS", help="for each move of the expert")
    arguments.add_scheduler(parser)
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    has_own_player = ":" in args.first + args.second
    if has_own_player:
        sys.path.insert(0, os.getcwd())
    options = {name: getattr(args, name) for name in ("rounds", "games", "seed", "players", "rules", "time_limit")}
    workers = _processes() if has_own_player and args.scheduler is None else cluster.connect(args.scheduler)
    with workers as executor, output.progress("Playing") as update:
        result = arena(
            args.first,
            args.second,
            executor=executor,
            progress=lambda done, total: update(done, total=total),
            **options,
        )
    if args.json:
        output.emit(result.to_dict())
    else:
        _show(result)


@contextmanager
def _processes() -> Iterator[Executor]:
    """A player written in Python holds the GIL, so it needs processes to use every core."""
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(cores(), multiprocessing.get_context("spawn"), _prepare_worker) as pool:
        try:
            yield pool
        except BaseException as error:
            # A player may be slow or stuck, and its result is no longer wanted.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            if isinstance(error, BrokenExecutor):
                raise PlayerError("a player's process ended without an answer") from None
            raise


def _prepare_worker() -> None:
    """Ctrl-C is for the parent to handle, and what a player prints is no result."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr


def _show(result: ArenaResult) -> None:
    (first, second), (low, high) = result.names, result.interval
    output.say(f"{first} against {second}, {output.count_of(result.played, f'mirrored {result.unit}')}")
    margin = (f"{result.margin:+.2f}", "bold")
    output.say("Margin: ", margin, f" points a {result.unit} (95% interval {low:+.2f} to {high:+.2f})")
    output.say(f"Win rate: {result.win_rate:.1%}")
    times = zip(result.names, result.seconds_per_move, strict=True)
    output.say("Time a move: " + ", ".join(f"{name} {output.duration(seconds)}" for name, seconds in times))
