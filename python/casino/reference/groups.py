"""The search for cards that add up."""

from collections.abc import Iterable
from functools import cache

from casino.errors import TooManyMovesError
from casino.reference.cards import ACE, ACES, HIGH_ACE, RANK, Cards, members
from casino.reference.state import Build, without

MOST_UNIONS = 5_000_000

Groups = dict[int, list[Cards]]
"""For each value that has any, the sets of cards that add up to it. The empty set adds up to 0."""


def groups_up_to(limit: int, loose: Cards, builds: Iterable[Build] = ()) -> Groups:
    """Every group worth `limit` or less, made of loose cards and of `builds`, which count as one card each."""
    items = [(RANK[card], 1 << card) for card in members(loose) if RANK[card] <= limit]
    for build in builds:
        items.append((build.value, build.cards))

    sums = [(0, 0)]
    for value, cards in items:
        sums += [(total + value, group | cards) for total, group in sums if total + value <= limit]
    if limit == HIGH_ACE:
        sums += [(HIGH_ACE, 1 << ace) for ace in members(loose & ACES)]

    groups: Groups = {}
    for total, group in sums:
        groups.setdefault(total, []).append(group)
    return groups


def unions(groups: Iterable[Cards], start: Iterable[Cards] = (0,)) -> set[Cards]:
    """Every set made of one of `start` and any number of groups, with no card used twice."""
    found = set(start)
    for group in groups:
        found.update([cards | group for cards in found if not cards & group])
        if len(found) > MOST_UNIONS:
            raise TooManyMovesError("this table is too crowded for casino.reference; use casino.Position.iter_moves")
    return found


def splits(cards: Cards, value: int) -> bool:
    """Whether all the cards split into groups of `value`."""

    @cache
    def fill(ranks: tuple[int, ...], missing: int) -> bool:
        """Whether the ranks, highest first, can finish a group that lacks `missing` and make whole groups after."""
        if missing < value:
            choices = set(ranks)
        elif not ranks or (value == HIGH_ACE and ranks[0] == ACE):  # Each ace left over is a 14 by itself.
            return True
        else:
            choices = {ranks[0]}  # It has to be in some group, so let it start the next.
        return any(fill(without(ranks, rank), missing - rank or value) for rank in choices if rank <= missing)

    return fill(tuple(RANK[card] for card in reversed(members(cards))), value)
