"""Count the sequences of exactly N plays from a position.

example:
  casino deal --seed 7 | casino perft - --depth 6
"""

from argparse import Namespace
from time import perf_counter

from casino._core import perft
from casino.cli import arguments, output, positions


def add_arguments(parser: arguments.Parser) -> None:
    positions.add_arguments(parser)
    parser.add_argument("--depth", type=arguments.whole_number(0), required=True, metavar="N", help="how many plays")
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    position = positions.read_position(args)
    with output.progress("Counting"):
        start = perf_counter()
        nodes = perft(position, args.depth)
        seconds = perf_counter() - start
    if args.json:
        output.emit({"nodes": nodes, "depth": args.depth, "seconds": seconds})
    else:
        output.say(str(nodes))
