"""Print a new deal, or the endgame that it leads to.

examples:
  casino deal --seed 7 --players 3 --rules sweeps
  casino deal --seed 7 --plays-left 8 | casino solve -
"""

from argparse import Namespace

from casino._core import ROUND_PLAYS, Position, fresh_seed
from casino.cli import arguments, output
from casino.cli.playout import playout


def add_arguments(parser: arguments.Parser) -> None:
    arguments.add_seed(parser)
    arguments.add_players(parser)
    arguments.add_rules(parser)
    parser.add_argument(
        "--plays-left",
        type=arguments.whole_number(0, ROUND_PLAYS),
        default=ROUND_PLAYS,
        metavar="N",
        help="play on until N plays are left; what a seed then gives may change between releases",
    )
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    seed = fresh_seed() if args.seed is None else args.seed
    deal = Position.deal(players=args.players, seed=seed, rules=args.rules)
    position = list(playout(deal, seed))[ROUND_PLAYS - args.plays_left]
    if args.json:
        output.emit({"position": str(position), "seed": seed})
    else:
        output.say(str(position))
