"""The legal plays, under any house rules."""

from collections.abc import Iterable
from itertools import combinations

from casino.errors import IllegalMoveError
from casino.reference.cards import ACE, HIGH_ACE, NAMES, RANK, Cards, members, of_rank, set_of
from casino.reference.groups import Groups, groups_up_to, unions
from casino.reference.state import Build, Hand, Play, State, highest_value, without

_NOTHING = {0}  # Only the empty set of cards.


def legal_plays(state: State) -> list[Play]:
    """Every legal play, once."""
    hands, loose, builds, turn, _, _, _, _, rules = state
    hand = hands[turn]
    highest = highest_value(rules)

    # A card can capture or build only for a value in the hand, so the sums are searched once, for those values.
    holders: dict[int, int] = {}
    for card in hand:
        for value in _values(RANK[card], highest):
            holders[value] = holders.get(value, 0) + 1
    limit = max(holders) if holders else 0
    groups = groups_up_to(limit, loose)
    splitting = {value: unions(groups[value]) if value in groups else _NOTHING for value in holders}
    takeable = _with_builds(state, splitting, limit) if builds else splitting

    owned = [build for build in builds if build.owner == turn] if builds else []
    may_trail = not owned or "owner-trails" in rules
    plays: list[Play] = []
    for card in hand:
        rank = RANK[card]
        own_values = _values(rank, highest)

        if not own_values:
            taken = _face_captures(state, rank)
        elif len(own_values) == 1:
            taken = takeable[rank]
        else:
            taken = takeable[ACE] | takeable[HIGH_ACE]
        found = [(card, cards, 0) for cards in taken if cards]

        for value, count in holders.items():
            still_held = count > 1 or value not in own_values
            if value >= rank and still_held and (builds or value - rank in groups or value in own_values):
                found += [(card, cards, value) for cards in _built_on(state, rank, value, groups, splitting[value])]

        if may_trail:
            found.append((card, 0, 0))
        if owned:
            found = [play for play in found if _keeps_cover(play, hand, owned)]
        if "must-capture" in rules and any(cards and not value for _, cards, value in found):
            found = [play for play in found if play[1]]
        plays += found
    return plays


def check(state: State, play: Play) -> None:
    """Raises `IllegalMoveError`, with the reason, unless the play is legal."""
    card, cards, _ = play
    if state.is_over:
        raise IllegalMoveError("the round is over")
    if card not in state.hands[state.turn]:
        raise IllegalMoveError(f"{NAMES[card]} is not in the hand of seat {state.turn}")
    if missing := cards & ~state.loose & ~sum(build.cards for build in state.builds):
        raise IllegalMoveError(f"{NAMES[members(missing)[0]]} is not on the table")
    if any(build.cards & cards and build.cards & ~cards for build in state.builds):
        raise IllegalMoveError("a build is never taken apart: name all of its cards")
    # Loose cards that the play leaves alone matter only to a trail under `must-capture`.
    relevant = state.loose if not cards and "must-capture" in state.rules else state.loose & cards
    if play not in legal_plays(state._replace(loose=relevant)):
        raise IllegalMoveError(_broken_rule(state, play))


def covers(hand: Hand, values: Iterable[int]) -> bool:
    """Whether the hand has a card for each different value. A 1 and a 14 need an ace each."""
    ranks = [RANK[card] for card in hand]
    for value in set(values):
        rank = ACE if value == HIGH_ACE else value
        if rank not in ranks:
            return False
        ranks.remove(rank)
    return True


def _values(rank: int, highest: int) -> tuple[int, ...]:
    """What a card may count as: nothing for a face card, and two things for a royal ace."""
    if rank > highest:
        return ()
    return (ACE, HIGH_ACE) if rank == ACE and highest == HIGH_ACE else (rank,)


def _with_builds(state: State, splitting: dict[int, set[Cards]], limit: int) -> dict[int, set[Cards]]:
    """What a card of each value can take, given the loose cards that split into groups of it."""
    if "build-sums" in state.rules:
        groups = groups_up_to(limit, state.loose, [build for build in state.builds if build.is_single])
        splitting = {value: unions(groups.get(value, ())) for value in splitting}
    takeable = dict(splitting)
    for build in state.builds:
        if build.value in takeable:
            takeable[build.value] = unions([build.cards], takeable[build.value])
    return takeable


def _face_captures(state: State, rank: int) -> set[Cards]:
    matching = state.loose & of_rank(rank)
    if not matching:
        return _NOTHING
    sizes = (1, 2, 3) if "faces-any" in state.rules else (1, 3) if "faces-three" in state.rules else (1,)
    return {set_of(cards) for size in sizes for cards in combinations(members(matching), size)}


def _built_on(state: State, rank: int, value: int, groups: Groups, splitting: set[Cards]) -> set[Cards]:
    """The sets of table cards with which a card of `rank` makes a build of `value`."""
    # The loose cards that complete the played card's own group, and any further groups.
    partners = groups.get(value - rank, [])
    if rank == ACE and value == HIGH_ACE:
        partners = [0, *partners]
    joined = {partner | cards for partner in partners for cards in splitting if not partner & cards}

    on_builds: set[Cards] = set()
    for build in state.builds:
        if build.value == value:  # Add.
            on_builds.update([build.cards | cards for cards in joined])
        elif build.value + rank == value and _may_raise(state, build):
            on_builds.update([build.cards | cards for cards in splitting])
    if on_builds and "merge-builds" in state.rules:
        on_builds = unions([build.cards for build in state.builds if build.value == value], on_builds)

    joined.discard(0)  # A start needs a loose card.
    return joined | on_builds


def _may_raise(state: State, build: Build) -> bool:
    return build.is_single and not (build.owner == state.turn and "no-own-raise" in state.rules)


def _keeps_cover(play: Play, hand: Hand, owned: list[Build]) -> bool:
    """Whether the mover still holds a card for every build that they own after the play."""
    card, cards, value = play
    values = [build.value for build in owned if not build.cards & cards]
    return covers(without(hand, card), [*values, value] if value else values)


def _broken_rule(state: State, play: Play) -> str:
    """Words for why a play of cards that are all there is not legal."""
    card, cards, value = play
    owned = [build for build in state.builds if build.owner == state.turn]
    if not cards and owned and "owner-trails" not in state.rules:
        return "a player who owns a build may not trail"
    if not _keeps_cover(play, state.hands[state.turn], owned):
        return "a player must still hold a card of the value of each build that they own"
    if not cards:
        return f"{NAMES[card]} can capture, so it may not be trailed"
    if value:
        return f"{NAMES[card]} cannot start, add to or raise a build of {value} with those cards"
    return f"{NAMES[card]} cannot take those cards: they do not match it or add up to it as the rules require"
