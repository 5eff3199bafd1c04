"""`casino solve --batch`: a file of positions, answered in order."""

import os
import sys
from collections.abc import Generator
from concurrent.futures import Executor
from contextlib import closing
from itertools import groupby, tee
from typing import Any

from casino._core import Position, Solution
from casino.app import batchfile, inputs
from casino.cli import failures, lines, output
from casino.files import textfile
from casino.text import count_of
from casino.workers import cluster
from casino.workers.solving import solve_many


def solve_batch(source: str, options: dict[str, Any], *, scheduler: str | None, as_json: bool) -> int:
    """Answers every line, and returns the exit status: that of a bad line, or else that of a limit reached."""
    statuses = set()
    with (
        cluster.connect(scheduler) as executor,
        output.progress("Solving", total=_length(source)) as update,
        closing(_results(source, executor, options)) as results,
    ):
        for done, (number, text, result) in enumerate(results, 1):
            if isinstance(result, Exception):
                statuses.add(failures.status_of(result))
                _show_error(number, result, as_json)
            else:
                statuses.add(failures.DONE)
                _show_solution(number, Position(text), result, as_json)
            sys.stdout.flush()
            update(number, label=f"{count_of(done, 'position')} done")
    if not statuses:
        output.note(f"{textfile.name_of(source)} has no positions.")
    return min(statuses - {failures.DONE}, default=failures.DONE)


def _length(source: str) -> int | None:
    """How many lines there are, if a bar will show it and they can be read twice."""
    if source == textfile.STDIN or not os.path.isfile(source) or not output.is_terminal(sys.stderr):
        return None
    return sum(1 for _ in textfile.read_lines(source))


def _results(
    source: str, executor: Executor | None, options: dict[str, Any]
) -> Generator[tuple[int, str, Solution | Exception], None, None]:
    """Each position's line number, text and result."""
    # One call solves the entries that share their scores, up to the next pause in the input.
    entries = batchfile.read_entries(source, output.note)
    for (is_pause, scores), run in groupby(entries, key=lambda entry: (entry is None, entry and entry.scores)):
        if is_pause:
            continue
        ahead, behind = tee(filter(None, run))
        own: dict[str, Any] = {"scores": scores, "executor": executor}
        results = solve_many((entry.text for entry in ahead), return_exceptions=True, **own | options)
        with closing(results):
            for result, entry in zip(results, behind, strict=True):
                yield entry.line, entry.text, result


def _show_error(number: int, error: Exception, as_json: bool) -> None:
    if as_json:
        output.emit({"line_number": number} | failures.to_dict(error))
    else:
        output.note(("error: ", "bold red"), f"line {number}: {failures.message_of(error)}")


def _show_solution(number: int, position: Position, solution: Solution, as_json: bool) -> None:
    notes = inputs.assumptions(position)
    if as_json:
        output.emit({"line_number": number} | solution.to_dict() | {"notes": notes})
        return
    best = "the round is over" if solution.best_move is None else f"best move {solution.best_move}"
    value = (f"{solution.value:+}", "bold")
    said = "".join(f" {note}" for note in notes)
    outcome = "" if solution.outcome is None else f" {lines.OUTCOMES[solution.outcome]},"
    output.say(f"line {number}: ", value, f" for side {solution.side},{outcome} {best}.", (said, "dim"))
    for move, lead in (solution.moves or {}).items():
        outcome = f" ({lines.OUTCOMES[solution.outcomes[move]]})" if solution.outcomes else ""
        output.say(f"{lead:+6}  {move}{outcome}")
