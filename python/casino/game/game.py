"""A whole game: rounds to the target score, with undo and a record of every deal and move."""

from __future__ import annotations

import hashlib
import os
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from casino._core import Move, Position, Rules, Score
from casino.errors import IllegalMoveError, SavedGameError
from casino.files.atomic import write_atomically
from casino.game import record

# A seed that the game picks is short enough to copy, and survives programs that read JSON numbers as doubles.
_PICKED_SEED_BITS = 48


@dataclass(frozen=True)
class Round:
    """One round of a game: its `deal`, the `moves` played so far, and the `position` that they have led to."""

    deal: Position
    moves: tuple[Move, ...]
    position: Position

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        return (self.deal.turn - 1) % self.deal.players

    @property
    def is_over(self) -> bool:
        """Whether its last card has been played."""
        return self.position.is_over

    def score(self) -> tuple[Score, ...]:
        """Each side's points, as the piles stand."""
        return self.position.score()

    def plays(self) -> Iterator[tuple[Position, Move]]:
        """Each move, with the position in which it was played."""
        position = self.deal
        for move in self.moves:
            yield position, move
            position = position.play(move)


class Game:
    """A game to the rules' target score. Seat 0 leads the first round, and then the deal passes to the left.

    `seed` fixes every round's deal, on every platform and in every release; `None` picks one.
    `seats` says who sits in each seat, such as `("human", "expert")`. It is only kept, and saved with the game.
    """

    def __init__(
        self,
        *,
        players: int = 2,
        rules: Rules | str | Iterable[str] = "standard",
        seed: int | None = None,
        seats: Iterable[str] | None = None,
    ) -> None:
        self._seed = secrets.randbits(_PICKED_SEED_BITS) if seed is None else seed
        deal = Position.deal(players=players, seed=self._seed, rules=rules)
        self._rounds: tuple[Round, ...] = (Round(deal, (), deal),)
        self._scores = (0,) * len(deal.score())
        self.seats = seats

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
        """The house rules in force."""
        return self.position.rules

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
    def position(self) -> Position:
        """The round being played or, once the game is over, the end of its last round."""
        return self._rounds[-1].position

    @property
    def rounds(self) -> tuple[Round, ...]:
        """Every round that has been dealt. The last is the one being played, unless the game is over."""
        return self._rounds

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's points from the finished rounds."""
        return self._scores

    @property
    def winner(self) -> int | None:
        """The side that has won, or `None` while the game goes on."""
        best = max(self._scores)
        has_won = best >= self.rules.target and self._scores.count(best) == 1
        return self._scores.index(best) if has_won else None

    @property
    def is_over(self) -> bool:
        """Whether a side has won."""
        return self.winner is not None

    def play(self, move: Move | str) -> None:
        """Plays a move. After a round's last play it scores the round and, unless the game is won, deals the next.

        Raises as `Position.play` does, and then changes nothing.
        """
        if self.is_over:
            raise IllegalMoveError("the game is over")
        current = self._rounds[-1]
        move = current.position.parse_move(move)
        self._rounds = (*self._rounds[:-1], Round(current.deal, (*current.moves, move), current.position.play(move)))
        if self.position.is_over:
            self._add_round_score(+1)
            if not self.is_over:
                seed = round_seed(self._seed, len(self._rounds) + 1)
                deal = Position.deal(players=self.players, seed=seed, rules=self.rules, dealer=current.deal.turn)
                self._rounds += (Round(deal, (), deal),)

    def undo(self) -> Move:
        """Takes back the last move, even that of an earlier round, and returns it. Later deals do not change.

        Raises `IllegalMoveError` if no move has been played.
        """
        if not self._rounds[0].moves:
            raise IllegalMoveError("there is no move to undo")
        if not self._rounds[-1].moves:
            self._rounds = self._rounds[:-1]
        if self.position.is_over:
            self._add_round_score(-1)
        current = self._rounds[-1]
        *_, (position, move) = current.plays()
        self._rounds = (*self._rounds[:-1], Round(current.deal, current.moves[:-1], position))
        return move

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the game to a file, whole or not at all: after an `OSError`, what was there is as it was."""
        write_atomically(Path(path), encode(self))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Reads a saved game, and checks it by replaying it.

        Raises `SavedGameError` for a file that is damaged or from a newer release, and `OSError` if it cannot be read.
        """
        return decode(record.read(Path(path)), name=os.fspath(path))

    def _add_round_score(self, sign: int) -> None:
        points = self.position.score()
        self._scores = tuple(total + sign * score.total for total, score in zip(self._scores, points, strict=True))


def round_seed(seed: int, number: int) -> int:
    """The seed that deals round `number` of a game, from 2 on, or of a match.

    It is a hash, so that neighbouring seeds share no deals. Saved games depend on it, so it can never change.
    """
    return int.from_bytes(hashlib.sha256(f"{seed}/{number}".encode()).digest()[:8], "big")


def encode(game: Game) -> str:
    """The text of the game's file."""
    rounds = [record.SavedRound(str(each.deal), [str(move) for move in each.moves]) for each in game.rounds]
    seats = None if game.seats is None else list(game.seats)
    return record.encode(record.Record(game.players, str(game.rules), game.seed, seats, rounds))


def decode(text: str, *, name: str) -> Game:
    """The game in a file's text. `name` is what an error calls the file."""
    try:
        return _replay(record.decode(text))
    except ValueError as error:
        raise SavedGameError(f"cannot open the saved game {name}: {error}") from None


def _replay(saved: record.Record) -> Game:
    game = Game(players=saved.players, rules=saved.rules, seed=saved.seed, seats=saved.seats)
    for number, (deal, moves) in enumerate(saved.rounds, 1):
        if len(game.rounds) < number:
            reason = "the game is over" if game.is_over else f"round {number - 1} is not finished"
            raise SavedGameError(f"it has a round {number}, but {reason}")
        try:
            if Position(deal) != game.position:
                raise SavedGameError("it is not what the game's seed, players and rules give")
        except ValueError as error:
            raise SavedGameError(f"round {number}, the deal: {error}") from None
        for count, move in enumerate(moves, 1):
            try:
                if len(game.rounds) > number:
                    raise IllegalMoveError("the round is over")
                game.play(move)
            except ValueError as error:
                raise SavedGameError(f"round {number}, move {count} ({record.shown(move)}): {error}") from None
    return game
