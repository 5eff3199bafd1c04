"""What one move did, read from the positions before and after it."""

from __future__ import annotations

from typing import NamedTuple

from casino._core import Card, Move, Position


class Played(NamedTuple):
    before: Position
    move: Move

    @property
    def after(self) -> Position:
        """The same round, after the move."""
        return self.before.play(self.move)

    @property
    def seat(self) -> int:
        return self.before.turn

    @property
    def groups(self) -> tuple[tuple[Card, ...], ...]:
        return self.before.groups(self.move)

    @property
    def is_sweep(self) -> bool:
        """Whether it scored a sweep."""
        return self.after.sweeps != self.before.sweeps

    @property
    def brings_deal(self) -> bool:
        """Whether new hands were dealt after it. Drawing a card is no deal."""
        return len(self.before.stock) - len(self.after.stock) > 1

    @property
    def empties_stock(self) -> bool:
        return self.after.is_last_deal and not self.before.is_last_deal

    @property
    def leftovers(self) -> tuple[Card, ...]:
        """The cards left on the table that went to the last capturer, if it ended the round."""
        won = {card for pile in self.after.piles for card in pile}.difference(*self.before.piles)
        if self.move.kind == "capture":
            won -= {self.move.card, *self.move.cards}
        return tuple(sorted(won))
