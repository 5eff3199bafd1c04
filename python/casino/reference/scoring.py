"""The points of a round."""

from collections.abc import Sequence
from dataclasses import dataclass

from casino.reference.cards import ACES, BIG_CASINO, JACK_OF_SPADES, LITTLE_CASINO, PACK, SPADES, Cards
from casino.reference.rules import Rules
from casino.reference.state import State

Prize = tuple[str, Cards, int]
"""The field of `Score` that it counts under, the cards that it is about, and its points."""


@dataclass(frozen=True)
class Score:
    """One side's points, by what they are for."""

    cards: int = 0
    spades: int = 0
    big_casino: int = 0
    little_casino: int = 0
    aces: int = 0
    sweeps: int = 0
    last_capture: int = 0

    @property
    def total(self) -> int:
        return sum(vars(self).values())


def scores(state: State) -> tuple[Score, ...]:
    """Each side's score, as the piles stand."""
    piles, sweeps = by_side(state, state.piles), by_side(state, state.sweeps)
    cancelled = min(sweeps) if "sweeps-cancel" in state.rules.words else 0
    points = [{"sweeps": count - cancelled} for count in sweeps]
    for name, cards, each in card_prizes(state.rules):
        for own, pile in zip(points, piles, strict=True):
            own[name] = own.get(name, 0) + each * (pile & cards).bit_count()
    for name, cards, prize in majority_prizes(state):
        if (side := has_most(piles, cards)) is not None:
            points[side][name] = prize
    if state.last is not None:
        points[state.last % state.sides]["last_capture"] = state.rules.numbers["last-capture"]
    return tuple(Score(**own) for own in points)


def card_prizes(rules: Rules) -> list[Prize]:
    """The prizes that each of some cards brings to whoever takes it."""
    prizes = [
        ("big_casino", BIG_CASINO, rules.numbers["big-casino"]),
        ("little_casino", LITTLE_CASINO, rules.numbers["little-casino"]),
        ("aces", ACES, 1),
    ]
    if "spade" in rules.words:
        prizes += [("spades", SPADES, 1), ("spades", JACK_OF_SPADES, 1)]
    return prizes


def majority_prizes(state: State) -> list[Prize]:
    """The prizes for having most of some cards, with their pots."""
    prizes = [("cards", PACK, state.rules.numbers["cards"] + state.pot[0])]
    if "spade" not in state.rules.words:
        prizes.append(("spades", SPADES, state.rules.numbers["spades"] + state.pot[1]))
    return prizes


def has_most(piles: Sequence[Cards], cards: Cards) -> int | None:
    """The side that has more of these cards than every other."""
    return leader([(pile & cards).bit_count() for pile in piles])


def leader(counts: list[int]) -> int | None:
    """The side that is alone at the top."""
    top = max(counts)
    return counts.index(top) if counts.count(top) == 1 else None


def lead(own: int, rivals: Sequence[int], rules: Rules) -> int:
    """How far a side with `own` points is ahead of the best of the others."""
    return min(rivals) - own if "misere" in rules.words else own - max(rivals)


def by_side(state: State, by_seat: Sequence[int]) -> Sequence[int]:
    """Pools partners' counts, or their piles: sets with no card in common add up to their union."""
    if "partners" in state.rules.words:
        return by_seat[0] + by_seat[2], by_seat[1] + by_seat[3]
    return by_seat
