"""One round of a game, and what each of its moves did."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from casino import _core
from casino._core import Card, History, Move, Position, Score, View


@dataclass(frozen=True)
class Played:
    """A move, and what came of it. Its positions have every card, so no player is given one."""

    before: Position
    after: Position
    seat: int
    move: Move
    is_sweep: bool
    brings_deal: bool
    """Whether new hands were dealt after it. Drawing a card is no deal."""
    empties_stock: bool
    leftovers: tuple[Card, ...]
    """If it ended the round, the table cards that went to whoever captured last."""

    @property
    def groups(self) -> tuple[tuple[Card, ...], ...]:
        return self.before.groups(self.move)


@dataclass(frozen=True)
class Round:
    """One round of a game: its `deal`, the `moves` played so far, and the `position` that they have led to.

    In a game that began from a given position, that is the first round's `deal`.
    """

    deal: Position
    moves: tuple[Move, ...]
    scores: tuple[int, ...]
    """Each side's points before the round."""
    _history: History = field(compare=False, repr=False)

    @classmethod
    def start(cls, deal: Position, scores: tuple[int, ...]) -> Round:
        return cls(deal, (), scores, History(deal))

    @property
    def position(self) -> Position:
        return self._history.position

    @property
    def dealer(self) -> int:
        """The seat that dealt, which is the one to play the round's last card."""
        plays = sum(map(len, self.deal.hands)) + len(self.deal.stock)
        return (self.deal.turn + plays - 1) % self.deal.players

    @property
    def is_over(self) -> bool:
        """Whether its last card has been played."""
        return self.position.is_over

    @property
    def scores_after(self) -> tuple[int, ...]:
        """Each side's points in the game with this round's added, as the piles stand."""
        return _core.end_round(self.position, self.scores)[0]

    def score(self) -> tuple[Score, ...]:
        """Each side's points, as the piles stand."""
        return self.position.score()

    def view(self, seat: int) -> View:
        """What that seat knows, with the round's plays and the game's scores."""
        return self._history.view(seat, self.scores)

    def plays(self) -> Iterator[tuple[Position, Move]]:
        """Each move, with the position in which it was played."""
        return ((each.before, each.move) for each in self.played())

    def played(self) -> list[Played]:
        """Each move with what came of it, oldest first."""
        played, history = [], self._history
        while (before := history.before) and (did := history.outcome):
            facts = did.seat, did.move, did.is_sweep, did.is_new_deal, did.empties_stock, did.leftovers
            played.append(Played(before.position, history.position, *facts))
            history = before
        return played[::-1]

    def after(self, move: Move | str) -> Round:
        """The round with one more move. Raises as `Position.play` does."""
        move = self.position.parse_move(move)
        return Round(self.deal, (*self.moves, move), self.scores, self._history.after(move))

    def before(self, play: int) -> Round:
        """The round as it was before its move of that number, from 1."""
        history = self._history
        for _ in self.moves[play - 1 :]:
            assert history.before is not None
            history = history.before
        return Round(self.deal, self.moves[: play - 1], self.scores, history)
