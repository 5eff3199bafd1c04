"""Plays the rounds or games of a match. A piece of a match needs nothing but its numbers, so it can run anywhere."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from time import perf_counter
from typing import NamedTuple, cast

from casino import _core
from casino._core import BuiltInPlayer, Position, Rules
from casino.game import Game, round_seed
from casino.matches.entrants import Entrant, blamed_on
from casino.players import Player
from casino.workers.parallel import stop_if_cancelled

_PLAYS = 48
# Enough quick deals to make a task worth sending. A slow player gets one at a time, so that all cores finish together.
_QUICK_DEALS_A_TASK = 200


class Bout(NamedTuple):
    """One round or game: each side's points, and how long each entrant thought, over how many moves."""

    points: list[int]
    seconds: list[float]
    moves: list[int]


@dataclass(frozen=True)
class Match:
    entrants: tuple[Entrant, Entrant]
    players: int
    rules: Rules
    seed: int
    whole_games: bool

    @cached_property
    def seatings(self) -> list[list[int]]:
        """For each side that the first entrant takes in turn: which entrant, 0 or 1, has each seat."""
        deal = Position.deal(players=self.players, rules=self.rules)
        sides = [deal.side_of(seat) for seat in range(self.players)]
        return [[int(side != own) for side in sides] for own in sorted(set(sides))]

    @property
    def sides(self) -> int:
        return len(self.seatings)

    @property
    def deals_a_task(self) -> int:
        is_quick = self._stays_in_core and all(entrant.name != "expert" for entrant in self.entrants)
        return _QUICK_DEALS_A_TASK if is_quick else 1

    @property
    def _stays_in_core(self) -> bool:
        return not self.whole_games and all(entrant.is_built_in for entrant in self.entrants)

    def play(self, numbers: range) -> list[Bout]:
        """The bouts of those deals, in order: one for each seating of each."""
        seeds = [round_seed(self.seed, number) for number in numbers]
        if not self._stays_in_core:
            return [self._play_in_python(seed, seating) for seed in seeds for seating in self.seatings]
        tables = [
            (deal, cast("list[BuiltInPlayer]", self._players(seed, seating)))
            for seed in seeds
            for deal in [Position.deal(players=self.players, seed=seed, rules=self.rules)]
            for seating in self.seatings
        ]
        ends, moves = _core.play_rounds(tables, False), [_PLAYS // self.players] * self.players
        return [
            _bout([min(lead, 0) for lead in leads], seconds, moves, seating)
            for (leads, seconds, _), seating in zip(ends, self.seatings * len(seeds), strict=True)
        ]

    def _players(self, seed: int, seating: list[int]) -> list[Player]:
        """A seat's seed is the same whoever sits there, so that a player against itself scores exactly 0."""
        players = []
        for seat, who in enumerate(seating):
            entrant, own_seed = self.entrants[who], round_seed(seed, -1 - seat)
            if entrant.is_built_in:
                players.append(entrant.make(own_seed))
            else:
                with blamed_on(f"making the player {entrant.name}", lambda: self._place(seed)):
                    players.append(entrant.make(own_seed))
        return players

    def _play_in_python(self, seed: int, seating: list[int]) -> Bout:
        game, players = Game(players=self.players, rules=self.rules, seed=seed), self._players(seed, seating)
        seconds, moves = [0.0] * self.players, [0] * self.players
        while not (game.is_over if self.whole_games else game.rounds[0].is_over):
            stop_if_cancelled()
            seat = game.position.turn
            who = f"the player {self.entrants[seating[seat]].name}"
            with blamed_on(who, lambda: f"{self._place(seed)}; position: {game.position}"):
                view, start = game.position.view(seat), perf_counter()
                move = players[seat].choose(view)
                seconds[seat] += perf_counter() - start
                game.play(move)
            moves[seat] += 1
        return _bout(list(game.scores), seconds, moves, seating)

    def _place(self, seed: int) -> str:
        return f". Arena seed {self.seed}; deal seed {seed}"


def _bout(points: list[int], seconds: list[float], moves: list[int], seating: list[int]) -> Bout:
    """Adds the seats' figures up by entrant."""
    bout = Bout(points, [0.0, 0.0], [0, 0])
    for seat, who in enumerate(seating):
        bout.seconds[who] += seconds[seat]
        bout.moves[who] += moves[seat]
    return bout
