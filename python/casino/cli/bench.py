"""Time the Rust core beside the pure-Python engine, casino.reference.

Both get the same positions and one thread, every solve starts from an empty
table, and the answers are checked to be equal. A time is the best of several
runs. Node counts tell a faster language from a smaller search.

examples:
  casino bench
  casino bench --positions positions.txt --json
"""

from argparse import Namespace
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

from casino import CasinoError, Position, reference
from casino.cli import arguments, output, positions, workloads
from casino.cli.failures import UsageError
from casino.files import textfile

MAX_POSITIONS = 100_000

_FEWEST_RUNS = 2
_SECONDS_A_TIMING = 0.2


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument("--positions", metavar="FILE", help="one position a line, in place of the built-in ones")
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    given = None if args.positions is None else _read(args.positions)
    results = []
    with output.progress("Timing") as update:
        for work in workloads.built_in() if given is None else workloads.made_from(given):
            if given and len(work.positions) < len(given):
                left_out = f"{len(given) - len(work.positions):,} of {output.count_of(len(given), 'position')}"
                output.note(f"{work.name}: {left_out} left out, as too much work for pure Python.")
            if work.positions:
                update(label=f"Timing: {work.name}")
                results.append(_compare(work))
    if args.json:
        for result in results:
            output.emit(result)
    elif results:
        header = ["Work", "Positions", "Rust", "Python", "Ratio", "Rust nodes", "Python nodes"]
        output.table(header, [_row(result) for result in results], align="<>>>>>>")


def _read(source: str) -> list[Position]:
    found: list[Position] = []
    name = textfile.name_of(source)
    for number, line in enumerate(textfile.read_lines(source), 1):
        if positions.is_blank(line):
            continue
        if len(found) == MAX_POSITIONS:
            raise UsageError(f"{name} has too many positions: the limit is {MAX_POSITIONS:,}")
        try:
            found.append(Position(line))
        except CasinoError as error:
            raise type(error)(f"{name}: line {number}: {error}") from None
    if not found:
        raise UsageError(f"{name} has no positions")
    return found


def _compare(work: workloads.Workload) -> dict[str, Any]:
    twins = [reference.Position(str(position)) for position in work.positions]
    rust, python = list(map(work.rust, work.positions)), list(map(work.python, twins))
    for position, ours, theirs in zip(work.positions, rust, python, strict=True):
        if work.answer(ours) != work.answer(theirs):
            raise AssertionError(f"the engines disagree in '{work.name}' on {position}")
    rust_seconds, python_seconds = _time(work.rust, work.positions), _time(work.python, twins)
    result = {
        "name": work.name,
        "positions": len(work.positions),
        "rust_seconds": rust_seconds,
        "python_seconds": python_seconds,
        "ratio": python_seconds / rust_seconds,
    }
    if work.nodes:
        result |= {"rust_nodes": sum(map(work.nodes, rust)), "python_nodes": sum(map(work.nodes, python))}
    return result


def _time(call: Callable[[Any], Any], inputs: Sequence[Any]) -> float:
    """The best time for a pass over the inputs. Each result is dropped at once, so freeing it is timed too."""
    times: list[float] = []
    deadline = perf_counter() + _SECONDS_A_TIMING
    while len(times) < _FEWEST_RUNS or perf_counter() < deadline:
        start = perf_counter()
        for each in inputs:
            call(each)
        times.append(perf_counter() - start)
    return min(times)


def _row(result: dict[str, Any]) -> list[str]:
    return [
        result["name"],
        f"{result['positions']:,}",
        output.duration(result["rust_seconds"]),
        output.duration(result["python_seconds"]),
        f"{result['ratio']:,.0f}x",
        *(f"{result[key]:,}" if key in result else "" for key in ("rust_nodes", "python_nodes")),
    ]
