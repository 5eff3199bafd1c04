"""What a seat knows, as numbers. The layout is in docs/environment.md; changing it takes a new environment version."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from casino._core import Card, View
from casino.environment.steps import CARDS, MAX_VALUE

# Every game has room for four seats, so that one layout serves them all.
SEATS = 4

# Rows with an entry for each card. `OWNER` and `PILE` each start a row for every seat.
HAND, CHOSEN, UNSEEN, LOOSE, BUILD, VALUE, MULTIPLE, OWNER = range(8)
PILE = OWNER + SEATS
CARD_ROWS = PILE + SEATS

# Rows with an entry for each seat.
TURN, LAST, HAND_SIZE, SWEEPS = range(4)
SEAT_ROWS = SWEEPS + 1


def encode(view: View, chosen: Iterable[Card]) -> NDArray[np.int8]:
    """The view, with the cards of that seat's part-made move. Seats are counted clockwise from the one that looks."""
    by_card = np.zeros((CARD_ROWS, CARDS), np.int8)
    by_seat = np.zeros((SEAT_ROWS, SEATS), np.int8)

    def mark(row: int, cards: Iterable[Card], number: int = 1) -> None:
        by_card[row, [card.index for card in cards]] = number

    def place(seat: int) -> int:
        return (seat - view.seat) % view.players

    mark(HAND, view.hand)
    mark(CHOSEN, chosen)
    mark(UNSEEN, view.unseen)
    mark(LOOSE, view.loose)
    for build in view.builds:
        mark(BUILD, build.cards, build.cards[0].index + 1)
        mark(VALUE, build.cards, build.value)
        mark(MULTIPLE, build.cards, build.is_multiple)
        mark(OWNER + place(build.owner), build.cards)
    for seat, (pile, hand_size, sweeps) in enumerate(zip(view.piles, view.hand_sizes, view.sweeps, strict=True)):
        mark(PILE + place(seat), pile)
        by_seat[:, place(seat)] = seat == view.turn, seat == view.last, hand_size, sweeps
    return _joined(by_card, by_seat, view.stock_size)


def upper_bounds() -> NDArray[np.int8]:
    """A number that each entry never passes. None is ever below 0."""
    by_card = np.ones((CARD_ROWS, CARDS), np.int8)
    by_seat = np.ones((SEAT_ROWS, SEATS), np.int8)
    by_card[BUILD], by_card[VALUE] = CARDS, MAX_VALUE
    by_seat[HAND_SIZE], by_seat[SWEEPS] = 4, CARDS
    return _joined(by_card, by_seat, CARDS)


def _joined(by_card: NDArray[np.int8], by_seat: NDArray[np.int8], stock_size: int) -> NDArray[np.int8]:
    return np.concatenate([by_card, by_seat, np.int8(stock_size)], axis=None)
