"""Print what people at the table saw of a game, as text to read and send.

FILE is a saved game or a record. The text holds no seed, and no card that an
onlooker has not seen, unless --seat adds a seat's hands. A record keeps the
hands that it gives, or with --seat only that seat's.

example:
  casino record game.json --seat 0
"""

from __future__ import annotations

from argparse import Namespace

from casino.app import inputs
from casino.cli import arguments, output
from casino.game import visibility
from casino.game.review import seat_of


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game or a record, or - for standard input")
    parser.add_argument("--seat", metavar="S", help="show the hands of this seat, by its name or number")
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    game = inputs.read_game(args.file)
    record = visibility.shown_record(game, None if args.seat is None else seat_of(game, args.seat))
    if args.json:
        output.emit(record.to_dict())
    else:
        output.say_lines(str(record).split("\n"))
