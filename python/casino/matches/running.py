"""Matches between two players, over mirrored deals."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from statistics import NormalDist
from typing import Any

from casino._core import Position, Rules
from casino.matches.bouts import Bout, Match
from casino.matches.entrants import Contender, Entrant
from casino.workers.parallel import ordered_map

DEFAULT_ROUNDS = 1000
MAX_ROUNDS = 10**12


@dataclass(frozen=True)
class ArenaResult:
    """How the first player did against the second."""

    names: tuple[str, str]
    unit: str
    """What was played: `"round"` or `"game"`."""
    played: int
    margin: float
    """The first player's points less the mean of the other sides', for each round or game."""
    interval: tuple[float, float]
    """The margin's 95% confidence interval. It is unbounded after a single deal."""
    win_rate: float
    """The first player's share of the wins. A tie at the top is shared."""
    seconds_per_move: tuple[float, float]

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, which has `null` for an end of an unbounded interval."""
        interval = [end if math.isfinite(end) else None for end in self.interval]
        return {**vars(self), "interval": interval}


def arena(
    first: Contender,
    second: Contender,
    *,
    rounds: int | None = None,
    games: int | None = None,
    seed: int = 0,
    players: int | None = None,
    rules: Rules | str | Iterable[str] = "standard",
    time_limit: float | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> ArenaResult:
    """Plays `rounds` single rounds (1,000 by default) or `games` whole games.

    Each deal is played once with `first` on each side and `second` on the others, so the number is rounded up to a
    multiple of the sides. A player is a built-in one or its name, a factory, `"module:factory"`, or an object with
    `choose`. `time_limit` is for the built-in players. `progress(done, total)` is called as results come in.

    The work runs on all cores, or on `executor`. The results do not depend on how it is split, unless a player has a
    time limit or remembers earlier rounds. Raises `PlayerError` if a player raises or makes an illegal move.
    """
    if rounds is not None and games is not None:
        raise ValueError("give rounds or games, not both")
    unit, wanted = ("round", DEFAULT_ROUNDS if rounds is None else rounds) if games is None else ("game", games)
    if not 1 <= wanted <= MAX_ROUNDS:
        raise ValueError(f"{unit}s must be from 1 to {MAX_ROUNDS:,}, not {wanted}")
    if players is None:
        players = 4 if "partners" in Rules(rules).words else 2
    example = Position.deal(players=players, seed=seed, rules=rules)  # This checks all three.
    entrants = Entrant.of(first, time_limit), Entrant.of(second, time_limit)
    match = Match(entrants, example.players, example.rules, seed, whole_games=games is not None)

    deals, size = range(-(-wanted // match.sides)), match.deals_a_task
    tasks = (deals[start : start + size] for start in deals[::size])
    workers = 1 if any(entrant.is_one_object for entrant in entrants) else None
    totals = _Totals(match.sides)
    with closing(ordered_map(partial(Match.play, match), tasks, executor=executor, workers=workers)) as results:
        for bouts in results:
            for start in range(0, len(bouts), match.sides):
                totals.add(bouts[start : start + match.sides])
            if progress:
                progress(totals.deals * match.sides, len(deals) * match.sides)
    return totals.result((entrants[0].name, entrants[1].name), unit)


class _Totals:
    """Sums over the deals. The bouts of one deal share its luck, so together they are one sample."""

    def __init__(self, sides: int) -> None:
        self.sides = sides
        self.deals = self.leads = self.squares = 0
        self.wins = 0.0
        self.seconds, self.moves = [0.0, 0.0], [0, 0]

    def add(self, bouts: list[Bout]) -> None:
        lead = 0
        for side, (points, seconds, moves) in enumerate(bouts):
            lead += self.sides * points[side] - sum(points)
            self.wins += 1 / points.count(points[side]) if points[side] == max(points) else 0
            for who in 0, 1:
                self.seconds[who] += seconds[who]
                self.moves[who] += moves[who]
        self.deals += 1
        self.leads += lead
        self.squares += lead * lead

    def result(self, names: tuple[str, str], unit: str) -> ArenaResult:
        deals, scale = self.deals, self.sides * (self.sides - 1)
        margin, error = self.leads / deals / scale, math.inf
        if deals > 1:
            variance = (deals * self.squares - self.leads**2) / (deals * (deals - 1))
            error = _students_t(deals - 1) * math.sqrt(variance / deals) / scale
        played, interval = deals * self.sides, (margin - error, margin + error)
        speeds = self.seconds[0] / self.moves[0], self.seconds[1] / self.moves[1]
        return ArenaResult(names, unit, played, margin, interval, self.wins / played, speeds)


def _students_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, within 0.01. Past the first few, it is Fisher's expansion."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    z = NormalDist().inv_cdf(0.975)
    terms = z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return sum(term / freedom**power for power, term in enumerate(terms))
