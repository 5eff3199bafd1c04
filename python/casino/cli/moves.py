"""List the legal moves of a position, or of a hand on a table.

The moves are printed as they are found, so even billions start at once.

examples:
  casino moves --hand "3D 8C" --table "2C 5H 6S 8D"
  casino moves --hand "3 8" --table "2 5 [6 2]" --count
  casino moves "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]"
"""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from casino._core import Move, count_moves, iter_moves
from casino.app import shorthand
from casino.cli import arguments, output, positions
from casino.errors import UsageError

_MOVES_A_WRITE = 512


def add_arguments(parser: arguments.Parser) -> None:
    positions.add_arguments(parser)
    positions.add_hand(parser)
    parser.add_argument("--count", action="store_true", help="print only how many moves there are")
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    listing, count = _read(args)
    if args.count and args.json:
        output.emit({"count": count()})
    elif args.count:
        output.say(str(count()))
    elif args.json:
        _emit(listing())
    else:
        for moves in _in_lists(listing()):
            output.say_lines(map(str, moves))


def _read(args: Namespace) -> tuple[Callable[[], Iterator[Move]], Callable[[], int]]:
    """The functions that list and count the moves that were asked for."""
    if args.hand is None:
        if args.source is None and args.hands is None:
            raise UsageError("give a position, or --hand and --table (see casino moves --help)")
        given = positions.read(args)
        for note in given.notes:
            output.note(note)
        if given.known.is_over:
            output.note("The round is over, so there are no moves.")
        return given.known.iter_moves, given.known.count_moves
    if args.source is not None or positions.fields(args).keys() - {"table", "rules"}:
        raise UsageError("--hand goes with --table and --rules only; put quotes around several cards, as in '3D 8C'")
    notes: list[str] = []
    hand, table = shorthand.with_suits(args.hand, args.table or "", notes)
    table = shorthand.with_owners(table, 1, notes)
    for note in notes:
        output.note(note)
    rules = args.rules or "standard"
    return partial(iter_moves, hand, table, rules=rules), partial(count_moves, hand, table, rules=rules)


def _in_lists(moves: Iterator[Move]) -> Iterator[list[Move]]:
    return iter(lambda: list(islice(moves, _MOVES_A_WRITE)), [])


def _emit(moves: Iterator[Move]) -> None:
    """Writes one JSON object piece by piece, since it may be larger than memory."""
    count = 0
    sys.stdout.write('{"moves": [')
    for some in _in_lists(moves):
        sys.stdout.write((", " if count else "") + json.dumps([move.to_dict() for move in some])[1:-1])
        count += len(some)
    sys.stdout.write(f'], "count": {count}}}\n')
