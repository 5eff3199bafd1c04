"""The state of a round, and what a play does to it."""

from typing import NamedTuple, TypeVar

from casino.reference.cards import HIGH_ACE, RANK, Card, Cards, members

HAND_SIZE = 4

Hand = tuple[Card, ...]
Rules = frozenset[str]
"""House-rule words. `target=N` is kept as one more word, since it plays no part in a round."""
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


class State(NamedTuple):
    """Hands and builds are kept sorted, so that equal states compare equal."""

    hands: tuple[Hand, ...]
    loose: Cards
    builds: tuple[Build, ...]
    turn: int
    stock: tuple[Card, ...]
    piles: tuple[Cards, ...]
    last: int | None
    sweeps: tuple[int, ...]
    rules: Rules

    @property
    def is_over(self) -> bool:
        return not self.hands[self.turn]

    @property
    def sides(self) -> int:
        """How many sides there are. A seat's side is its number modulo this."""
        return 2 if "partners" in self.rules else len(self.hands)


def highest_value(rules: Rules) -> int:
    """The highest value of a build. A card of higher rank is a face card."""
    return HIGH_ACE if "royal" in rules else 10


def after(state: State, play: Play) -> State:
    """The state after a legal play, with any draw, deal or end of the round that follows it."""
    hands, loose, builds, seat, stock, piles, last, sweeps, rules = state
    card, cards, value = play

    if not cards:
        loose |= 1 << card
    else:
        loose &= ~cards
        if builds:
            builds = tuple([build for build in builds if not build.cards & cards])
        if value:
            builds = tuple(sorted([*builds, Build(cards | 1 << card, value, seat)]))
        else:
            piles = _replaced(piles, seat, piles[seat] | cards | 1 << card)
            last = seat
            if "sweeps" in rules and not loose and not builds:
                sweeps = _replaced(sweeps, seat, sweeps[seat] + 1)

    hand = without(hands[seat], card)
    if stock and "draw" in rules:
        hand, stock = tuple(sorted([*hand, stock[0]])), stock[1:]
    hands = _replaced(hands, seat, hand)
    turn = (seat + 1) % len(hands)

    state = State(hands, loose, builds, turn, stock, piles, last, sweeps, rules)
    if hands[turn]:
        return state
    return _dealt(state) if stock else with_leftovers_taken(state)


def with_leftovers_taken(state: State) -> State:
    """The end of a round: the loose cards go to whoever captured last."""
    if state.last is None:
        return state
    return state._replace(loose=0, piles=_replaced(state.piles, state.last, state.piles[state.last] | state.loose))


def without(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """The items, less one that equals `item`."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def _replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _dealt(state: State) -> State:
    """Four more cards each: two at a time, twice round the table, from the seat to move."""
    players, stock = len(state.hands), state.stock
    hands = []
    for seat in range(players):
        first = 2 * ((seat - state.turn) % players)
        second = first + 2 * players
        hands.append(tuple(sorted(stock[first : first + 2] + stock[second : second + 2])))
    return state._replace(hands=tuple(hands), stock=stock[HAND_SIZE * players :])
