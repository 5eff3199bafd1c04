"""Find the exact value of a position and the best play, with every card known.

The value is the final lead, in this round's points, that a side can force
over the best other side. With the game's scores, from --scores or from a
save file, each side plays first to win the game and then for the lead.

examples:
  casino solve "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]" --all
  casino solve "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]" --why "8C takes 3H 5S"
  casino deal --seed 7 --plays-left 16 | casino solve - --scores "19 18"
  casino deal --seed 7 | casino solve - --time-limit 60
  casino solve --batch positions.txt --json
"""

from argparse import Namespace
from contextlib import ExitStack
from functools import cache
from typing import Any, NamedTuple

from casino._core import Move, Position, Solution, Solver
from casino.app import inputs
from casino.cli import arguments, lines, output, positions
from casino.errors import UsageError
from casino.text import count_of


def add_arguments(parser: arguments.Parser) -> None:
    positions.add_arguments(parser)
    add, number = parser.add_argument, arguments.whole_number
    add("--all", action="store_true", dest="all_moves", help="give the value of every legal move")
    add("--why", metavar="MOVE", help="show the line that follows this move, and what it costs")
    arguments.add_scores(parser)
    add("--side", type=number(0, 3), metavar="N", help="the side to give values for (default: the mover's)")
    add("--threads", type=number(1), metavar="N", help="threads for one solve (default: all cores, or 1 in a batch)")
    add("--time-limit", type=arguments.seconds, metavar="SECONDS", help="give up on a position, and print its bounds")
    add("--memory-mb", type=number(1), metavar="N", help="the most memory to search with (default: 1024 a solve)")
    add("--batch", metavar="FILE", help="solve one position a line, on all cores; - is standard input")
    arguments.add_scheduler(parser)
    arguments.add_json(parser)


class _Why(NamedTuple):
    move: Move
    after: Solution
    cost: int
    """The lead that the mover gives up. It is negative where the move gains points but gives up the outcome."""

    def to_dict(self) -> dict[str, Any]:
        outcome = {} if self.after.outcome is None else {"outcome": self.after.outcome}
        line = list(map(str, [self.move, *self.after.line]))
        return {"move": str(self.move), "value": self.after.value, **outcome, "cost": self.cost, "line": line}


def run(args: Namespace) -> int | None:
    resources, options = _given(args, "threads", "memory_mb"), _given(args, "all_moves", "side", "scores", "time_limit")
    if args.batch is not None:
        if args.source is not None or positions.fields(args):
            raise UsageError("--batch takes whole positions from its file, so give no position or field beside it")
        if args.why is not None:
            raise UsageError("--why asks about a move in one position, so it does not go with --batch")
        from casino.cli.solve_batch import solve_batch

        return solve_batch(args.batch, resources | options, scheduler=args.scheduler, as_json=args.json)
    if args.scheduler is not None:
        raise UsageError("--scheduler goes with --batch")

    given = positions.read(args)
    position = given.position
    notes = [*given.notes, *inputs.assumptions(position)]
    if given.scores is not None and args.scores is None:
        options["scores"] = given.scores
        notes.append(f"The game's scores are the file's: {' '.join(map(str, given.scores))}.")
    move = None if args.why is None else position.parse_move(args.why)

    solver = Solver(**resources)
    best = _solve_showing_bounds(solver, position, options)
    why = None if move is None else _follow(solver, position, move, best, options)
    if args.json:
        output.emit(best.to_dict() | ({"why": why.to_dict()} if why else {}) | {"notes": notes})
        return None
    for note in notes:
        output.say((note, "yellow"))
    _explain(position, best, why)
    return None


def _given(args: Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(args, name) for name in names if getattr(args, name) is not None}


def _solve_showing_bounds(solver: Solver, position: Position, options: dict[str, Any]) -> Solution:
    with ExitStack() as stack:
        # The bar opens at the first report, so a quick solve has none.
        bar = cache(lambda: stack.enter_context(output.progress("Solving")))

        def show(lower: int, upper: int, nodes: int) -> None:
            bounds = f"is {lower:+}" if lower == upper else f"between {lower:+} and {upper:+}"
            bar()(label=f"Value {bounds}, {count_of(nodes, 'node')}")

        return solver.solve(position, progress=show, **options)


def _follow(solver: Solver, position: Position, move: Move, best: Solution, options: dict[str, Any]) -> _Why:
    options = options | {"all_moves": False, "side": best.side}
    if "time_limit" in options:
        options["time_limit"] = max(0.0, options["time_limit"] - best.seconds)
    after = _solve_showing_bounds(solver, position.play(move), options)
    sign = 1 if position.side_of(position.turn) == best.side else -1
    return _Why(move, after, sign * (best.value - after.value))


def _explain(position: Position, best: Solution, why: _Why | None) -> None:
    output.say("Value: ", (f"{best.value:+}", "bold"), f" for side {best.side}{_outcome(best)}")
    if best.best_move is None:
        output.say("The round is over.")
    else:
        output.say("Best move: ", (str(best.best_move), "bold"))
    if best.moves:
        output.say()
        if outcomes := best.outcomes:
            rows = [[lines.OUTCOMES[outcomes[move]], f"{lead:+}", str(move)] for move, lead in best.moves.items()]
            output.table(["Outcome", "Lead", "Move"], rows, align="<><")
        else:
            output.table(["Lead", "Move"], [[f"{lead:+}", str(move)] for move, lead in best.moves.items()], align="><")

    solves = [best]
    if why is None:
        lines.show(position, best.line)
    else:
        solves.append(why.after)
        output.say()
        output.say((str(why.move), "bold"), f" {_cost(why, best)}: {why.after.value:+}{_outcome(why.after)}.")
        lines.show(position, [why.move, *why.after.line])
    nodes, seconds = sum(each.nodes for each in solves), sum(each.seconds for each in solves)
    output.say()
    output.say((f"Searched {count_of(nodes, 'node')} in {output.duration(seconds)}.", "dim"))


def _outcome(solution: Solution) -> str:
    if solution.outcome is None:
        return ""
    return f", {'which' if solution.outcome else 'and'} {lines.OUTCOMES[solution.outcome]}"


def _cost(why: _Why, best: Solution) -> str:
    if why.after.outcome != best.outcome:
        return "changes the game's outcome"
    return f"costs {count_of(why.cost, 'point')}" if why.cost else "costs nothing"
