"""What the other seats are thought to hold."""

from __future__ import annotations

import operator
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from casino._core import PACK_SIZE, Batch, Card, View, hand_chances, likely_deals

_PACK = [Card.from_index(index) for index in range(PACK_SIZE)]
_RANKS = {card.rank: str(card)[:-1] for card in _PACK}


@dataclass(frozen=True)
class Beliefs:
    """The chances of what each seat holds, which `casino.beliefs` gives. Only a proven one is 0 or 1."""

    view: View
    """What they are inferred from."""
    _cards: tuple[tuple[float, ...], ...] = field(repr=False)
    _ranks: tuple[tuple[float, ...], ...] = field(repr=False)

    def holds(self, seat: SupportsIndex, card: Card | str) -> float:
        """The chance that `seat` holds that card."""
        return self._cards[self._checked(seat)][Card(card).index]

    def holds_rank(self, seat: SupportsIndex, rank: SupportsIndex | str) -> float:
        """The chance that `seat` holds at least one card of a rank: a number from 1 to 13, or text such as `"K"`."""
        name = rank.strip().upper() if isinstance(rank, str) else str(operator.index(rank))
        for number, letter in _RANKS.items():
            if name in (letter, str(number)):
                return self._ranks[self._checked(seat)][number - 1]
        raise ValueError(f"rank must be from 1 to 13, or A, J, Q or K, not {name[:30]!r}")

    def samples(self, count: int, *, seed: int | None = None) -> Batch:
        """`count` deals that fit the view, drawn by these chances. Each is made by changing the one before."""
        return likely_deals(self.view, count, seed)

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON. For each seat, `holds` has the chances by card, and `holds_rank` by rank."""
        return {
            "holds": [dict(zip(map(str, _PACK), chances, strict=True)) for chances in self._cards],
            "holds_rank": [dict(zip(_RANKS.values(), chances, strict=True)) for chances in self._ranks],
        }

    def _checked(self, seat: SupportsIndex) -> int:
        if not 0 <= (number := operator.index(seat)) < self.view.players:
            raise ValueError(f"seat must be from 0 to {self.view.players - 1}, not {number}")
        return number


def beliefs(view: View | str, *, seed: int = 0) -> Beliefs:
    """What each seat is thought to hold, as the expert infers it from the view and its history.

    The chances are counted over sampled deals, so another `seed` may move them by about 0.01. Without a history, every
    deal that fits the view is as likely.

    Examples:
        >>> beliefs = casino.beliefs("hands: 4D 8C / 2 hidden; table: [3H 6S =9 @1]; stock: 40 hidden")
        >>> beliefs.holds_rank(1, 9), beliefs.holds(1, "8C"), round(beliefs.holds(1, "9D"), 1)
        (1.0, 0.0, 0.3)
    """
    cards, ranks = zip(*hand_chances(view, seed), strict=True)
    return Beliefs(View(view) if isinstance(view, str) else view, tuple(map(tuple, cards)), tuple(map(tuple, ranks)))
