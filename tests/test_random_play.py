"""Seeded random play under random rules: every invariant, with `casino.reference` as the second opinion.

For a longer run, set CASINO_RANDOM_SEEDS to a range such as `100:2000`.
"""

import os
import pickle
import random
import re
from collections import Counter
from dataclasses import asdict

import casino
import made_up
import pytest
from casino import Move, Position, Rules, _core, reference
from casino.reference import game
from casino.reference.rules import WORDS, read_rules
from made_up import PACK, names, values

SEEDS = range(*map(int, os.environ.get("CASINO_RANDOM_SEEDS", "0:100").split(":")))
MOST_MOVES = 2000  # Past this many, a position's moves take too long to compare with the reference.

# How much each style of play likes each kind of move. Trailers crowd the table, and builders cover it with builds.
STYLES = [
    {"trail": 1, "capture": 1, "build": 1},
    {"trail": 60, "capture": 1, "build": 1},
    {"trail": 6, "capture": 1, "build": 60},
]


def test_the_engines_know_the_same_words():
    assert set(_core.HOUSE_RULES) == WORDS


@pytest.mark.parametrize("seed", SEEDS[::10])
def test_rules_are_read_or_refused_alike(seed):
    rng = random.Random(seed)
    for _ in range(100):
        text = " ".join(made_up.random_words(rng) + made_up.random_words(rng)[: rng.randint(0, 2)])
        try:
            expected = str(read_rules(text))
        except casino.NotationError:
            with pytest.raises(casino.NotationError):
                Rules(text)
        else:
            assert str(Rules(text)) == expected, text


@pytest.mark.parametrize("seed", SEEDS[::10])
def test_a_position_under_other_rules_is_read_or_refused_alike(seed):
    def reading(engine, text):
        try:
            return str(engine.Position(text))
        except (casino.NotationError, casino.InvalidPositionError):
            return None

    rng = random.Random(seed)
    for _ in range(20):
        fields, _, rules = str(made_up.with_builds(rng)).partition("; rules:")
        words = set(rules.split()) ^ {rng.choice([*made_up.RARE, "low-aces", "no-builds", "carry-ties", "spade"])}
        for table in (fields, re.sub(r" =\d+", "", fields)):  # A build's value may be left out if it can have no other.
            text = f"{table}; rules: {' '.join(sorted(words))}"
            assert reading(casino, text) == reading(reference, text), text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_whole_round(seed):
    rng = random.Random(seed)
    players, rules = made_up.random_rules(rng)
    position = Position.deal(players=players, seed=seed, rules=rules, dealer=rng.randrange(players))
    played = play_out(position, STYLES[seed % len(STYLES)], rng)
    assert len(played) == 48
    check_solver(played[-rng.randint(1, 7)], rng)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_ending_with_several_builds(seed):
    rng = random.Random(seed)
    for _ in range(3):
        played = play_out(made_up.with_builds(rng), rng.choice(STYLES), rng)
        check_solver(played[-min(len(played), rng.randint(1, 5))], rng)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_crowded_table(seed):
    rng = random.Random(seed)
    position = made_up.crowded(rng, MOST_MOVES)
    checked_moves(position, reference.Position(str(position)), rng)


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
            check_the_game(position, twin, rng)
            return played
        moves = checked_moves(position, twin, rng)
        if len(moves) > MOST_MOVES // 4 or len(position.loose) > 16:  # Thin the table before it gets out of hand.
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
        assert any(build.value in values(card, position.rules) for card in position.hands[build.owner]), text


def check_ending(position):
    """The table is cleared and, if the whole pack was won, only a tie leaves a prize unscored."""
    assert not [*position.builds, *position.stock, *position.legal_moves()], position
    assert not position.loose or position.last is None, position
    piles = [[] for _ in position.score()]
    for seat, pile in enumerate(position.piles):
        piles[position.side_of(seat)] += pile
    if sum(map(len, piles)) < len(PACK):
        return

    def has_leader(counts):
        return counts.count(max(counts)) == 1

    rules = read_rules(str(position.rules))
    worth = rules.numbers
    cards = (worth["cards"] + position.pot[0]) * has_leader([len(pile) for pile in piles])
    spades = (worth["spades"] + position.pot[1]) * has_leader([names(pile).count("S") for pile in piles])
    others = worth["big-casino"] + worth["little-casino"] + 4 + worth["last-capture"]
    expected = cards + (14 if "spade" in rules.words else spades) + others
    assert sum(score.total - score.sweeps for score in position.score()) == expected, position


