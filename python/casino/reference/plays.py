"""The legal plays, under any house rules."""

from collections.abc import Iterable
from itertools import combinations

from casino.errors import IllegalMoveError
from casino.reference.cards import ACE, HIGH_ACE, NAMES, PACK, RANK, Card, Cards, members, of_rank
from casino.reference.groups import groups, sums, unions
from casino.reference.rules import Rules
from casino.reference.state import Build, Hand, Play, State, without


def legal_plays(state: State, usable: Cards = PACK) -> list[Play]:
    """Every legal play, once. Those that use a loose card outside `usable` are left out."""
    hand, loose, words, values = state.hands[0], state.loose & usable, state.rules.words, state.rules.values
    plays: list[Play] = []
    for card in hand:
        plays.append((card, 0, 0))
        for cards in _captures(state, card, loose) if values[card] else _face_captures(state, card, loose):
            plays.append((card, cards, 0))
        if values[card] and "no-builds" not in words:
            rank, tried = RANK[card], []
            for kept in hand:
                if kept != card:
                    for value in values[kept]:
                        if value >= rank and value not in tried:
                            tried.append(value)
                            for cards in _built_on(state, rank, value, loose):
                                plays.append((card, cards, value))

    if state.builds:
        plays = _within_duties(state, plays)
    if "must-capture" in words:
        capturers = {card for card, cards, value in plays if cards and not value}
        plays = [play for play in plays if play[1] or play[0] not in capturers]
    if "must-pair" in words:
        plays = [play for play in plays if play[1] or not _matches(state, play[0])]
    return plays


def check(state: State, play: Play) -> None:
    """Raises `IllegalMoveError`, with the reason, unless the play is legal."""
    card, cards, _ = play
    if state.is_over:
        raise IllegalMoveError("the round is over")
    if card not in state.hands[0]:
        raise IllegalMoveError(f"{NAMES[card]} is not in the hand of seat {state.turn}")
    if missing := cards & ~state.loose & ~sum(build.cards for build in state.builds):
        raise IllegalMoveError(f"{NAMES[members(missing)[0]]} is not on the table")
    if any(build.cards & cards and build.cards & ~cards for build in state.builds):
        raise IllegalMoveError("a build is never taken apart: name all of its cards")
    # Only a trail under `must-capture` depends on plays with other loose cards than its own.
    if play not in legal_plays(state, PACK if not cards and "must-capture" in state.rules.words else cards):
        raise IllegalMoveError(_broken_rule(state, play))


def covers(hand: Hand, values: Iterable[int], rules: Rules) -> bool:
    """Whether the hand has a card for each different value. A 1 and a 14 need an ace each."""
    unused = list(hand)
    for value in set(values):
        for card in unused:
            if value in rules.values[card]:
                unused.remove(card)
                break
        else:
            return False
    return True


def _captures(state: State, card: Card, loose: Cards) -> Iterable[Cards]:
    """The sets of table cards that a number card can take."""
    rules = state.rules
    taken = None
    for value in rules.values[card]:
        if takeable := groups(loose, value, rules, state.builds):
            found = unions(takeable)
            found.remove(0)
            if "take-all" in rules.words:
                on_table = groups(state.loose, value, rules, state.builds)
                found = {cards for cards in found if all(cards & group for group in on_table)}
            taken = taken | found if taken else found
    if taken and "must-pair" in rules.words and (matches := _matches(state, card)):
        return [cards for cards in taken if cards & matches == matches]
    return taken or ()


def _face_captures(state: State, card: Card, loose: Cards) -> Iterable[Cards]:
    matches = state.loose & of_rank(RANK[card])
    if not matches:
        return ()
    words = state.rules.words
    sizes = [1, 2, 3] if "faces-any" in words else [1, 3] if "faces-three" in words else [1]
    if "must-pair" in words or "take-all" in words:
        sizes = [max(size for size in sizes if size <= matches.bit_count())]
    singly = sums(matches & loose, RANK[card])
    return singly if sizes == [1] else [sum(cards) for size in sizes for cards in combinations(singly, size)]


def _matches(state: State, card: Card) -> Cards:
    """The loose cards that a card could take alone: none, if it captures only as 14 or more."""
    return state.loose & of_rank(min(state.rules.values[card], default=RANK[card]))


def _built_on(state: State, rank: int, value: int, loose: Cards) -> Iterable[Cards]:
    """The sets of table cards with which a card of `rank` makes a build of `value`."""
    # First the played card's own group: the loose cards that complete it, and any build that it goes on.
    own = sums(loose, value - rank)
    if value == HIGH_ACE and rank == ACE and state.rules.has_high_aces:
        own.append(0)
    if state.builds:
        own = _with_builds(state, rank, value, loose, own)
    if not own:
        return ()
    found = unions(groups(loose, value, state.rules), own)
    found.discard(0)  # The played card is no build by itself.
    return found


def _with_builds(state: State, rank: int, value: int, loose: Cards, starts: list[Cards]) -> list[Cards]:
    """The starts, adds and raises to `value`, each with no loose cards but those of the played card's own group."""
    words = state.rules.words
    same_value, raises = [], []
    for build in state.builds:
        missing = value - rank - build.value
        if build.value == value:
            same_value.append(build.cards)
        elif (missing == 0 or (missing > 0 and "loose-raise" in words)) and _may_raise(state, build):
            raises += [build.cards | cards for cards in sums(loose, missing)]
    if not same_value:
        return starts + raises
    adds = [build | cards for build in same_value for cards in starts]
    if "one-build" in words:
        return adds + [same_value[0] | cards for cards in raises]
    if "merge-builds" in words:
        return [*starts, *unions(same_value, adds + raises)]
    return starts + adds + raises


def _may_raise(state: State, build: Build) -> bool:
    return build.is_single and not (build.owner == state.turn and "no-own-raise" in state.rules.words)


def _within_duties(state: State, plays: list[Play]) -> list[Play]:
    """The plays that the duties of a build's owner allow."""
    rules = state.rules
    owed = [(build.value,) for build in state.builds if build.owner == state.turn]
    if not owed:
        return plays
    if "owner-trails" not in rules.words:
        plays = [play for play in plays if play[1]]
    if rules.has_high_aces:
        return [play for play in plays if _keeps_cover(state, play)]
    # Every card has one value at most, so a build can lose its card only if that is played.
    return [play for play in plays if rules.values[play[0]] not in owed or _keeps_cover(state, play)]


def _keeps_cover(state: State, play: Play) -> bool:
    """Whether the mover still holds a card for every build that they own after the play."""
    card, cards, value = play
    owed = [value] if value else []
    for build in state.builds:
        if build.owner == state.turn and not build.cards & cards:
            owed.append(build.value)
    return not owed or covers(without(state.hands[0], card), owed, state.rules)


def _broken_rule(state: State, play: Play) -> str:
    """Words for why a play of cards that are all there is not legal."""
    card, cards, value = play
    owned = [build for build in state.builds if build.owner == state.turn]
    if value and "no-builds" in state.rules.words:
        return "nobody builds under 'no-builds'"
    if not cards and owned and "owner-trails" not in state.rules.words:
        return "a player who owns a build may not trail"
    if not _keeps_cover(state, play):
        return "a player must still hold a card of the value of each build that they own"
    if not cards:
        return f"{NAMES[card]} can capture, so it may not be trailed"
    if value:
        return f"{NAMES[card]} cannot start, add to or raise a build of {value} with those cards"
    return f"{NAMES[card]} cannot take those cards: they do not match it or add up to it as the rules require"
