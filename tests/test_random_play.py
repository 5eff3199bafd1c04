"""Seeded random play under random rules: every invariant, with `casino.reference` as the second opinion.

For a longer run, set CASINO_RANDOM_SEEDS to a range such as `100:2000`.
"""

import os
import pickle
import random
from collections import Counter
from dataclasses import asdict

import casino
import pytest
from casino import Card, Move, Position, _core, reference

SEEDS = range(*map(int, os.environ.get("CASINO_RANDOM_SEEDS", "0:100").split(":")))
PACK = [Card.from_index(index) for index in range(52)]
FACE_RULES = ["royal", "faces-three", "faces-any"]
MOST_MOVES = 2000  # Past this many, a position's moves take too long to compare with the reference.

# How much each style of play likes each kind of move. Trailers crowd the table, and builders cover it with builds.
STYLES = [
    {"trail": 1, "capture": 1, "build": 1},
    {"trail": 60, "capture": 1, "build": 1},
    {"trail": 6, "capture": 1, "build": 60},
]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_whole_round(seed):
    rng = random.Random(seed)
    players, words = random_rules(rng)
    position = Position.deal(players=players, seed=seed, rules=" ".join(words), dealer=rng.randrange(players))
    played = play_out(position, STYLES[seed % len(STYLES)], rng)
    assert len(played) == 48
    check_solver(played[-rng.randint(1, 7)], rng)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_ending_with_several_builds(seed):
    rng = random.Random(seed)
    for _ in range(3):
        played = play_out(constructed_position(rng), rng.choice(STYLES), rng)
        check_solver(played[-min(len(played), rng.randint(1, 4))], rng)


def random_rules(rng, likely=()):
    """A number of players, and house rules that suit it and each other."""
    players = rng.choice([2, 2, 3, 4])
    odds = rng.choice([0, 0.2, 0.5])
    words = [word for word in _core.HOUSE_RULES if rng.random() < (0.5 if word in likely else odds)]
    face_rule = rng.choice([word for word in words if word in FACE_RULES] or [None])
    words = [word for word in words if word == face_rule or word not in FACE_RULES]
    if players != 4 and "partners" in words:
        words.remove("partners")
    return players, [*words, rng.choice(["", "", "target=11", "target=21", "target=61"])]


def constructed_position(rng):
    """A last deal with up to five builds and many low cards, which real play seldom reaches."""
    players, words = random_rules(rng, likely=("royal", "build-sums", "merge-builds"))
    royal = "royal" in words
    free = sorted(PACK, key=lambda card: rng.random() * (2 if card.rank == 1 else 4 + card.rank))
    size = rng.randint(2, 3)
    dealt = rng.sample(free[:36], players * size)
    hands = [dealt[seat::players] for seat in range(players)]
    free = [card for card in free if card not in dealt]

    # One value for each card in a hand, so that an owner holds what all of its builds need.
    options = [(seat, rng.choice(values(card, royal))) for seat, hand in enumerate(hands) for card in hand]
    options = [(seat, value) for seat, value in options if value]
    builds = []
    for owner, value in rng.choices(options, k=rng.randint(2, 5)) if options else []:
        cards = []
        for _ in range(rng.choice([1, 1, 2])):
            cards += random_group(value, [card for card in free if card not in cards], royal, rng)
        if len(cards) >= 2:
            free = [card for card in free if card not in cards]
            builds.append(f"[{names(cards)} ={value} @{owner}]")

    loose = rng.sample(free[:16], rng.randint(0, 7))
    return Position(
        f"hands: {' / '.join(map(names, hands))}; table: {names(loose)} {' '.join(builds)}; "
        f"turn: {rng.randrange(players)}; rules: {' '.join(words).strip() or 'standard'}"
    )


def random_group(value, cards, royal, rng):
    """Some of the cards that add up to the value, or none if the attempt fails."""
    group = []
    for card in rng.sample(cards, len(cards)):
        worth = rng.choice(values(card, royal))
        if 0 < worth <= value:
            group.append(card)
            value -= worth
    return [] if value else group


def values(card, royal):
    """What a card may count as, with 0 for a face card."""
    if royal:
        return [1, 14] if card.rank == 1 else [card.rank]
    return [card.rank if card.rank <= 10 else 0]


def names(cards):
    return " ".join(map(str, cards))


def play_out(position, style, rng):
    """Plays to the end of the round, checking every step. Returns the positions that were played from."""
    in_play = sorted(every_card(position))
    twin = reference.Position(str(position))
    played = []
    while True:
        assert sorted(every_card(position)) == in_play, position
        check_state(position, twin)
        if position.is_over:
            check_ending(position)
            return played
        moves = checked_moves(position, twin, rng)
        if position.count_moves() > MOST_MOVES // 4:  # Thin the table before it gets out of hand.
            style = {"trail": 1, "capture": 1000, "build": 1}
        kinds = Counter(move.kind for move in moves)
        (move,) = rng.choices(moves, [style[move.kind] / kinds[move.kind] for move in moves])
        check_groups(position, move)
        assert Move(str(move)) == pickle.loads(pickle.dumps(move)) == position.parse_move(str(move)) == move
        played.append(position)
        position, twin = position.play(move), twin.play(str(move))


