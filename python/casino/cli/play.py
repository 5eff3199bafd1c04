"""Play a game in the terminal, against the computer or other people.

The game is saved after every move. With no options it is you against `counter`, under the standard rules.

examples:
  casino play
  casino play --opponent expert --rules sweeps
  casino play --seats human,expert,human,expert --rules partners
  casino play --opponent "cmd:./bot --fast"
  casino play --rules finnish
  casino play --from position.txt --scores "19 18"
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
from casino.app import inputs, outsiders, saves, seats
from casino.app.controller import Controller
from casino.app.saves import SaveFile
from casino.app.seats import DEFAULT_OPPONENT
from casino.cli import arguments, output
from casino.cli.failures import UsageError
from casino.cli.plain import PlainInterface
from casino.game import HUMAN, is_outsider

DEFAULT_PACE = 0.8
SLOWEST_PACE = 10
_LATEST = object()


def add_arguments(parser: arguments.Parser) -> None:
    parser.epilog = "levels for --opponent:\n" + "\n".join(f"  {name:14}{how}" for name, how in players.LEVELS.items())
    arguments.add_players(parser, default=None)
    who = parser.add_mutually_exclusive_group()
    add_opponent(who, DEFAULT_OPPONENT)
    who.add_argument(
        "--seats",
        type=lambda text: text.lower().replace(",", " ").split(),
        metavar="LIST",
        help=f"who sits in each seat, such as {HUMAN},expert,{HUMAN}",
    )
    arguments.add_rules(parser, default=None)
    arguments.add_seed(parser)
    parser.add_argument(
        "--from",
        dest="start",
        metavar="POSITION",
        help="play on from here, in the seat to move: a position's text, its file, or a course's save file",
    )
    arguments.add_scores(parser)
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


def add_opponent(parser: argparse._ActionsContainer, default: str) -> None:
    known = f"{', '.join(players.NAMES)}, cmd:COMMAND or module:factory"

    def opponent(text: str) -> str:
        if not (is_outsider(text) or (text := text.lower()) in players.NAMES):
            raise argparse.ArgumentTypeError(f"must be one of {known}, not {text[:30]!r}")
        return text

    parser.add_argument(
        "--opponent", type=opponent, metavar="NAME", help=f"who plays the other seats: {known} (default: {default})"
    )


def run(args: Namespace) -> int | None:
    with outsiders.admitting(args.opponent):
        return _play(args)


def _play(args: Namespace) -> int | None:
    if args.resume is None:
        game, notes = (_new_game(args), []) if args.start is None else _game_from_position(args)
        file = SaveFile.create(args.save)
    else:
        (game, file), notes = _resumed_game(args), []
    for note in notes:
        output.note(note)
    controller = Controller(game, file)
    introduce = bool(game.people) and saves.note_first_run()
    has_terminal = sys.stdin is not None and sys.stdin.isatty() and output.is_terminal(sys.stdout)
    try:
        if args.plain or not has_terminal:
            controller.warn = _warn
            controller.save()
            PlainInterface(controller, pace=args.pace or 0, introduce=introduce).run()
            return None
        from casino.tui.app import play  # Textual takes a while to import.

        return play(controller, pace=DEFAULT_PACE if args.pace is None else args.pace, introduce=introduce, notes=notes)
    finally:
        _take_leave(controller)


def _new_game(args: Namespace) -> Game:
    rules = Rules(args.rules or "standard")
    count = args.players or len(args.seats or ()) or (4 if "partners" in rules.words else 2)
    return Game(players=count, rules=rules, seed=args.seed, seats=_seats(args, count, [0]), scores=args.scores)


def _game_from_position(args: Namespace) -> tuple[Game, list[str]]:
    """The game, and what was assumed to start it."""
    given = inputs.read_source(args.start, scores=args.scores, **({} if args.rules is None else {"rules": args.rules}))
    if given.is_game:
        raise UsageError(f"{args.start}: it is a saved game, not a position: continue it with --resume")
    start = given.position
    game = Game(players=args.players, seed=args.seed, start=start, scores=given.scores)
    game.seats = _seats(args, game.players, [start.turn if given.person is None else given.person])
    return game, [*given.notes, *inputs.assumptions(start)]


def _resumed_game(args: Namespace) -> tuple[Game, SaveFile]:
    game, file = SaveFile.resume(saves.latest_unfinished() if args.resume is _LATEST else args.resume)
    if game.guests:
        raise UsageError(f"the game in {file.path} has guests, so it is played in the browser: run casino web")
    rules = None if args.rules is None else Rules(args.rules)
    fixed = {
        "players": (args.players, game.players),
        "rules": (rules, game.rules),
        "seed": (args.seed, game.seed),
        "scores": (args.scores, game.rounds[0].scores),
        "from": (args.start, None),
    }
    for option, (given, saved) in fixed.items():
        if given not in (None, saved):
            raise UsageError(f"--{option} cannot change the game in {file.path}: leave it out, or start a new game")
    if game.seats is None or args.seats is not None or args.opponent:
        game.seats = _seats(args, game.players, [0] if game.seats is None else list(game.people))
        game.names = [name if seat in game.people else None for seat, name in enumerate(game.names)]
    else:
        seats.check(game.seats, f"the saved game {file.path}", advice="; say who plays with --opponent or --seats")
    if args.save and os.path.realpath(args.save) != os.path.realpath(file.path):
        file = SaveFile.create(args.save)
    return game, file


def _seats(args: Namespace, count: int, people: list[int]) -> list[str]:
    """Who the options put in each seat. Without `--seats`, `--opponent` fills all but those of the `people`."""
    if args.seats is None:
        return [HUMAN if seat in people else args.opponent or DEFAULT_OPPONENT for seat in range(count)]
    names: list[str] = args.seats
    seats.check(names, "--seats")
    if not 2 <= len(names) <= 4:
        raise UsageError(f"--seats needs two to four names, such as {HUMAN},expert, not {len(names)}")
    if len(names) != count:
        raise UsageError(f"--seats has {len(names)} names, but the game has {count} players")
    return names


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
    path = _quoted(str(file.path))
    output.say()
    if game.is_over:
        output.say((controller.narrator.result(), "bold"))
        output.say(controller.narrator.seed())
        output.say(f"The levels for --opponent are {', '.join(players.LEVELS)}.")
    if file.is_current and game.is_over:
        output.say(f"To see where points were lost: casino review {path}")
    elif file.is_current:
        again = f" --opponent {_quoted(outsiders.admitted.name)}" if outsiders.admitted else ""
        output.say(f"The game is saved. To continue it: casino play --resume {path}{again}")


def _quoted(word: str) -> str:
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)
