"""Serve a player as a bot: read one JSON event a line, and answer each turn with a move.

The player is a built-in one, such as random, greedy, counter or expert, or your
own as module:factory. It quits at the end of its input.

examples:
  casino bot expert
  casino arena "cmd:casino bot my_bot:MyBot" counter
"""

from argparse import Namespace
from functools import lru_cache

from casino.cli import arguments
from casino.errors import UsageError
from casino.matches import protocol
from casino.matches.factories import PlayerFactory, import_from_current_folder
from casino.matches.faults import blame
from casino.workers.child import take_standard_streams


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument("name", metavar="NAME", help="the player")
    parser.add_argument("--time-limit", type=arguments.seconds, metavar="SECONDS", help="for each move of the expert")
    parser.add_argument("--json", action="store_true", help="print an error as JSON; the answers stay as they are")


def run(args: Namespace) -> None:
    factory = PlayerFactory.of(args.name, args.time_limit)
    if factory.is_bot:
        raise UsageError(f"{args.name} is a bot already: name it where this command would be named")
    events, answers = take_standard_streams()
    import_from_current_folder(args.name)
    # A seat's seed stays the same through a round or a game, as does its player in the arena.
    player_for = lru_cache(maxsize=1)(factory.loaded().make)
    with events, answers:
        for number, line in enumerate(iter(lambda: events.readline(protocol.MAX_LINE + 1), b""), 1):
            try:
                turn = protocol.read_turn(line)
            except ValueError as error:
                raise UsageError(f"cannot read the event on line {number}: {error}") from None
            if turn:
                view, seed = turn
                try:
                    move = view.parse_move(player_for(seed).choose(view))
                except BaseException as error:
                    blame(f"the player {factory.name}", error, f". View: {view}")
                answers.write(f"{move}\n".encode())
                answers.flush()
