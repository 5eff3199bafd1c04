"""Matches between two players, over mirrored deals."""

from __future__ import annotations

import math
import operator
import secrets
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing
from functools import partial
from numbers import Real
from typing import SupportsIndex

from casino._core import Position, Rules, cores
from casino.matches.factories import PlayerFactory, PlayerSource
from casino.matches.match import Match
from casino.matches.results import ArenaRecord, ArenaResult, Scorecard, Totals
from casino.workers.cluster import AnyExecutor
from casino.workers.parallel import ordered_map

DEFAULT_ROUNDS = 1000
MAX_ROUNDS = 10**12
# Fewer deals could agree by luck, and end a match with an interval that is too narrow.
DEALS_BEFORE_STOPPING = 50


def arena(
    first: PlayerSource,
    second: PlayerSource,
    *,
    rounds: SupportsIndex | None = None,
    games: SupportsIndex | None = None,
    precision: float | None = None,
    seed: SupportsIndex | None = 0,
    players: SupportsIndex | None = None,
    rules: Rules | str | Iterable[str] = "standard",
    time_limit: float | None = None,
    move_timeout: float | None = None,
    record: bool | Callable[[ArenaRecord], object] = False,
    executor: AnyExecutor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> ArenaResult:
    """Plays `rounds` single rounds (1,000 by default) or `games` whole games.

    Each deal is played once with `first` on each side and `second` on the others, so the number is rounded up to a
    multiple of the sides. A player is a built-in one or its name, a factory, `"module:factory"`, an object with
    `choose`, or a bot such as `"cmd:./bot --fast"`. `time_limit` is for the built-in players. `progress(done, total)`
    is called as results come in.

    With `precision`, the match ends once its interval reaches no further than that on each side of the margin, and
    `rounds` or `games`, if given, is the most that it plays. `record=True` keeps every round or game in the result's
    `records`; a function is handed each as it comes instead.

    The work runs on all cores, or on `executor`: any `Executor` or a Dask `Client`. The results do not depend on how it
    is split, unless a player has a time limit or remembers earlier rounds. With `move_timeout`, even `math.inf`, copies
    of your Python players play in child processes. Raises `PlayerError` if a player raises, crashes, makes an illegal
    move or takes longer than that for one. Without `move_timeout`, only a bot has a limit, of 60 seconds.

    Examples:
        >>> result = casino.arena("counter", "greedy", rounds=200)
        >>> result.played, result.interval[0] > 0
        (200, True)
    """
    if rounds is not None and games is not None:
        raise ValueError("give rounds or games, not both")
    precision, move_timeout = _positive(precision, "precision"), _positive(move_timeout, "move_timeout")
    unit, given = ("round", rounds) if games is None else ("game", games)
    most = (MAX_ROUNDS if precision else DEFAULT_ROUNDS) if given is None else _whole(given, f"{unit}s")
    if not 1 <= most <= MAX_ROUNDS:
        raise ValueError(f"{unit}s must be from 1 to {MAX_ROUNDS:,}, not {most}")
    if players is None:
        players = 4 if "partners" in Rules(rules).words else 2
    example = Position.deal(players=players, seed=seed, rules=rules)  # This checks all three.
    seed = secrets.randbits(48) if seed is None else operator.index(seed)
    factories = PlayerFactory.of(first, time_limit), PlayerFactory.of(second, time_limit)
    match = Match(factories, example.players, example.rules, seed, games is not None, move_timeout, bool(record))

    records: list[ArenaRecord] = []
    keep = record if callable(record) else records.append
    totals, deals = Totals(match.seatings, is_mirror=match.is_mirror), -(-most // match.sides)
    with closing(_play(match, range(deals), executor)) as results:
        for number, deal in enumerate(results):
            totals.add(deal)
            for side, card in enumerate(deal if record else ()):
                keep(match.record(number, side, card))
            expected = deals if precision is None else _deals_needed(totals, precision, deals)
            if progress:
                progress(totals.deals * match.sides, expected * match.sides)
            if totals.deals == expected:
                break
    return totals.result((factories[0].name, factories[1].name), unit, records)


def _play(match: Match, numbers: range, executor: AnyExecutor | None) -> Generator[list[Scorecard], None, None]:
    """Each deal's results, in order. One object plays its rounds in order too, unless an executor shares them out."""
    factories = [factory if match.is_isolated else factory.loaded() for factory in match.factories]
    is_one_object = any(factory.is_one_object for factory in factories)
    # A worker that keeps to one side needs only one process for each seat of a bot.
    sides = range(match.sides)
    shares = [[side] for side in sides] if match.has_bots and not is_one_object else [[*sides]]
    workers = 1 if is_one_object else max(1, cores() // len(shares))
    with ExitStack() as stack:
        for factory in match.factories:
            stack.callback(factory.close)
        plays: list[Callable[[list[int]], list[list[Scorecard]]]] = [partial(match.play, share) for share in shares]
        if match.is_isolated:
            from casino.matches.isolation import Isolated

            plays = [stack.enter_context(closing(Isolated(play))) for play in plays]
        maps = [ordered_map(play, numbers, executor=executor, workers=workers) for play in plays]
        for parts in zip(*(stack.enter_context(closing(each)) for each in maps), strict=True):
            yield [card for part in parts for card in part]


def _deals_needed(totals: Totals, precision: float, most: int) -> int:
    """How many deals the match has played if they are enough, and otherwise a guess at how many will be."""
    if totals.deals < DEALS_BEFORE_STOPPING:
        return min(most, DEFAULT_ROUNDS)
    ratio = totals.error / precision
    return totals.deals if ratio <= 1 else math.ceil(min(most, max(totals.deals + 1, totals.deals * ratio * ratio)))


def _whole(number: SupportsIndex, name: str) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(number).__name__}") from None


def _positive(number: float | None, name: str) -> float | None:
    if number is None:
        return None
    if not isinstance(number, Real):
        raise TypeError(f"{name} must be a number, not {type(number).__name__}")
    if not number > 0:
        raise ValueError(f"{name} must be above 0, not {number}")
    return float(number)
