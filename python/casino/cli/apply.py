"""Play moves from a position, and print the position after them.

A move may leave out suits, if it then fits only one legal move.

example:
  casino apply "hands: 4D 8C / 2S 9H; table: 3H 5S" "8 takes 3 5" "2S trails"
"""

from argparse import Namespace

from casino.cli import arguments, output, positions
from casino.errors import CasinoError


def add_arguments(parser: arguments.Parser) -> None:
    positions.add_arguments(parser)
    parser.add_argument("moves", nargs="*", default=[], metavar="MOVE", help="each in quotes, such as '8C takes 3H 5S'")
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    if args.hands is not None and args.source is not None:
        # The options give the position, so what was taken for it is the first move.
        args.source, args.moves = None, [args.source, *args.moves]
    position = positions.read_position(args)
    for number, move in enumerate(args.moves, 1):
        try:
            position = position.play(move)
        except CasinoError as error:
            raise type(error)(f"move {number}: {error}") from None
    if args.json:
        points = [score.total for score in position.score()]
        output.emit({"position": str(position), "is_over": position.is_over, "points": points})
    else:
        output.say(str(position))
