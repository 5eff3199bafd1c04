"""What a side plays for, and how much of it is still open."""

from collections.abc import Hashable, Sequence
from operator import add

from casino.reference.cards import set_of
from casino.reference.game import winner
from casino.reference.scoring import by_side, card_prizes, lead, majority_prizes
from casino.reference.state import State

Outlook = tuple[int, int, Hashable]
"""Bounds on the final value, which meet at the end of the round, and all about the piles that can still matter."""


class Lead:
    """A side's lead at the end of the round."""

    def __init__(self, root: State, side: int) -> None:
        self.side = side
        self.sides = root.sides
        self.rules = root.rules
        self.card_prizes = card_prizes(root.rules)
        self.majority_prizes = majority_prizes(root)
        self.last_capture = root.rules.numbers["last-capture"]
        held = sum(map(set_of, root.hands)) + set_of(root.stock)
        self.in_play = held + root.loose + sum(build.cards for build in root.builds) + sum(root.piles)

    def outlook(self, state: State, plays_left: int) -> Outlook:
        """A side scores least if its rivals get all that is open, and most if it gets it all itself."""
        piles = by_side(state, state.piles)
        # `sweeps-cancel` takes as many sweeps from every side, so it changes no lead.
        least = list(by_side(state, state.sweeps))
        open_cards, open_points = 0, 0
        if plays_left:
            open_cards, open_points = self.in_play - sum(piles), self.last_capture
            if "sweeps" in self.rules.words:  # At most one a play, and a side makes every second to fourth play.
                open_points += -(-plays_left // self.sides)
        elif state.last is not None:
            least[state.last % self.sides] += self.last_capture

        for _, cards, each in self.card_prizes:
            open_points += each * (open_cards & cards).bit_count()
            for side, pile in enumerate(piles):
                least[side] += each * (pile & cards).bit_count()

        may_gain = [open_points] * self.sides
        races = []  # Piles that differ only in a race that is decided have the same future.
        for name, cards, prize in self.majority_prizes:
            counts = [(pile & cards).bit_count() for pile in piles]
            to_come = (open_cards & cards).bit_count()
            *_, second, top = sorted(counts)
            if top > second + to_come:
                least[counts.index(top)] += prize
            elif to_come:
                races += [name, *counts]
                for side, count in enumerate(counts):
                    if count + to_come > top:
                        may_gain[side] += prize

        standing = (*least, *races)
        most = list(map(add, least, may_gain))
        own_least, own_most = least.pop(self.side), most.pop(self.side)
        one, other = lead(own_least, most, self.rules), lead(own_most, least, self.rules)
        return (one, other, standing) if one < other else (other, one, standing)


class Game(Lead):
    """First the game's outcome and then the lead, as one number: the outcome counts for more than any lead."""

    def __init__(self, root: State, side: int, scores: Sequence[int]) -> None:
        super().__init__(root, side)
        self.scores = scores
        lower, upper, _ = super().outlook(root, root.plays_left)
        self.win = 2 * max(-lower, upper) + 1

    def outlook(self, state: State, plays_left: int) -> Outlook:
        lower, upper, _ = super().outlook(state, plays_left)
        if plays_left:
            return lower - self.win, upper + self.win, (state.piles, state.sweeps)
        side = winner(state, self.scores)
        value = lower + (0 if side is None else self.win if side == self.side else -self.win)
        return value, value, None

    def outcome_and_lead(self, value: int) -> tuple[int, int]:
        outcome = round(value / self.win)
        return outcome, value - outcome * self.win
