"""Find the exact value of a position and the best play, with every card known.

The value is the final lead, in this round's points, that a side can force
over the best other side.

examples:
  casino solve "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]" --all
  casino deal --seed 7 | casino solve - --time-limit 60
  casino solve --batch positions.txt --json
"""

from argparse import Namespace
from contextlib import ExitStack
from functools import cache
from typing import Any

from casino import Position, Solution, solve
from casino.cli import arguments, output, positions
from casino.cli.failures import UsageError

_OPTIONS = ("all_moves", "side", "threads", "time_limit", "memory_mb")
_POINTS = ("cards", "spades", "big_casino", "little_casino", "aces", "sweeps", "total")


def add_arguments(parser: arguments.Parser) -> None:
    positions.add_arguments(parser)
    add, number = parser.add_argument, arguments.whole_number
    add("--all", action="store_true", dest="all_moves", help="give the value of every legal move")
    add("--side", type=number(0, 3), metavar="N", help="the side to give values for (default: the mover's)")
    add("--threads", type=number(1), metavar="N", help="threads for one solve (default: all cores, or 1 in a batch)")
    add("--time-limit", type=arguments.seconds, metavar="SECONDS", help="give up on a position, and print its bounds")
    add("--memory-mb", type=number(1), metavar="N", help="the most memory to search with (default: 1024 a solve)")
    add("--batch", metavar="FILE", help="solve one position a line, on all cores; - is standard input")
    arguments.add_scheduler(parser)
    arguments.add_json(parser)


def run(args: Namespace) -> int | None:
    options = {name: getattr(args, name) for name in _OPTIONS if getattr(args, name) is not None}
    if args.batch is not None:
        if args.source is not None or positions.fields(args):
            raise UsageError("--batch takes whole positions from its file, so give no position or field beside it")
        from casino.cli.solve_batch import solve_batch

        return solve_batch(args.batch, options, scheduler=args.scheduler, as_json=args.json)
    if args.scheduler is not None:
        raise UsageError("--scheduler goes with --batch")

    position = positions.read(args, Position)
    solution = _solve_showing_bounds(position, options)
    if args.json:
        output.emit(solution.to_dict() | {"notes": positions.assumptions(position)})
    else:
        _explain(position, solution)
    return None


def _solve_showing_bounds(position: Position, options: dict[str, Any]) -> Solution:
    with ExitStack() as stack:
        # The bar opens at the first report, so a quick solve has none.
        bar = cache(lambda: stack.enter_context(output.progress("Solving")))

        def show(lower: int, upper: int, nodes: int) -> None:
            bounds = f"is {lower:+}" if lower == upper else f"between {lower:+} and {upper:+}"
            bar()(label=f"Value {bounds}, {output.count_of(nodes, 'node')}")

        return solve(position, progress=show, **options)


def _explain(position: Position, solution: Solution) -> None:
    for note in positions.assumptions(position):
        output.say((note, "yellow"))
    output.say("Value: ", (f"{solution.value:+}", "bold"), f" for side {solution.side}")
    if solution.best_move is None:
        output.say("The round is over.")
    else:
        output.say("Best move: ", (str(solution.best_move), "bold"))
    if solution.moves:
        output.say()
        output.table(["Lead", "Move"], [[f"{lead:+}", str(move)] for move, lead in solution.moves.items()], align="><")

    plays = []
    for number, move in enumerate(solution.line, 1):
        plays.append([str(number), str(position.turn), str(move)])
        position = position.play(move)
    if plays:
        output.say()
        output.table(["Play", "Seat", "Move"], plays, align=">><")
    output.say()
    _show_points(position)
    output.say()
    output.say((f"Searched {output.count_of(solution.nodes, 'node')} in {output.duration(solution.seconds)}.", "dim"))


def _show_points(end: Position) -> None:
    scores = end.score()
    rows = [
        [name.replace("_", " ").capitalize(), *(str(getattr(score, name)) for score in scores)]
        for name in _POINTS
        if name != "sweeps" or "sweeps" in end.rules.words
    ]
    header = ["Final score", *(f"Side {side}" for side in range(len(scores)))]
    output.table(header, rows, align="<" + ">" * len(scores))
