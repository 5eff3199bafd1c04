"""What a match found: each round's result, their totals and their statistics."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import NormalDist
from typing import Any, NamedTuple

from casino._core import Move, Rules
from casino.game import Game

_Z = NormalDist().inv_cdf(0.975)


class Scorecard(NamedTuple):
    """How one round or game went."""

    standings: list[int]
    """By side, its points up to a constant, and with their sign turned if fewest is best."""
    winner: int | None
    """The side that won a whole game, which need not stand highest."""
    seconds: Sequence[float]
    """By seat, the time spent thinking."""
    turns: Sequence[int]
    """By seat, the moves made."""
    moves: Sequence[Move]
    """Empty unless they were asked for."""

    def excess(self, side: int) -> int:
        """The margin times the number of other sides. Whole numbers add up exactly, in any order."""
        return len(self.standings) * self.standings[side] - sum(self.standings)

    def margin(self, side: int) -> float:
        return self.excess(side) / (len(self.standings) - 1)

    def wins(self, side: int) -> float:
        """The side's share of the win."""
        if self.winner is not None:
            return float(side == self.winner)
        own = self.standings[side]
        return 1 / self.standings.count(own) if own == max(self.standings) else 0.0


@dataclass(frozen=True)
class ArenaRecord:
    """One round or game of a match."""

    side: int
    """The first player's."""
    margin: float
    is_loss: bool
    """Whether another side won, with no share for the first player."""
    seed: int
    """The seed of its `game`."""
    rules: Rules = field(repr=False)
    seats: tuple[str, ...] = field(repr=False)
    moves: tuple[Move, ...] = field(repr=False)

    @cached_property
    def game(self) -> Game:
        """A game to save, review or play on. After a single round, it stands at the next deal."""
        game = Game(players=len(self.seats), rules=self.rules, seed=self.seed, seats=self.seats)
        for move in self.moves:
            game.play(move)
        return game

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, with the rules and moves as text."""
        plain = {name: getattr(self, name) for name in ("side", "margin", "is_loss", "seed")}
        return plain | {"rules": str(self.rules), "seats": list(self.seats), "moves": list(map(str, self.moves))}


@dataclass(frozen=True)
class ArenaResult:
    """How the first player did against the second."""

    names: tuple[str, str]
    unit: str
    """What was played: `"round"` or `"game"`."""
    played: int
    margin: float
    """The first player's points less the mean of the other sides', a round or game. Under `misere`, the reverse."""
    interval: tuple[float, float]
    """The margin's 95% confidence interval. It is unbounded after a single deal."""
    win_rate: float
    """The first player's share of the wins. A tie at the top is shared."""
    seconds_per_move: tuple[float, float]
    margin_by_side: tuple[float, ...] = ()
    """The margin when the first player had each side. Side 0 leads the first round."""
    records: tuple[ArenaRecord, ...] = field(default=(), repr=False)
    """With `record=True`, each round or game: deal by deal, and then side by side."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, which has `null` for an end of an unbounded interval, and `records` if there are any."""
        data = {name: value for name, value in vars(self).items() if name != "records"}
        data["interval"] = [end if math.isfinite(end) else None for end in self.interval]
        if self.records:
            data["records"] = [record.to_dict() for record in self.records]
        return data


class Totals:
    """Sums over the deals. The rounds of one deal share its luck, so together they are one sample."""

    def __init__(self, seatings: list[list[int]], *, is_mirror: bool) -> None:
        self.deals = 0
        self._seatings, self._is_mirror = seatings, is_mirror
        self._scale = len(seatings) * (len(seatings) - 1)
        self._excess_by_side = [0] * len(seatings)
        self._squares = self._widest = 0
        self._wins = 0.0
        self._seconds, self._turns = [0.0, 0.0], [0, 0]

    def add(self, deal: list[Scorecard]) -> None:
        sample = 0
        for side, card in enumerate(deal):
            excess = card.excess(side)
            sample += excess
            self._excess_by_side[side] += excess
            self._widest = max(self._widest, abs(excess))
            self._wins += card.wins(side)
            for seat, who in enumerate(self._seatings[side]):
                self._seconds[who] += card.seconds[seat]
                self._turns[who] += card.turns[seat]
        self.deals += 1
        self._squares += sample * sample

    @property
    def margin(self) -> float:
        return sum(self._excess_by_side) / self.deals / self._scale

    @property
    def error(self) -> float:
        """How far the 95% interval reaches on each side of the margin."""
        deals = self.deals
        if deals < 2:
            return math.inf
        variance = (deals * self._squares - sum(self._excess_by_side) ** 2) / (deals * (deals - 1))
        if variance or self._is_mirror:
            return students_t(deals - 1) * math.sqrt(variance / deals) / self._scale
        # Deals that all agree show no spread, but do not rule it out. By the exact form of the rule of three, this
        # share of deals could still differ, and one that does is taken to swing as far as any round or game has.
        unseen = 1 - math.pow(0.05, 1 / deals)
        return unseen * (abs(self.margin) + max(1, self._widest / (len(self._seatings) - 1)))

    def result(self, names: tuple[str, str], unit: str, records: Sequence[ArenaRecord]) -> ArenaResult:
        sides = len(self._seatings)
        return ArenaResult(
            names=names,
            unit=unit,
            played=self.deals * sides,
            margin=self.margin,
            interval=(self.margin - self.error, self.margin + self.error),
            win_rate=self._wins / (self.deals * sides),
            seconds_per_move=(self._seconds[0] / self._turns[0], self._seconds[1] / self._turns[1]),
            margin_by_side=tuple(excess / self.deals / (sides - 1) for excess in self._excess_by_side),
            records=tuple(records),
        )


def students_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, within 0.01. Past the first few, it is Fisher's expansion."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    z = _Z
    terms = z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return sum(term / freedom**power for power, term in enumerate(terms))
