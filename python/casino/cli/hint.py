"""Rank the moves of the seat to move, from what it can see.

Give your hand, the table and which deal it is; suits may be left out. For a
sharper hint, name the piles' cards too, or the tally that you remember.
A lead is in this round's points, give or take what sampling the hidden cards
leaves open. With --scores, the best move is the one with the best chance of
winning the game.

examples:
  casino hint --hand "3 8 K 2S" --table "[3 4] 2 5" --deal 3
  casino hint "hands: 3D 8C KH 2S / 4 hidden; table: 2C 5H 6S 8D; stock: 40 hidden"
  casino hint --hands "4D 8C / 2 hidden" --table "8D 3H 5S" --last 1 \\
      --piles "AC 10D 17 hidden (6 spades, 1 ace) / rest" --scores "19 18"
"""

from argparse import Namespace

from casino.app import inputs
from casino.app.doubt import doubts, plus_minus
from casino.app.words import percent
from casino.cli import arguments, output, positions
from casino.players import Advice, advise

DEFAULT_LIMIT = 10


def add_arguments(parser: arguments.Parser) -> None:
    positions.add_arguments(parser, "VIEW")
    positions.add_hand(parser)
    add, number = parser.add_argument, arguments.whole_number
    add("--deal", type=number(1), metavar="N", help="which deal of the round it is, in place of --stock")
    arguments.add_players(parser, default=None)
    arguments.add_scores(parser)
    add(
        "--limit",
        type=number(1),
        default=DEFAULT_LIMIT,
        metavar="N",
        help=f"the most moves to show (default: {DEFAULT_LIMIT})",
    )
    add("--time-limit", type=arguments.seconds, metavar="SECONDS", help="search for this long, not a fixed amount")
    arguments.add_seed(parser, default=0)
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    given = positions.read_view(args)
    view = given.view
    notes = [*given.notes, *inputs.assumptions(view)]
    # The runners-up decide what is in doubt, even if they are not shown.
    ranked = advise(view, limit=max(args.limit, DEFAULT_LIMIT), seed=args.seed, time_limit=args.time_limit)
    if not ranked:
        output.note("The round is over, so there are no moves.")
        return
    doubt = doubts(view, ranked, seed=args.seed)
    ranked = ranked[: args.limit]
    if args.json:
        output.emit(ranked[0].to_dict() | {"notes": notes, "beliefs": doubt.beliefs.to_dict()})
        for advice in ranked[1:]:
            output.emit(advice.to_dict() | {"notes": notes})
    else:
        for note in notes:
            output.say((note, "yellow"))
        _show(ranked)
        if (count := view.count_moves()) > len(ranked):
            output.say((f"These are {len(ranked)} of {count:,} legal moves.", "dim"))
        output.say_lines(doubt.sentences)


def _show(ranked: list[Advice]) -> None:
    header, align = ["Lead", "Move", "Why"], "><<"
    rows = [[plus_minus(each) + ("" if each.exact else " estimated"), str(each.move), each.reason] for each in ranked]
    if chances := [percent(each.win_chance) for each in ranked if each.win_chance is not None]:
        header, align = ["Win", *header], f">{align}"
        rows = [[chance, *row] for chance, row in zip(chances, rows, strict=True)]
    output.table(header, rows, align=align)
