"""Time the Rust core beside the pure-Python engine, casino.reference.

Both get the same positions and one thread, every solve starts from an empty
table, and the answers are checked to be equal. The engines take turns of equal
length, and a time is the processor time of one pass in the best turn, so a
busy machine favours neither. Node counts tell a faster language from a smaller
search.

"list moves" drops each list at once, "kept" keeps them all, and "batch" does
the same work in one call on a casino.Batch.

examples:
  casino bench
  casino bench --positions positions.txt --json
"""

from argparse import Namespace
from collections.abc import Callable
from time import process_time
from typing import Any

from casino._core import Position
from casino.app import batchfile
from casino.cli import arguments, output, workloads
from casino.errors import CasinoError, UsageError
from casino.files import textfile
from casino.text import count_of

MAX_POSITIONS = 100_000

_TURNS = 3
_SECONDS_A_TURN = 0.05


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument("--positions", metavar="FILE", help="one position a line, in place of the built-in ones")
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    given = None if args.positions is None else _read(args.positions)
    results = []
    with output.progress("Timing") as update:
        for work in workloads.built_in() if given is None else workloads.made_from(given):
            if given and len(work.positions) < len(given):
                left_out = f"{len(given) - len(work.positions):,} of {count_of(len(given), 'position')}"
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
    for number, line, _ in filter(None, batchfile.read_entries(source, output.note)):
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
    rust, python = list(work.rust.results()), list(work.python.results())
    for position, ours, theirs in zip(work.positions, rust, python, strict=True):
        if work.answer(ours) != work.answer(theirs):
            raise AssertionError(f"the engines disagree in '{work.name}' on {position}")
    nodes = {}
    if work.nodes:
        nodes = {"rust_nodes": sum(map(work.nodes, rust)), "python_nodes": sum(map(work.nodes, python))}
    del rust, python  # Or the garbage collector would go through them while the clock runs.
    rust_seconds, python_seconds = _time(work.rust.run, work.python.run)
    return {
        "name": work.name,
        "positions": len(work.positions),
        "rust_seconds": rust_seconds,
        "python_seconds": python_seconds,
        "ratio": python_seconds / rust_seconds,
        **nodes,
    }


def _time(rust: Callable[[], object], python: Callable[[], object]) -> tuple[float, float]:
    """The seconds of a pass for each engine. Rust repeats its pass for as long as Python's turn took.

    The best of many short passes would escape the disturbances that every long one suffers, and inflate the ratio.
    """
    rust_times, python_times = [], []
    for _ in range(_TURNS):
        seconds, passes = _turn(python, _SECONDS_A_TURN)
        python_times.append(seconds / passes)
        seconds, passes = _turn(rust, seconds)
        rust_times.append(seconds / passes)
    return min(rust_times), min(python_times)


def _turn(run: Callable[[], object], at_least: float) -> tuple[float, int]:
    """The processor time and the number of passes. Reading that clock is slow, so ever more passes share a reading."""
    start, seconds, passes = process_time(), 0.0, 0
    while seconds <= at_least:
        more = min(passes, int(passes * (at_least - seconds) / seconds)) + 1 if seconds else 1
        for _ in range(more):
            run()
        seconds, passes = process_time() - start, passes + more
    return seconds, passes


def _row(result: dict[str, Any]) -> list[str]:
    return [
        result["name"],
        f"{result['positions']:,}",
        output.duration(result["rust_seconds"]),
        output.duration(result["python_seconds"]),
        f"{result['ratio']:,.0f}x",
        *(f"{result[key]:,}" if key in result else "" for key in ("rust_nodes", "python_nodes")),
    ]
