"""Plays the rounds or games of a match. A piece of a match needs only its deals' numbers, so it can run anywhere."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from casino import _core
from casino._core import BuiltInPlayer, History, Position, Rules
from casino.game import Game, round_seed
from casino.matches.bots import Bot, Command
from casino.matches.factories import PlayerFactory, reserved
from casino.matches.faults import blame
from casino.matches.results import ArenaRecord, Scorecard
from casino.matches.table import Table
from casino.players import Player
from casino.workers.child import set_deadline

_PLAYS = 48
# Importing a player, or making one, may take this much longer than a move.
SETUP_SECONDS = 30


@dataclass(frozen=True)
class Match:
    factories: tuple[PlayerFactory, PlayerFactory]
    players: int
    rules: Rules
    seed: int
    whole_games: bool
    move_timeout: float | None
    keeps_moves: bool

    @cached_property
    def seatings(self) -> list[list[int]]:
        """For each side that the first player takes in turn: which player, 0 or 1, has each seat."""
        deal = Position.deal(players=self.players, rules=self.rules)
        sides = [deal.side_of(seat) for seat in range(self.players)]
        return [[int(side != own) for side in sides] for own in sorted(set(sides))]

    @property
    def sides(self) -> int:
        return len(self.seatings)

    @property
    def is_mirror(self) -> bool:
        """Whether both players are sure to make the same moves, so that the true margin is 0."""
        return self._is_fixed and self.factories[0].name == self.factories[1].name

    @property
    def _is_fixed(self) -> bool:
        """Whether both players are built in, and do a fixed amount of work."""
        return all(factory.is_built_in and factory.time_limit is None for factory in self.factories)

    @property
    def has_bots(self) -> bool:
        return any(factory.is_bot for factory in self.factories)

    @property
    def is_isolated(self) -> bool:
        """Whether it takes child processes to hold the players to `move_timeout`. A bot is a process already."""
        has_own_code = not all(factory.is_bot or factory.is_built_in for factory in self.factories)
        return self.move_timeout is not None and (has_own_code or not self.has_bots)

    def play(self, sides: Sequence[int], numbers: Sequence[int]) -> list[list[Scorecard]]:
        """For each of those deals, how it went with the first player on each of those sides."""
        seeds = [round_seed(self.seed, number) for number in numbers]
        # The core plays a round in one call, which can be neither timed nor cancelled move by move.
        if self._is_fixed and not self.whole_games and self.move_timeout is None:
            return self._play_in_core(sides, seeds)
        factories = [self._load(factory) for factory in self.factories]
        return [[self._play_in_python(factories, seed, side) for side in sides] for seed in seeds]

    def record(self, number: int, side: int, card: Scorecard) -> ArenaRecord:
        seats = tuple(self.factories[who].name for who in self.seatings[side])
        seed = round_seed(self.seed, number)
        return ArenaRecord(side, card.margin(side), card.wins(side) == 0, seed, self.rules, seats, (*card.moves,))

    def _play_in_core(self, sides: Sequence[int], seeds: list[int]) -> list[list[Scorecard]]:
        tables = []
        for seed in seeds:
            deal, seat_seeds = self._deal(seed), [seat_seed(seed, seat) for seat in range(self.players)]
            for seating in (self.seatings[side] for side in sides):
                players = [self.factories[who].make(own) for who, own in zip(seating, seat_seeds, strict=True)]
                tables.append((deal, cast("list[BuiltInPlayer]", players)))
        turns = [_PLAYS // self.players] * self.players
        rounds = [
            Scorecard(_standings(leads), None, seconds, turns, moves)
            for leads, seconds, moves in _core.play_rounds(tables, self.keeps_moves)
        ]
        return [rounds[start : start + len(sides)] for start in range(0, len(rounds), len(sides))]

    def _play_in_python(self, factories: list[PlayerFactory], seed: int, side: int) -> Scorecard:
        seated = [factories[who] for who in self.seatings[side]]
        with ExitStack() as stack:
            players = [self._seat(factory, seed, side, seat, stack) for seat, factory in enumerate(seated)]
            stack.enter_context(reserved(players))
            table = Table([factory.name for factory in seated], players, self.move_timeout, self._where(seed))
            rounds, winner = self._play_rounds(table, seed)
        by_round = [_standings(_core.leads(each.position)) for each in rounds]
        standings = [sum(column) for column in zip(*by_round, strict=True)]
        moves = [move for each in rounds for move in each.moves] if self.keeps_moves else []
        return Scorecard(standings, winner, table.seconds, table.turns, moves)

    def _play_rounds(self, table: Table, seed: int) -> tuple[list[History], int | None]:
        """The one round, or those of a whole game and its winner."""
        if not self.whole_games:
            return [table.play_round(self._deal(seed), None)], None
        game, rounds = Game(players=self.players, rules=self.rules, seed=seed), []
        while not game.is_over:
            rounds.append(table.play_round(game.position, game.scores))
            for move in rounds[-1].moves:
                game.play(move)
        return rounds, game.winner

    def _deal(self, seed: int) -> Position:
        return Position.deal(players=self.players, seed=seed, rules=self._first_round_rules)

    @cached_property
    def _first_round_rules(self) -> Rules:
        return _core.round_rules(self.rules, [0] * self.sides)

    def _load(self, factory: PlayerFactory) -> PlayerFactory:
        set_deadline(f"loading the player {factory.name}", self._setup_limit)
        return factory.loaded()

    def _seat(self, factory: PlayerFactory, seed: int, side: int, seat: int, stack: ExitStack) -> Player | Bot:
        who, where = f"making the player {factory.name}", self._where(seed)
        set_deadline(f"{who}\n{where}", self._setup_limit)
        if isinstance(factory.source, Command):
            # With three sides or more, the second player has one seat in several of a deal's rounds.
            return stack.enter_context(factory.source.borrow((side, seat), seat_seed(seed, seat)))
        try:
            return factory.make(seat_seed(seed, seat))
        except BaseException as error:
            blame(who, error, where)

    @property
    def _setup_limit(self) -> float:
        return (self.move_timeout or math.inf) + SETUP_SECONDS

    def _where(self, seed: int) -> str:
        return f". Arena seed {self.seed}; deal seed {seed}"


def seat_seed(seed: int, seat: int) -> int:
    """The seed for a player's own chances. It tells nothing of the deals, and a double holds it exactly.

    It is the same whoever has the seat, so that a player against itself scores exactly 0.
    """
    return round_seed(seed, -1 - seat) % 2**53


def _standings(leads: Sequence[int]) -> list[int]:
    """Each side's points as the rules value them, less the best side's. Any other side's lead is just that."""
    return [min(lead, 0) for lead in leads]