def check_the_game(end, twin, rng):
    """What the round does to the scores, the pot and the next round's rules, and who wins the game."""
    for _ in range(3):
        before = close_scores(end, rng)
        scores, winner, pot = _core.end_round(end, before)
        assert list(scores) == game.scores_after(twin._state, before), (end, before)
        assert winner == game.winner(twin._state, before), (end, before)
        assert pot == game.next_pot(twin._state), end
        assert str(_core.round_rules(end.rules, before)) == str(game.round_rules(twin._state.rules, before)), end


def close_scores(position, rng):
    """Scores before the round that leave each side near the target, but none past it."""
    target = position.rules.target
    return [max(0, target - 1 - rng.randint(0, score.total + 3)) for score in position.score()]


def checked_moves(position, twin, rng):
    """The legal moves, once every way of asking for them has agreed."""
    moves = position.legal_moves()
    assert moves, position
    assert len(set(moves)) == len(moves) == position.count_moves(), position
    assert list(position.iter_moves()) == moves, position
    if len(moves) <= MOST_MOVES:
        assert sorted(map(str, moves)) == sorted(map(str, twin.legal_moves())), position

    legal = set(moves)
    check_choices(position, moves, rng)
    for move in rng.sample(moves, min(len(moves), 3)):
        assert position.is_legal(move), (position, move)
        check_groups(position, move)
        for other in near_misses(position, move, rng):
            assert position.is_legal(other) == (other in legal), (position, other)
            if other not in legal:
                with pytest.raises(casino.IllegalMoveError):
                    position.play(other)
    return moves


def check_choices(position, moves, rng):
    """Chooses a card, then table cards or builds one by one, mostly among those that can still lead to a move."""
    card, chosen = rng.choice(position.hands[position.turn]), set()
    pieces = [{loose} for loose in position.loose] + [set(build.cards) for build in position.builds]
    reachable = {move: set(move.cards) for move in moves if move.card == card}
    while True:
        reachable = {move: cards for move, cards in reachable.items() if chosen <= cards}
        finished, addable = _core.choices(position, card, chosen)
        context = (position, card, chosen)
        assert sorted(finished) == sorted(move for move, cards in reachable.items() if cards == chosen), context
        assert addable == (tuple(sorted(set().union(*reachable.values()) - chosen)) if reachable else None), context
        if not addable:
            return
        stray = rng.random() < 0.2
        chosen |= rng.choice([piece for piece in pieces if not piece <= chosen and (stray or piece <= set(addable))])


def near_misses(position, move, rng):
    """Moves that differ from a legal one in one respect. Some of them are legal too."""
    card, cards, value = move.card, set(move.cards), move.value
    hand = position.hands[position.turn]
    changes = [
        (rng.choice(hand), cards, value),
        (card, set(), None),
        (card, cards, None if value else rng.choice(values(rng.choice(hand), position.rules) or [None])),
        (card, cards, rng.randint(1, 16)),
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
        return {1, 14} if total == 1 and not builds and read_rules(str(position.rules)).has_high_aces else {total}

    targets = {move.value} if move.value else set(values(move.card, position.rules) or [move.card.rank])
    assert targets.intersection(*map(worths, groups)), context


def check_solver(position, rng):
    """Half the time for the lead, and half for the game."""
    twin = reference.Position(str(position))
    side, scores = rng.randrange(len(position.score())), rng.choice([None, close_scores(position, rng)])
    context = (position, side, scores)
    solution = casino.solve(position, side=side, scores=scores, threads=1)
    expected = reference.solve(twin, side=side, scores=scores)
    assert (solution.outcome, solution.value) == (expected.outcome, expected.value), context
    for move in solution.line:
        twin = twin.play(str(move))
    assert twin.is_over, context
    reached = reference.solve(twin, side=side, scores=scores)
    assert (reached.outcome, reached.value) == (expected.outcome, expected.value), context
