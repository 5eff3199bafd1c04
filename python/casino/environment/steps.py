"""A move as a few steps from a small fixed set, since no fixed list could hold every capture.

An action below `TRAIL` is a card's index: first a hand card, then table items in any order, a build by its lowest card.
The other actions finish the move.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from casino import _core
from casino._core import Card, Move, View
from casino.errors import IllegalMoveError

CARDS = 52
MAX_VALUE = 14
TRAIL = CARDS
CAPTURE = TRAIL + 1  # Building a value is `CAPTURE + value`.
ACTIONS = CAPTURE + MAX_VALUE + 1


@dataclass(frozen=True)
class Choice:
    """A part-made move of the seat that `view` belongs to."""

    view: View
    card: Card | None = None
    cards: tuple[Card, ...] = ()
    """The table cards chosen so far."""

    @property
    def chosen(self) -> tuple[Card, ...]:
        """The hand card and the table cards together."""
        return () if self.card is None else (self.card, *self.cards)

    @cached_property
    def steps(self) -> dict[int, Choice | Move]:
        """Each action that can still end in a legal move, and what it leads to."""
        view, card = self.view, self.card
        if card is None:
            return {
                held.index: Choice(view, held) for held in view.hand if _core.choices(view, held, ())[1] is not None
            }
        moves, addable = _core.choices(view, card, self.cards)
        longer = {item[0].index: Choice(view, card, self.cards + item) for item in _items(view, addable or ())}
        return {**longer, **{_finish(move): move for move in moves}}

    def after(self, action: int) -> Choice | Move:
        """The longer choice or the finished move that an action gives."""
        if action not in self.steps:
            allowed = ", ".join(map(_name, sorted(self.steps)))
            raise IllegalMoveError(f"action {_name(action)} is not in the action mask, which allows {allowed}")
        return self.steps[action]


def actions_of(view: View, move: Move) -> list[int]:
    """The actions that make a legal move, with its table items in rising order."""
    return [move.card.index, *sorted(item[0].index for item in _items(view, move.cards)), _finish(move)]


def _items(view: View, cards: tuple[Card, ...]) -> list[tuple[Card, ...]]:
    """The loose cards and the builds that are among `cards`."""
    wanted = set(cards)
    items = [*((card,) for card in view.loose), *(build.cards for build in view.builds)]
    return [item for item in items if item[0] in wanted]


def _finish(move: Move) -> int:
    return TRAIL if move.kind == "trail" else CAPTURE + (move.value or 0)


def _name(action: int) -> str:
    if action not in range(ACTIONS):
        return str(action)
    if action < CARDS:
        return f"{action} ({Card.from_index(action)})"
    finish = {TRAIL: "trail", CAPTURE: "capture"}.get(action, f"build {action - CAPTURE}")
    return f"{action} ({finish})"