def every_card(position):
    places = [*position.hands, position.loose, *(b.cards for b in position.builds), position.stock, *position.piles]
    return [card for place in places for card in place]


def check_state(position, twin):
    text = str(position)
    assert text == str(twin)
    assert Position(text) == pickle.loads(pickle.dumps(position)) == position, text
    assert reference.Position(text) == twin, text
    assert position.is_over == twin.is_over, text
    for score, expected in zip(position.score(), twin.score(), strict=True):
        points = asdict(expected)
        assert {name: getattr(score, name) for name in points} == points, text
        assert score.total == sum(points.values()), text
    # An owner always holds the card for a build, so none can outlast its hand.
    for build in position.builds:
        assert any(build.value in values(card, is_royal(position)) for card in position.hands[build.owner]), text


def check_ending(position):
    """The table is cleared and, if the whole pack was won, only a tie leaves points unscored."""
    assert not [*position.builds, *position.stock, *position.legal_moves()], position
    assert not position.loose or position.last is None, position
    piles = [[] for _ in position.score()]
    for seat, pile in enumerate(position.piles):
        piles[position.side_of(seat)] += pile
    if sum(map(len, piles)) < len(PACK):
        return

    def has_leader(counts):
        return counts.count(max(counts)) == 1

    cards = 3 * has_leader([len(pile) for pile in piles])
    spades = has_leader([sum(card.suit == "S" for card in pile) for pile in piles])
    expected = cards + (14 if "spade" in position.rules.words else spades) + 2 + 1 + 4 + sum(position.sweeps)
    assert sum(score.total for score in position.score()) == expected, position


def checked_moves(position, twin, rng):
    """The legal moves, once every way of asking for them has agreed."""
    moves = position.legal_moves()
    assert moves, position
    assert len(set(moves)) == len(moves) == position.count_moves(), position
    assert list(position.iter_moves()) == moves, position
    if len(moves) <= MOST_MOVES:
        assert sorted(map(str, moves)) == sorted(map(str, twin.legal_moves())), position

    legal = set(moves)
    for move in rng.sample(moves, min(len(moves), 3)):
        assert position.is_legal(move), (position, move)
        check_groups(position, move)
        for other in near_misses(position, move, rng):
            assert position.is_legal(other) == (other in legal), (position, other)
            if other not in legal:
                with pytest.raises(casino.IllegalMoveError):
                    position.play(other)
    return moves


def near_misses(position, move, rng):
    """Moves that differ from a legal one in one respect. Some of them are legal too."""
    card, cards, value = move.card, set(move.cards), move.value
    hand = position.hands[position.turn]
    changes = [
        (rng.choice(hand), cards, value),
        (card, set(), None),
        (card, cards, None if value else rng.choice(values(rng.choice(hand), is_royal(position)))),
        (card, cards, rng.randint(1, 14)),
        (card, cards ^ {rng.choice(PACK)}, value),
        (card, cards ^ set(rng.sample(position.loose, min(len(position.loose), rng.randint(1, 2)))), value),
        *[(card, cards ^ set(build.cards), value) for build in position.builds],
    ]
    for card, cards, value in changes:
        verb = "trails" if not cards else f"builds {value} with" if value else "takes"
        if card not in cards:
            yield Move(f"{card} {verb} {names(sorted(cards))}")


def check_groups(position, move):
    """The groups hold each card of the move once, keep builds whole, and are each worth what they must be."""
    groups = position.groups(move)
    context = (position, move, groups)
    expected = [*move.cards, move.card] if move.kind == "build" else move.cards
    assert sorted(card for group in groups for card in group) == sorted(expected), context

    def worths(group):
        builds = [build for build in position.builds if set(build.cards) & set(group)]
        assert all(set(build.cards) <= set(group) for build in builds), context
        others = [card for card in group if not any(card in build.cards for build in builds)]
        total = sum(build.value for build in builds) + sum(card.rank for card in others)
        return {1, 14} if total == 1 and not builds and is_royal(position) else {total}

    targets = {move.value} if move.value else {1, 14} if move.card.rank == 1 else {move.card.rank}
    assert targets.intersection(*map(worths, groups)), context


def check_solver(position, rng):
    twin = reference.Position(str(position))
    side = rng.randrange(len(position.score()))
    solution = casino.solve(position, side=side, threads=1)
    assert solution.value == reference.solve(twin, side=side).value, (position, side)
    for move in solution.line:
        twin = twin.play(str(move))
    totals = [score.total for score in twin.score()]
    assert twin.is_over, (position, side)
    assert totals.pop(side) - max(totals) == solution.value, (position, side)


def is_royal(position):
    return "royal" in position.rules.words
