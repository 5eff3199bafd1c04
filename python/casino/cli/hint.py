"""Rank the moves of the seat to move, from what it can see.

Name your own cards and count the hidden ones. Of the piles, give the cards or
the tally that you remember. A lead is in this round's points.

examples:
  casino hint "hands: 3D 8C KH 2S / 4 hidden; table: 2C 5H 6S 8D; stock: 40 hidden"
  casino hint --hands "4D 8C / 2 hidden" --table "8D 3H 5S" --last 1 \\
      --piles "AC 10D 17 hidden (6 spades, 1 ace) / rest"
"""

from argparse import Namespace

from casino import advise
from casino.cli import arguments, output, positions

DEFAULT_LIMIT = 10


def add_arguments(parser: arguments.Parser) -> None:
    positions.add_arguments(parser, "VIEW")
    parser.add_argument(
        "--limit",
        type=arguments.whole_number(1),
        default=DEFAULT_LIMIT,
        metavar="N",
        help=f"the most moves to show (default: {DEFAULT_LIMIT})",
    )
    arguments.add_seed(parser, default=0)
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    view, _, assumed = positions.read_view(args.source, positions.fields(args))
    ranked, notes = advise(view, limit=args.limit, seed=args.seed), [*assumed, *positions.assumptions(view)]
    if not ranked:
        output.note("The round is over, so there are no moves.")
    elif args.json:
        for advice in ranked:
            output.emit(advice.to_dict() | {"notes": notes})
    else:
        for note in notes:
            output.say((note, "yellow"))
        rows = [
            [f"{each.value:+g} exact" if each.exact else f"{each.value:+.1f} estimated", str(each.move), each.reason]
            for each in ranked
        ]
        output.table(["Lead", "Move", "Why"], rows, align="><<")
        if (count := view.count_moves()) > len(ranked):
            output.say((f"These are {len(ranked)} of {count:,} legal moves.", "dim"))
