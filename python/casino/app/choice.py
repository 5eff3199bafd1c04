"""A move that is being put together, card first. The core says where it can lead, so no move list is ever needed."""

from __future__ import annotations

from casino import _core
from casino._core import Card, Record, View
from casino.app.words import phrase
from casino.errors import IllegalMoveError
from casino.game import RecordedGame


class Choice:
    """A card of the hand, and the table cards chosen for it so far.

    `moves` are the legal moves with exactly those cards. `addable` are the table cards that can be added on the way to
    a legal move. In a record, the card may be any that the mover could hold.
    """

    def __init__(self, view: View | Record, card: Card, cards: frozenset[Card] = frozenset()) -> None:
        self.view = view
        self.card = card
        self.cards = cards
        self.moves, addable = _core.choices(view, card, cards)
        self.addable = frozenset(addable or ())

    def toggled(self, card: Card) -> Choice:
        """The choice with a table card added or taken out. A build comes and goes whole."""
        shown = RecordedGame(self.view).position if isinstance(self.view, Record) else self.view
        whole = next((build.cards for build in shown.builds if card in build.cards), (card,))
        return Choice(self.view, self.card, self.cards.symmetric_difference(whole))

    def filled(self) -> Choice:
        """The choice with table cards added until no more fit."""
        choice = self
        while choice.addable:
            choice = choice.toggled(min(choice.addable))
        return choice

    def why_not(self, kind: str) -> str:
        """Why `moves` has no move of that kind: the rule that the likeliest attempt at one would break."""
        if kind == "build" and "no-builds" in self.view.rules.words:
            return "this game has no building"
        if kind == "trail" and self.cards:
            return "a trail uses no table cards, so put back those that you chose"
        if kind != "trail" and not self.cards:
            return f"choose the table cards to {'take' if kind == 'capture' else 'build on'} first"
        try:
            _core.check_choice(self.view, kind, self.card, self.cards)
        except IllegalMoveError as error:
            return phrase(error)
        raise AssertionError(f"{self.card} can {kind}")
