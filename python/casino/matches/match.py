"""Plays the rounds or games of a match. A piece of a match needs only its deals' numbers, so it can run anywhere."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from time import perf_counter
from typing import cast

from casino import _core
from casino._core import BuiltInPlayer, History, Move, Position, Rules, View
from casino.game import Game, round_seed
from casino.matches.factories import PlayerFactory, reserved
from casino.matches.faults import blame, too_slow
from casino.matches.results import ArenaRecord, Played
from casino.players import Player
from casino.workers.cancellation import stop_if_cancelled
from casino.workers.child import leave_note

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

    def play(self, numbers: Sequence[int]) -> list[list[Played]]:
        """For each of those deals, how it went with the first player on each side."""
        seeds = [round_seed(self.seed, number) for number in numbers]
        # The core plays a round in one call, which can be neither timed nor cancelled move by move.
        if self._is_fixed and not self.whole_games and self.move_timeout is None:
            return self._play_in_core(seeds)
        factories = [self._load(factory) for factory in self.factories]
        return [[self._play_in_python(factories, seed, side) for side in range(self.sides)] for seed in seeds]

    def record(self, number: int, side: int, played: Played) -> ArenaRecord:
        seats = tuple(self.factories[who].name for who in self.seatings[side])
        seed = round_seed(self.seed, number)
        return ArenaRecord(side, played.margin(side), played.wins(side) == 0, seed, self.rules, seats, (*played.moves,))

    def _play_in_core(self, seeds: list[int]) -> list[list[Played]]:
        tables = []
        for seed in seeds:
            deal, seat_seeds = self._deal(seed), self._seat_seeds(seed)
            for seating in self.seatings:
                players = [self.factories[who].make(own) for who, own in zip(seating, seat_seeds, strict=True)]
                tables.append((deal, cast("list[BuiltInPlayer]", players)))
        turns = [_PLAYS // self.players] * self.players
        rounds = [
            Played(_standings(leads), None, seconds, turns, moves)
            for leads, seconds, moves in _core.play_rounds(tables, self.keeps_moves)
        ]
        return [rounds[start : start + self.sides] for start in range(0, len(rounds), self.sides)]

    def _play_in_python(self, factories: list[PlayerFactory], seed: int, side: int) -> Played:
        seated = [factories[who] for who in self.seatings[side]]
        players = [self._make(factory, own, seed) for factory, own in zip(seated, self._seat_seeds(seed), strict=True)]
        game = self._start(seed)
        seconds, turns, timeout = [0.0] * self.players, [0] * self.players, self.move_timeout
        with reserved(players):
            while not game.is_over:
                stop_if_cancelled()
                view = game.view()
                seat = view.seat
                if timeout:
                    leave_note(f"the player {seated[seat].name}\n{self._where(seed, game.position)}", timeout)
                try:
                    start = perf_counter()
                    move = players[seat].choose(view)
                    taken = perf_counter() - start
                    is_late = timeout and taken > timeout
                    if not is_late:
                        game.play(move)
                except BaseException as error:
                    blame(f"the player {seated[seat].name}", error, self._where(seed, game.position))
                if timeout and is_late:
                    raise too_slow(f"the player {seated[seat].name}", timeout, self._where(seed, game.position))
                seconds[seat] += taken
                turns[seat] += 1
        rounds = game.rounds if isinstance(game, Game) else [game]
        by_round = [_standings(_core.leads(each.position)) for each in rounds]
        moves = [move for each in rounds for move in each.moves] if self.keeps_moves else []
        winner = game.winner if isinstance(game, Game) else None
        return Played([sum(column) for column in zip(*by_round, strict=True)], winner, seconds, turns, moves)

    def _start(self, seed: int) -> Game | _SingleRound:
        if self.whole_games:
            return Game(players=self.players, rules=self.rules, seed=seed)
        return _SingleRound(self._deal(seed))

    def _deal(self, seed: int) -> Position:
        return Position.deal(players=self.players, seed=seed, rules=self._first_round_rules)

    @cached_property
    def _first_round_rules(self) -> Rules:
        return _core.round_rules(self.rules, [0] * self.sides)

    def _seat_seeds(self, seed: int) -> list[int]:
        """A seat's seed is the same whoever sits there, so that a player against itself scores exactly 0."""
        return [round_seed(seed, -1 - seat) for seat in range(self.players)]

    def _load(self, factory: PlayerFactory) -> PlayerFactory:
        leave_note(f"loading the player {factory.name}", self._setup_limit)
        return factory.loaded()

    def _make(self, factory: PlayerFactory, own_seed: int, seed: int) -> Player:
        who, where = f"making the player {factory.name}", self._where(seed)
        leave_note(f"{who}\n{where}", self._setup_limit)
        try:
            return factory.make(own_seed)
        except BaseException as error:
            blame(who, error, where)

    @property
    def _setup_limit(self) -> float:
        return (self.move_timeout or math.inf) + SETUP_SECONDS

    def _where(self, seed: int, position: Position | None = None) -> str:
        return f". Arena seed {self.seed}; deal seed {seed}" + ("" if position is None else f"; position: {position}")


class _SingleRound:
    """A round on its own. It is played as a `Game` is, but has no scores, and does no more work than it must."""

    def __init__(self, deal: Position) -> None:
        self._history = History(deal)
        self.is_over = False

    @property
    def position(self) -> Position:
        return self._history.position

    @property
    def moves(self) -> list[Move]:
        moves, history = [], self._history
        while (outcome := history.outcome) and (before := history.before):
            moves.append(outcome.move)
            history = before
        return moves[::-1]

    def view(self) -> View:
        return self._history.view(self._history.turn)

    def play(self, move: Move | str) -> None:
        self._history = self._history.after(move)
        self.is_over = self._history.is_over


def _standings(leads: Sequence[int]) -> list[int]:
    """Each side's points as the rules value them, less the best side's. Any other side's lead is just that."""
    return [min(lead, 0) for lead in leads]
