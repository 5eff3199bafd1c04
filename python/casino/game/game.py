"""A whole game: rounds to the target score, with undo. It keeps every deal and move."""

from __future__ import annotations

import copy
import hashlib
import operator
import os
from collections.abc import Iterable
from pathlib import Path

from msgspec import UNSET

from casino import _core
from casino._core import Move, Position, Record, Rules, View
from casino.errors import IllegalMoveError, SavedGameError
from casino.files.atomic import write_atomically
from casino.files.structs import shown
from casino.game import savefile
from casino.game.round import Round, round_before

HUMAN = "human"
"""What `Game.seats` calls a person."""


class Game:
    """A game to the rules' target score. Seat 0 leads the first round, and then the deal passes to the left.

    By default it has two `players` and the standard `rules`. `seed` fixes every round's deal, on every platform and in
    every release; `None` picks one. With `start` it plays on from that position, with its players and rules, and the
    seed deals the later rounds. `scores` are each side's points before the first round.
    `seats` says who sits in each seat, such as `("human", "expert")`. `names` are what people are called, with `None`
    for a seat that has no name. Both are only kept, and saved with the game.

    Examples:
        >>> game = casino.Game(seed=5)
        >>> game.play("8S takes AC 7H")
        >>> game.position.turn, game.scores, game.is_over
        (1, (0, 0), False)
    """

    def __init__(
        self,
        *,
        players: int | None = None,
        rules: Rules | str | Iterable[str] | None = None,
        seed: int | None = None,
        seats: Iterable[str] | None = None,
        names: Iterable[str | None] | None = None,
        start: Position | str | None = None,
        scores: Iterable[int] | str | None = None,
    ) -> None:
        start = None if start is None else Position(start)
        if players is None:
            players = 2 if start is None else start.players
        if rules is None:
            rules = "standard" if start is None else start.rules
        seed = _core.fresh_seed() if seed is None else seed
        deal = Position.deal(players=players, seed=seed, rules=rules)
        self._seed, self._rules = operator.index(seed), deal.rules
        points = (0,) * len(deal.score()) if scores is None else _core.check_scores(scores, deal.players, deal.rules)
        deal = deal._at_scores(points)
        if start is not None and start.players != deal.players:
            raise ValueError(f"the start position has {start.players} players, not {deal.players}")
        if start is not None and start.rules not in (self._rules, deal.rules):
            raise ValueError(f"the start position's rules are '{start.rules}', not '{self._rules}'")
        first = deal if start is None else start._at_scores(points)
        self._start = None if first == deal else first
        self._rounds = self._with_next_deal((Round.start(first, points),))
        self.seats = seats
        self.names = (None,) * players if names is None else names
        self.guests: tuple[int, ...] = ()
        """The people's seats that are played from other devices, by invitation."""
        self.is_replay = False
        """Whether it was copied from a game whose cards can be looked up, so that it cannot have guests."""

    def __repr__(self) -> str:
        return f"<casino.Game seed={self.seed} round={len(self._rounds)} scores={self.scores}>"

    @property
    def seed(self) -> int:
        """The seed that all the deals come from."""
        return self._seed

    @property
    def players(self) -> int:
        """The number of seats."""
        return self.position.players

    @property
    def rules(self) -> Rules:
        """The house rules, as they were given. Under `sweeps-until`, a round's may differ."""
        return self._rules

    @property
    def start(self) -> Position | None:
        """The position that the game began from, or `None` if that is the seed's own deal."""
        return self._start

    @property
    def seats(self) -> tuple[str, ...] | None:
        """Who sits in each seat, or `None` if that was never said."""
        return self._seats

    @seats.setter
    def seats(self, seats: Iterable[str] | None) -> None:
        names = None if seats is None else tuple(seats)
        if names is not None:
            if isinstance(seats, str) or not all(isinstance(name, str) for name in names):
                raise TypeError("seats must be a list of names, such as ['human', 'expert']")
            if len(names) != self.players:
                raise ValueError(f"seats must have a name for each of the {self.players} players, not {len(names)}")
        self._seats = names

    @property
    def people(self) -> tuple[int, ...]:
        """The seats in which `seats` has a person."""
        return tuple(seat for seat, kind in enumerate(self._seats or ()) if kind == HUMAN)

    @property
    def names(self) -> tuple[str | None, ...]:
        """What the person in each seat is called, or `None`. A name has to be one that a record can hold."""
        return self._names

    @names.setter
    def names(self, names: Iterable[str | None]) -> None:
        given = tuple(names)
        if isinstance(names, str) or len(given) != self.players:
            raise ValueError(f"names must have a name, or None, for each of the {self.players} players")
        checked = _core.check_names(given)
        self._names = tuple(None if name is None else tidy for name, tidy in zip(given, checked, strict=True))

    @property
    def position(self) -> Position:
        """The round being played or, once the game is over, the end of its last round."""
        return self._rounds[-1].position

    @property
    def rounds(self) -> tuple[Round, ...]:
        """Every round that has been dealt. The last is the one being played, unless the game is over."""
        return self._rounds

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's points from the finished rounds, with any that it began with."""
        last = self._rounds[-1]
        return last.scores_after if last.is_over else last.scores

    @property
    def winner(self) -> int | None:
        """The side that has won, or `None` while the game goes on."""
        return _core.end_round(self.position, self._rounds[-1].scores)[1] if self.is_over else None

    @property
    def is_over(self) -> bool:
        """Whether a side has won."""
        return self.position.is_over  # Any other finished round is followed by a deal.

    def view(self, seat: int | None = None) -> View:
        """What a seat knows, by default the one to move, with this round's `history` and the `scores` before it."""
        current = self._rounds[-1]
        return current.view(current.position.turn if seat is None else seat)

    def record(self, *, seat: int | None = None) -> Record:
        """What an onlooker has seen of the game or, with a `seat`, what that seat has. It holds no seed."""
        histories, scores = [each.history for each in self._rounds], self._rounds[0].scores
        return Record(_core.transcript(histories, seat=seat, scores=scores, rules=self._rules, names=self._names))

    def play(self, move: Move | str) -> None:
        """Plays a move. After a round's last play it scores the round and, unless the game is won, deals the next.

        Raises as `Position.play` does, and then changes nothing.
        """
        if self.is_over:
            raise IllegalMoveError("the game is over")
        self._rounds = self._with_next_deal((*self._rounds[:-1], self._rounds[-1].after(move)))

    def undo(self) -> Move:
        """Takes back the last move, even that of an earlier round, and returns it. Later deals do not change.

        Raises `IllegalMoveError` if no move has been played.
        """
        rounds = self._rounds if self._rounds[-1].moves else self._rounds[:-1]
        if not (rounds and rounds[-1].moves):
            raise IllegalMoveError("there is no move to undo")
        last = rounds[-1]
        self._rounds = (*rounds[:-1], last.before(len(last.moves)))
        return last.moves[-1]

    def before(self, round: int, play: int) -> Game:
        """A copy of the game as it stood before that play of that round. Both count from 1, as in a review."""
        game = copy.copy(self)
        game._rounds = (*self._rounds[: round - 1], round_before(self._rounds, round, play))
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the game to a file, whole or not at all: after an `OSError`, what was there is as it was."""
        write_atomically(Path(path), encode(self))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Reads a saved game, and checks it by replaying it.

        Raises `SavedGameError` for a file that is damaged or from a newer release, and `OSError` if it cannot be read.
        """
        return decode(savefile.read(Path(path)), name=os.fspath(path))

    def _with_next_deal(self, rounds: tuple[Round, ...]) -> tuple[Round, ...]:
        """The rounds, and a new one if the last is over but the game is not."""
        last = rounds[-1]
        if not last.is_over:
            return rounds
        scores, winner, pot = _core.end_round(last.position, last.scores)
        if winner is not None:
            return rounds
        players, seed = last.deal.players, round_seed(self._seed, len(rounds) + 1)
        rules, dealer = _core.round_rules(self._rules, scores), (last.dealer + 1) % players
        deal = Position.deal(players=players, seed=seed, rules=rules, dealer=dealer).replace(pot=pot)
        return (*rounds, Round.start(deal, scores))


