"""Show where a saved game or a record lost points.

Each move is judged by what its player could see. The solver's verdict, with every card open, is shown apart, as
hindsight. A loss is in points of that round's final lead.

example:
  casino review game.json
"""

from __future__ import annotations

from argparse import Namespace

from casino.app import inputs
from casino.app.words import Narrator, count_of, listed, percent
from casino.cli import arguments, output
from casino.game import AnyGame, visibility
from casino.game.review import (
    DEFAULT_TIME_LIMIT,
    NOISE,
    Assessment,
    Hindsight,
    ReviewedMove,
    review_round,
    seats_to_review,
)


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game or a record, or - for standard input")
    parser.add_argument(
        "--seat",
        action="append",
        metavar="S",
        help="review this seat, by name or number; may be repeated (default: those that people played, or else all)",
    )
    parser.add_argument("--all", action="store_true", help="show every move, even those that lost nothing")
    parser.add_argument(
        "--time-limit",
        type=arguments.seconds,
        default=DEFAULT_TIME_LIMIT,
        metavar="SECONDS",
        help=f"for each solve in hindsight (default: {DEFAULT_TIME_LIMIT})",
    )
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    game = inputs.read_game(args.file)
    seats, names = seats_to_review(game, args.seat), Narrator(game).names
    if not args.json:
        output.say(f"The moves of: {', '.join(names[seat] for seat in seats)}.")
        output.say(f"A loss marked ~ is an estimate, and is listed from {NOISE} points up.")
    left_out = 0
    for number, played in enumerate(game.rounds, 1):
        if number > 1 and not played.moves:
            break
        moves: list[ReviewedMove] = []
        with output.progress(f"Reviewing round {number}", total=len(played.moves)) as update:
            for each in review_round(game, number, seats, time_limit=args.time_limit):
                moves.insert(0, each)
                update(len(played.moves) - each.play)
        left_out += sum(position.turn in seats for position, _ in played.plays()) - len(moves)
        if args.json:
            for each in moves:
                if args.all or each.is_loss:
                    output.emit(each.to_dict())
        else:
            output.say()
            output.say((f"Round {number}", "bold"))
            if moves:
                _show_seen(moves, names, show_all=args.all)
            else:
                output.say("There is no move to review.")
            if not played.is_over:
                output.say("In hindsight there is no verdict until the round is over.")
            elif moves:
                _show_hindsight(game, moves, names, show_all=args.all)
    if left_out:
        say = output.note if args.json else output.say
        say(f"Left out: {count_of(left_out, 'play')} whose hand is hidden.")


def _show_seen(moves: list[ReviewedMove], names: list[str], *, show_all: bool) -> None:
    lost = sum(each.is_loss for each in moves)
    output.say(
        f"By what the player could see, {lost} of {count_of(len(moves), 'move')} lost points or winning chances."
    )
    for each in moves:
        if show_all or each.is_loss:
            view = each.view
            table = [listed(view.loose), *(f"[{listed(build.cards)} ={build.value}]" for build in view.builds)]
            output.say(*_heading(each, each, names))
            output.say(f"      hand {listed(view.hand)}; table {' '.join(table).strip() or 'empty'}")
            if each.best_move != each.move:
                output.say(f"      better: {each.best_move} ({each.reason})")
            output.say(f"      chance of winning the game: {_chances(each)}")


def _chances(each: ReviewedMove) -> str:
    own, best = percent(each.win_chance), percent(each.best_win_chance)
    return own if own == best else f"{own}, and {best} after the better move"


def _show_hindsight(game: AnyGame, moves: list[ReviewedMove], names: list[str], *, show_all: bool) -> None:
    judged = [(each, each.hindsight) for each in moves if each.hindsight]
    lost = sum(verdict.is_loss for _, verdict in judged)
    output.say()
    output.say(f"In hindsight, with every card open, {lost} of {count_of(len(judged), 'move')} lost points.")
    if last := next((each for each in reversed(moves) if not each.hindsight), None):
        is_known = visibility.may_see_position(game, last.round, last.play)
        why = "the solver needs a longer --time-limit" if is_known else "the record does not give every card"
        output.say(f"There is no verdict up to play {last.play}: {why}.")
    for each, verdict in judged:
        if show_all or verdict.is_loss:
            output.say(*_heading(each, verdict, names), f"; better: {verdict.best_move}" if verdict.is_loss else "")


def _heading(each: ReviewedMove, verdict: Assessment | Hindsight, names: list[str]) -> list[output.Part]:
    loss = f"{verdict.loss:g}" if verdict.exact else f"~{verdict.loss:.1f}"
    return [f"  {each.play:>2}. {names[each.seat]}: {each.move}, ", (f"lost {loss}", "bold")]
