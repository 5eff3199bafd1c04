"""A card is its index, 0 to 51, in sorted order. A set of cards is an integer with one bit a card."""

from collections.abc import Iterable

Card = int
Cards = int

RANK_NAMES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
NAMES = [rank + suit for rank in RANK_NAMES for suit in "CDHS"]
RANK = [card // 4 + 1 for card in range(52)]

ACE = 1
HIGH_ACE = 14  # What an ace may count under `royal`, and captures as under `hand-values`.


def set_of(cards: Iterable[Card]) -> Cards:
    """The set of some distinct cards."""
    return sum(1 << card for card in cards)


def members(cards: Cards) -> list[Card]:
    """The cards of a set, sorted."""
    found = []
    while cards:
        lowest = cards & -cards
        found.append(lowest.bit_length() - 1)
        cards ^= lowest
    return found


def of_rank(rank: int) -> Cards:
    """The four cards of a rank."""
    return 0b1111 << 4 * (rank - 1)


PACK = set_of(range(52))
ACES = of_rank(ACE)
SPADES = set_of(range(3, 52, 4))
BIG_CASINO = 1 << NAMES.index("10D")
LITTLE_CASINO = 1 << NAMES.index("2S")
JACK_OF_SPADES = 1 << NAMES.index("JS")