def is_outsider(name: str) -> bool:
    """Whether one of `Game.seats` is a player from outside Casino: `cmd:COMMAND` or `module:factory`."""
    return ":" in name


def round_seed(seed: int, number: int) -> int:
    """The seed that deals round `number` of a game, from 2 on, or of a match.

    It is a hash, so that neighbouring seeds share no deals. Saved games depend on it, so it can never change.
    """
    return int.from_bytes(hashlib.sha256(f"{seed}/{number}".encode()).digest()[:8], "big")


def encode(game: Game) -> str:
    """The text of the game's file."""
    saved = savefile.SavedGame(
        players=game.players,
        rules=str(game.rules),
        seed=game.seed,
        seats=None if game.seats is None else list(game.seats),
        names=list(game.names) if any(game.names) else UNSET,
        guests=list(game.guests) or UNSET,
        is_replay=game.is_replay or UNSET,
        start=None if game.start is None else str(game.start),
        scores=list(game.rounds[0].scores) if any(game.rounds[0].scores) else None,
        rounds=[savefile.SavedRound(str(each.deal), [str(move) for move in each.moves]) for each in game.rounds],
    )
    return savefile.encode(saved)


def decode(text: str, *, name: str) -> Game:
    """The game in a file's text. `name` is what an error calls the file."""
    try:
        return _replay(savefile.decode(text))
    except ValueError as error:
        raise SavedGameError(f"cannot open the saved game {name}: {error}") from None


def _replay(saved: savefile.SavedGame) -> Game:
    game = Game(
        players=saved.players,
        rules=saved.rules,
        seed=saved.seed,
        seats=saved.seats,
        names=saved.names or None,
        start=saved.start,
        scores=saved.scores,
    )
    if saved.start is not None and (start := Position(saved.start)).rules != game.rounds[0].deal.rules:
        # Some releases left a start position its sweeps at any scores. The round stays as it was played.
        game._start, game._rounds = start, game._with_next_deal((Round.start(start, game.rounds[0].scores),))
    game.guests, game.is_replay = tuple(saved.guests or ()), bool(saved.is_replay)
    if not set(game.guests) <= set(game.people[1:]):
        raise SavedGameError('"guests" must be seats of people, other than the first')
    for number, played in enumerate(saved.rounds, 1):
        if len(game.rounds) < number:
            reason = "the game is over" if game.is_over else f"round {number - 1} is not finished"
            raise SavedGameError(f"it has a round {number}, but {reason}")
        try:
            if Position(played.deal) != game.rounds[number - 1].deal:
                is_start = number == 1 and saved.start is not None
                expected = 'the "start" position' if is_start else "what the game's seed, players and rules give"
                raise SavedGameError(f"it is not {expected}")
        except ValueError as error:
            raise SavedGameError(f"round {number}, the deal: {error}") from None
        for count, move in enumerate(played.moves, 1):
            try:
                if len(game.rounds) > number:
                    raise IllegalMoveError("the round is over")
                game.play(move)
            except ValueError as error:
                raise SavedGameError(f"round {number}, move {count} ({shown(move)}): {error}") from None
    return game
