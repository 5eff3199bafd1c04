"""Plays a round out quickly and plausibly, to make positions for `deal` and `bench`."""

from collections.abc import Iterator
from random import Random

from casino._core import Position

# How many cards' worth of chance goes into a choice. Purely random play would leave the table far too full.
_WHIM = 3


def playout(deal: Position, seed: int) -> Iterator[Position]:
    """The deal and each position after it, to the end of the round. Moves that use more table cards are likelier."""
    random, position = Random(seed), deal
    yield position
    while not position.is_over:
        position = position.play(max(position.iter_moves(), key=lambda move: len(move.cards) + _WHIM * random.random()))
        yield position
