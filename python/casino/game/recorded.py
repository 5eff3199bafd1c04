"""A record, laid out as a game is, so that the same code can review it and put it into words."""

from __future__ import annotations

from casino._core import Position, Record
from casino.game.round import Round


class RecordedGame:
    """Each round is played on some deal that fits the record, so only what `visibility` allows of it is real."""

    seats = None
    people: tuple[int, ...] = ()
    guests: tuple[int, ...] = ()

    def __init__(self, record: Record) -> None:
        self.record = record
        self.players, self.rules = len(record.seats), record.rules
        self.scores, self.winner, self.is_over = record.scores, record.winner, record.is_over
        self.names = tuple(None if name == str(seat) else name for seat, name in enumerate(record.seats))
        self.rounds = tuple(Round.replayed(record._replay(index)) for index in range(record._rounds))

    @property
    def position(self) -> Position:
        """Where the last round stands. Before the first, it is any deal."""
        return (
            self.rounds[-1].position if self.rounds else Position.deal(players=self.players, rules=self.rules, seed=0)
        )
