"""The `casino` command.

Each command is the module of its name, which is imported only to run it. The module's docstring is the command's help,
and ends with an example. It has `add_arguments(parser)`, and `run(args)`, which may return an exit status. A command
raises its errors; `failures` turns them into a message and a status.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib import import_module

from casino._core import __version__
from casino.cli import failures, output
from casino.cli.arguments import Parser

COMMANDS = {
    "play": "Play a game in the terminal",
    "web": "Play, analyse, review and solve puzzles in the browser",
    "hint": "Rank the moves, from what one seat can see",
    "follow": "Keep the record and the score of a game with real cards",
    "review": "Show where a saved game or a record lost points",
    "record": "Print a game as text to read and send",
    "moves": "List the legal moves",
    "apply": "Play moves, and print the position after them",
    "solve": "Find the exact value and the best play, with every card known",
    "puzzle": "Pose an endgame with one best move",
    "deal": "Print a new deal or an endgame",
    "perft": "Count the sequences of plays",
    "bench": "Time the Rust core beside pure Python",
    "arena": "Play two players against each other",
    "bot": "Serve a player to other programs, as JSON lines",
    "rules": "Explain the game, and list the house rules",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command line, and returns its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    output.prepare_streams()
    return failures.exit_status(lambda: _run(words), as_json="--json" in words)


def _run(words: list[str]) -> int | None:
    parser = _main_parser()
    if not words:
        parser.print_help()
        return None
    name = parser.parse_args(words[:1]).command
    command = import_module(f"{__name__}.{name}")
    parser = Parser(prog=f"casino {name}", description=command.__doc__)
    command.add_arguments(parser)
    status: int | None = command.run(parser.parse_intermixed_args(words[1:]))
    return status


def _main_parser() -> Parser:
    listing = "\n".join(f"  {name:8}{summary}" for name, summary in COMMANDS.items())
    parser = Parser(
        prog="casino",
        usage="casino COMMAND [options]",
        description=f"An engine for the card game Casino. To start a game, run: casino play\n\ncommands:\n{listing}",
    )
    parser.add_argument("command", metavar="COMMAND", choices=COMMANDS, help="casino COMMAND --help explains each")
    parser.add_argument("--version", action="version", version=f"casino {__version__}")
    return parser
