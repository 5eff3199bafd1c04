"""Solves many positions at once."""

from __future__ import annotations

import operator
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal, overload

from casino._core import Position, Solution, cores, solve, solve_chunk
from casino.errors import SolveTimeout
from casino.workers.cancellation import stop_if_cancelled
from casino.workers.cluster import AnyExecutor
from casino.workers.parallel import CHUNK_SECONDS, ordered_map

# A finished round with every side that there can be. Solving it checks the options and nothing else.
_FINISHED = Position("hands: - / - / - / -")
# A chunk that runs this long has met a hard position, and hands back what it has.
_CHUNK_LIMIT = 3 * CHUNK_SECONDS


@overload
def solve_many(
    positions: Iterable[Position | str],
    *,
    executor: AnyExecutor | None = None,
    return_exceptions: Literal[False] = False,
    all_moves: bool = False,
    side: int | None = None,
    scores: Iterable[int] | str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_mb: int | None = None,
) -> Generator[Solution, None, None]: ...
@overload
def solve_many(
    positions: Iterable[Position | str],
    *,
    executor: AnyExecutor | None = None,
    return_exceptions: bool,
    all_moves: bool = False,
    side: int | None = None,
    scores: Iterable[int] | str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_mb: int | None = None,
) -> Generator[Solution | Exception, None, None]: ...
def solve_many(
    positions: Iterable[Position | str],
    *,
    executor: AnyExecutor | None = None,
    return_exceptions: bool = False,
    all_moves: bool = False,
    side: int | None = None,
    scores: Iterable[int] | str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_mb: int | None = None,
) -> Generator[Solution | Exception, None, None]:
    """Yields each position's `Solution`, in order. It reads a bounded way ahead, so `positions` may be endless.

    The solves run on all cores, or on `executor`: any `Executor` or a Dask `Client`, which is left open. A position's
    error is raised at its place, or yielded there if `return_exceptions` is true. Closing the generator cancels the
    solves that are under way.

    The other keywords are those of `solve`, and apply to each position, with two differences. A solve has one thread
    unless `threads` says otherwise. Without an executor, the solves that run at once share `memory_mb`, if it is given.
    """
    if isinstance(positions, str | bytes):
        raise TypeError("positions must be an iterable of positions, not one text")
    threads = 1 if threads is None else threads
    options: dict[str, Any] = {"all_moves": all_moves, "side": side, "threads": threads, "time_limit": time_limit}
    if memory_mb is not None:
        options["memory_mb"] = memory_mb
    with suppress(SolveTimeout):
        solve(_FINISHED, **options)
    if scores is not None:  # Whether they fit is for each position to say.
        options["scores"] = scores if isinstance(scores, str) else tuple(scores)

    workers = max(1, cores() // operator.index(threads))
    if executor is None and memory_mb is not None:
        workers = min(workers, operator.index(memory_mb))
        options["memory_mb"] = operator.index(memory_mb) // workers
    task = partial(_solve, options, return_exceptions)
    return ordered_map(task, positions, executor=executor, workers=workers)


def _solve(
    options: dict[str, Any], return_exceptions: bool, chunk: list[Position | str]
) -> Sequence[Solution | Exception | None]:
    if len(chunk) > 1:
        return solve_chunk(chunk, _CHUNK_LIMIT, **options)
    try:
        return [solve(chunk[0], progress=stop_if_cancelled, **options)]
    except Exception as error:
        if return_exceptions:
            return [error]
        raise
