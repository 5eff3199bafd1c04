"""The search for cards that add up."""

from collections.abc import Iterable, Sequence
from functools import cache

from casino.errors import TooManyMovesError
from casino.reference.cards import ACE, ACES, HIGH_ACE, RANK, Cards, members
from casino.reference.rules import Rules
from casino.reference.state import Build, without

MOST_UNIONS = 5_000_000

_UP_TO = [(1 << 4 * rank) - 1 for rank in range(17)]  # The cards of each rank or lower, for every value of a card.


def sums(cards: Cards, total: int) -> list[Cards]:
    """Every set of these cards whose ranks add up to `total`. The empty set adds up to 0."""
    if not total:
        return [0]
    found = []
    cards &= _UP_TO[total]
    while cards:
        lowest = cards & -cards
        cards ^= lowest
        missing = total - RANK[lowest.bit_length() - 1]
        if not missing:
            found.append(lowest)
        elif 2 * missing < total:  # Two of the cards that are left would be too much, so only an equal rank can do.
            cards &= ~_UP_TO[total - 1]
        elif cards & _UP_TO[missing]:
            for others in sums(cards, missing):
                found.append(lowest | others)
    return found


def groups(loose: Cards, value: int, rules: Rules, builds: Sequence[Build] = ()) -> list[Cards]:
    """Every group of `value` among the loose cards. For a capture, give the `builds`: each of that value is one too."""
    found = sums(loose, value)
    if value == HIGH_ACE and rules.has_high_aces:
        found += [1 << ace for ace in members(loose & ACES)]
    for build in builds:
        if build.value == value:
            found.append(build.cards)
    if builds and "build-sums" in rules.words:
        chosen = [(0, value)]  # Some single builds, and what they lack.
        for build in builds:
            if build.value < value and build.is_single:
                chosen += [(cards | build.cards, lack - build.value) for cards, lack in chosen if lack >= build.value]
        found += [cards | more for cards, lack in chosen[1:] for more in sums(loose, lack)]
    return found


def unions(groups: Iterable[Cards], start: Iterable[Cards] = (0,)) -> set[Cards]:
    """Every set made of one of `start` and any number of groups, with no card used twice."""
    found = set(start)
    for group in groups:
        for cards in tuple(found):
            if not cards & group:
                found.add(cards | group)
        if len(found) > MOST_UNIONS:
            raise TooManyMovesError("this table is too crowded for casino.reference; use casino.Position.iter_moves")
    return found


def splits(cards: Cards, value: int, rules: Rules) -> bool:
    """Whether all the cards split into groups of `value`."""

    @cache
    def fill(ranks: tuple[int, ...], missing: int) -> bool:
        """Whether the ranks, highest first, can finish a group that lacks `missing` and make whole groups after."""
        if missing < value:
            choices = set(ranks)
        elif not ranks or (value == HIGH_ACE and rules.has_high_aces and ranks[0] == ACE):
            return True  # Each ace left over is a 14 by itself.
        else:
            choices = {ranks[0]}  # It has to be in some group, so let it start the next.
        return any(fill(without(ranks, rank), missing - rank or value) for rank in choices if rank <= missing)

    return fill(tuple(RANK[card] for card in reversed(members(cards))), value)
