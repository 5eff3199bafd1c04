"""Play a game in the terminal, against the computer or other people.

The game is saved after every move. With no options it is you against `counter`, under the standard rules.

examples:
  casino play
  casino play --opponent expert --rules sweeps
  casino play --seats human,expert,human,expert --rules partners
  casino play --resume
"""

from __future__ import annotations

import argparse
import os
import shlex
import sys
from argparse import Namespace
from pathlib import Path

from casino import Game, Rules, players
from casino.cli import arguments, output
from casino.cli.failures import UsageError
from casino.cli.plain import PlainFront
from casino.play import saves
from casino.play.controller import Controller
from casino.play.saves import SaveFile
from casino.play.words import HUMAN

DEFAULT_OPPONENT = "counter"
DEFAULT_PACE = 0.8
SLOWEST_PACE = 10
_LATEST = object()


def add_arguments(parser: arguments.Parser) -> None:
    arguments.add_players(parser, default=None)
    who = parser.add_mutually_exclusive_group()
    who.add_argument(
        "--opponent",
        type=str.lower,
        choices=players.NAMES,
        metavar="NAME",
        help=f"who plays the other seats: {', '.join(players.NAMES)} (default: {DEFAULT_OPPONENT})",
    )
    who.add_argument(
        "--seats",
        type=lambda text: text.lower().replace(",", " ").split(),
        metavar="LIST",
        help=f"who sits in each seat, such as {HUMAN},expert,{HUMAN}",
    )
    arguments.add_rules(parser, default=None)
    arguments.add_seed(parser)
    parser.add_argument("--plain", action="store_true", help="play line by line, as is done when there is no terminal")
    parser.add_argument(
        "--pace",
        type=_pace,
        metavar="SECONDS",
        help=f"how long each step of another player's move is shown (default: {DEFAULT_PACE}, or 0 in a plain game)",
    )
    parser.add_argument("--save", type=Path, metavar="FILE", help="save here, not in your data folder")
    parser.add_argument(
        "--resume", type=Path, nargs="?", const=_LATEST, metavar="FILE", help="continue a game: by default, the latest"
    )


def run(args: Namespace) -> int | None:
    controller = Controller(*(_new_game(args) if args.resume is None else _resumed_game(args)))
    introduce = bool(controller.humans) and saves.note_first_run()
    has_terminal = sys.stdin is not None and sys.stdin.isatty() and output.is_terminal(sys.stdout)
    try:
        if args.plain or not has_terminal:
            controller.warn = _warn
            controller.save()
            PlainFront(controller, pace=args.pace or 0, introduce=introduce).run()
            return None
        from casino.tui.app import play  # Textual takes a while to import.

        return play(controller, pace=DEFAULT_PACE if args.pace is None else args.pace, introduce=introduce)
    finally:
        _take_leave(controller)


def _new_game(args: Namespace) -> tuple[Game, SaveFile]:
    rules = Rules(args.rules or "standard")
    count = args.players or len(args.seats or ()) or (4 if "partners" in rules.words else 2)
    seats = _seats(args, count)
    return Game(players=count, rules=rules, seed=args.seed, seats=seats), SaveFile.create(args.save)


def _resumed_game(args: Namespace) -> tuple[Game, SaveFile]:
    game, file = SaveFile.resume(saves.latest_unfinished() if args.resume is _LATEST else args.resume)
    rules = None if args.rules is None else Rules(args.rules)
    for option, given in ("players", args.players), ("rules", rules), ("seed", args.seed):
        if given not in (None, getattr(game, option)):
            raise UsageError(f"--{option} cannot change the game in {file.path}: leave it out, or start a new game")
    if game.seats is None or args.seats is not None or args.opponent:
        game.seats = _seats(args, game.players, saved=game.seats)
    else:
        _check_names(game.seats, f"the saved game {file.path}", advice="; say who plays with --seats")
    if args.save and os.path.realpath(args.save) != os.path.realpath(file.path):
        file = SaveFile.create(args.save)
    return game, file


def _seats(args: Namespace, count: int, *, saved: tuple[str, ...] | None = None) -> list[str]:
    """Who the options put in each seat. `--opponent` fills all those that have no person."""
    if args.seats is None:
        humans = [0] if saved is None else [seat for seat, name in enumerate(saved) if name == HUMAN]
        return [HUMAN if seat in humans else args.opponent or DEFAULT_OPPONENT for seat in range(count)]
    seats: list[str] = args.seats
    _check_names(tuple(seats), "--seats")
    if not 2 <= len(seats) <= 4:
        raise UsageError(f"--seats needs two to four names, such as {HUMAN},expert, not {len(seats)}")
    if len(seats) != count:
        raise UsageError(f"--seats has {len(seats)} names, but the game has {count} players")
    return seats


def _check_names(seats: tuple[str, ...], source: str, *, advice: str = "") -> None:
    known = (HUMAN, *players.NAMES)
    for name in seats:
        if name not in known:
            raise UsageError(f"{source} names {name[:30]!r}, but a seat is one of {', '.join(known)}{advice}")


def _pace(text: str) -> float:
    try:
        if 0 <= float(text) <= SLOWEST_PACE:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number of seconds from 0 to {SLOWEST_PACE}, not {text[:30]!r}")


def _warn(warning: str) -> None:
    output.note(("warning: ", "bold yellow"), warning)


def _take_leave(controller: Controller) -> None:
    """Saves once more, however the game was left, and says how to come back to it."""
    game, file = controller.game, controller.file
    if warning := file.write(game):
        _warn(warning)
    path = f'"{file.path}"' if os.name == "nt" else shlex.quote(str(file.path))
    output.say()
    if game.is_over:
        output.say((controller.narrator.result(), "bold"))
        output.say(controller.narrator.seed())
    if file.is_current and game.is_over:
        output.say(f"To see where points were lost: casino review {path}")
    elif file.is_current:
        output.say(f"The game is saved. To continue it: casino play --resume {path}")
