"""The points of a round."""

from collections.abc import Sequence
from dataclasses import dataclass

from casino.reference.cards import ACES, BIG_CASINO, JACK_OF_SPADES, LITTLE_CASINO, PACK, SPADES, Cards
from casino.reference.state import Rules, State


@dataclass(frozen=True)
class Score:
    """One side's points, by what they are for."""

    cards: int
    spades: int
    big_casino: int
    little_casino: int
    aces: int
    sweeps: int

    @property
    def total(self) -> int:
        return self.cards + self.spades + self.big_casino + self.little_casino + self.aces + self.sweeps


def scores(state: State) -> tuple[Score, ...]:
    """Each side's score, as the piles stand."""
    piles = by_side(state, state.piles)
    return tuple(
        score(pile, piles[:side] + piles[side + 1 :], sweeps, state.rules)
        for side, (pile, sweeps) in enumerate(zip(piles, by_side(state, state.sweeps), strict=True))
    )


def score(pile: Cards, rivals: Sequence[Cards], sweeps: int, rules: Rules) -> Score:
    """The score of one side's pile, given the piles of the other sides."""

    def has_most(kind: Cards) -> bool:
        return (pile & kind).bit_count() > max([(rival & kind).bit_count() for rival in rivals])

    if "spade" in rules:
        spades = (pile & SPADES).bit_count() + (1 if pile & JACK_OF_SPADES else 0)
    else:
        spades = 1 if has_most(SPADES) else 0
    return Score(
        cards=3 if has_most(PACK) else 0,
        spades=spades,
        big_casino=2 if pile & BIG_CASINO else 0,
        little_casino=1 if pile & LITTLE_CASINO else 0,
        aces=(pile & ACES).bit_count(),
        sweeps=sweeps,
    )


def by_side(state: State, by_seat: Sequence[int]) -> list[int]:
    """Pools partners' counts, or their piles: sets with no card in common add up to their union."""
    sides = state.sides
    return [sum(by_seat[side::sides]) for side in range(sides)]
