"""The state of a round, and what a play does to it."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from casino.reference.cards import RANK, Card, Cards, members
from casino.reference.rules import Rules

HAND_SIZE = 4

Hand = tuple[Card, ...]
Pot = tuple[int, int]
"""The points carried over for most cards and for most spades."""
Play = tuple[Card, Cards, int]
"""The card played, the table cards that it takes or builds on (none for a trail), and the value built (or 0)."""

Item = TypeVar("Item")


class Build(NamedTuple):
    cards: Cards
    value: int
    owner: int

    @property
    def is_single(self) -> bool:
        return sum(RANK[card] for card in members(self.cards)) == self.value


@dataclass(slots=True, unsafe_hash=True)  # Not frozen, which would make one several times as slow to create.
class State:
    """Never changed once it is handed out. Each hand and the builds are sorted, so that equal states compare equal."""

    hands: tuple[Hand, ...]
    """Clockwise from the seat to move, whose hand is first."""
    loose: Cards
    builds: tuple[Build, ...]
    turn: int
    stock: tuple[Card, ...]
    piles: tuple[Cards, ...]
    last: int | None
    sweeps: tuple[int, ...]
    pot: Pot
    rules: Rules

    @property
    def hands_by_seat(self) -> tuple[Hand, ...]:
        return rotated(self.hands, -self.turn)

    @property
    def is_over(self) -> bool:
        return not self.hands[0]

    @property
    def plays_left(self) -> int:
        return sum(map(len, self.hands)) + len(self.stock)

    @property
    def sides(self) -> int:
        """How many sides there are. A seat's side is its number modulo this."""
        return 2 if "partners" in self.rules.words else len(self.hands)


def after(state: State, play: Play) -> State:
    """The state after a legal play, with any draw, deal or end of the round that follows it."""
    card, cards, value = play
    hands, loose, builds, seat, stock = state.hands, state.loose, state.builds, state.turn, state.stock
    piles, last, sweeps, rules = state.piles, state.last, state.sweeps, state.rules

    if not cards:
        loose |= 1 << card
    else:
        loose &= ~cards
        if builds:
            builds = tuple([build for build in builds if not build.cards & cards])
        if value:
            builds = tuple(sorted([*builds, Build(cards | 1 << card, value, seat)]))
        else:
            piles = _increased(piles, seat, cards | 1 << card)
            last = seat
            if not loose and not builds and "sweeps" in rules.words and (stock or "no-last-sweeps" not in rules.words):
                sweeps = _increased(sweeps, seat, 1)

    hand = list(hands[0])
    hand.remove(card)
    if stock and "draw" in rules.words:
        hand, stock = sorted([*hand, stock[0]]), stock[1:]
    hands = (*hands[1:], tuple(hand))

    if not hands[0]:
        if stock:
            hands, stock = _dealt(stock, len(hands))
        else:
            loose, piles = leftovers_taken(loose, piles, last)
    return State(hands, loose, builds, (seat + 1) % len(hands), stock, piles, last, sweeps, state.pot, rules)


def leftovers_taken(loose: Cards, piles: tuple[Cards, ...], last: int | None) -> tuple[Cards, tuple[Cards, ...]]:
    """The table and the piles at the end of a round: the loose cards go to whoever captured last."""
    return (loose, piles) if last is None else (0, _increased(piles, last, loose))


def rotated(items: tuple[Item, ...], first: int) -> tuple[Item, ...]:
    return items[first:] + items[:first]


def without(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """The items, less one that equals `item`."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def _increased(by_seat: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
    """Adds to one seat's count, or to its pile: sets with no card in common add up to their union."""
    changed = list(by_seat)
    changed[seat] += more
    return tuple(changed)


def _dealt(stock: tuple[Card, ...], players: int) -> tuple[tuple[Hand, ...], tuple[Card, ...]]:
    """Four more cards each, two at a time and twice round the table, and the stock that is left."""
    pairs = [stock[first : first + 2] for first in range(0, HAND_SIZE * players, 2)]
    hands = [tuple(sorted(pairs[index] + pairs[index + players])) for index in range(players)]
    return tuple(hands), stock[HAND_SIZE * players :]
