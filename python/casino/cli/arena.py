"""Play two players against each other over mirrored deals.

A player is a built-in one, such as random, greedy, counter or expert; your own
in Python, as module:factory; or a program in any language, as cmd:COMMAND. The
module is looked for in the current folder too.

examples:
  casino arena counter greedy --rounds 10000
  casino arena expert counter --games 20 --rules sweeps --time-limit 0.01
  casino arena my_bot:MyBot counter --precision 0.1 --json
  casino arena my_bot:MyBot counter --save-losses losses --move-timeout 1
  casino arena "cmd:./bot --fast" counter
"""

import math
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from itertools import count
from pathlib import Path

from casino.cli import arguments, output
from casino.files.atomic import write_atomically
from casino.game.game import encode
from casino.matches import ArenaRecord, ArenaResult, arena
from casino.matches.bots import MOVE_SECONDS
from casino.matches.factories import import_from_current_folder, is_command
from casino.matches.running import DEFAULT_ROUNDS, MAX_ROUNDS
from casino.workers import cluster

_OPTIONS = ("rounds", "games", "precision", "seed", "players", "rules", "time_limit")


def add_arguments(parser: arguments.Parser) -> None:
    add = parser.add_argument
    add("first", metavar="A", help="the player whose margin is reported")
    add("second", metavar="B", help="the player in the other seats")
    length, number = parser.add_mutually_exclusive_group(), arguments.whole_number(1, MAX_ROUNDS)
    length.add_argument("--rounds", type=number, metavar="N", help=f"play single rounds (default: {DEFAULT_ROUNDS})")
    length.add_argument("--games", type=number, metavar="N", help="play whole games")
    add(
        "--precision",
        type=_points,
        metavar="POINTS",
        help="play until the margin is known within this; --rounds or --games is then the most to play",
    )
    arguments.add_seed(parser, default=0)
    arguments.add_players(parser, default=None)
    arguments.add_rules(parser)
    add("--time-limit", type=arguments.seconds, metavar="SECONDS", help="for each move of the expert")
    add("--move-timeout", type=arguments.seconds, metavar="SECONDS", help="name a player whose move takes longer")
    add("--save-losses", type=Path, metavar="FOLDER", help="save each round or game that A loses, for casino review")
    arguments.add_scheduler(parser)
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    options = {name: getattr(args, name) for name in _OPTIONS}
    names, timeout = (args.first, args.second), args.move_timeout
    if import_from_current_folder(*names):
        # In processes of its own it can use every core, and what it prints is no result.
        timeout = timeout or (MOVE_SECONDS if any(map(is_command, names)) else math.inf)
    losses = args.save_losses and _Losses(args.save_losses, "round" if args.games is None else "game")
    with cluster.connect(args.scheduler) as executor, output.progress("Playing") as update:
        result = arena(
            *names,
            move_timeout=timeout,
            record=losses.save if losses else False,
            executor=executor,
            progress=lambda done, total: update(done, total=total),
            **options,
        )
    if args.json:
        output.emit(result.to_dict() | ({"losses_saved": losses.saved} if losses else {}))
    else:
        _show(result)
        if losses:
            output.say(f"Saved {output.count_of(losses.saved, f'lost {result.unit}')} in {losses.folder}.")
    if args.precision and result.interval[1] - result.margin > args.precision:
        output.note(f"The match reached --{result.unit}s before it reached --precision.")


class _Losses:
    """Saves each loss as it comes, so that a match that is stopped keeps those so far."""

    def __init__(self, folder: Path, unit: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.saved = 0
        self._unit = unit
        self._played = 0

    def save(self, record: ArenaRecord) -> None:
        self._played += 1
        if record.is_loss:
            stem, text = f"{self._unit}-{self._played:04}-side-{record.side}", encode(record.game)
            for copy in count(1):
                path = self.folder / (f"{stem}.json" if copy == 1 else f"{stem}-{copy}.json")
                with suppress(FileExistsError):  # From an earlier match, or one that is running beside this.
                    write_atomically(path, text, replace=False)
                    break
            self.saved += 1


def _points(text: str) -> float:
    try:
        return arguments.seconds(text)
    except ArgumentTypeError:
        raise ArgumentTypeError(f"must be a number of points above 0, not {text[:30]!r}") from None


def _show(result: ArenaResult) -> None:
    (first, second), (low, high) = result.names, result.interval
    output.say(f"{first} against {second}, {output.count_of(result.played, f'mirrored {result.unit}')}")
    margin = (f"{result.margin:+.2f}", "bold")
    output.say("Margin: ", margin, f" points a {result.unit} (95% interval {low:+.2f} to {high:+.2f})")
    output.say(f"Win rate: {result.win_rate:.1%}")
    times = zip(result.names, result.seconds_per_move, strict=True)
    output.say("Time a move: " + ", ".join(f"{name} {output.duration(seconds)}" for name, seconds in times))
    output.say(
        "By side: " + ", ".join(f"{each:+.2f} as side {side}" for side, each in enumerate(result.margin_by_side))
    )
