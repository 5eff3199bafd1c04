"""Views: their notation, which ones are refused, and that their samples are uniform."""

import itertools
import json
import math
import re
from collections import Counter

import pytest
from casino import Card, IllegalMoveError, InvalidPositionError, NotationError, Position, View

from seeds import cases

PACK = [Card.from_index(index) for index in range(52)]
TALLIED = "hands: 4D 8C / 2 hidden; table: -; turn: 0; piles: AC 10D 17 hidden (6 spades, 1 ace) / 29 hidden; last: 1"


def test_a_view_shows_one_hand_and_all_that_is_public():
    position = Position.deal(players=3, seed=2, rules="sweeps")
    for _ in range(20):
        position = position.play(max(position.legal_moves()))
    view = position.view(1)
    assert (view.seat, view.hand) == (1, position.hands[1])
    assert (view.hand_sizes, view.stock_size) == (tuple(map(len, position.hands)), len(position.stock))
    assert view.pile_sizes == tuple(map(len, position.piles))
    assert view.unseen == tuple(sorted(position.hands[0] + position.hands[2] + position.stock))
    for name in ["loose", "builds", "turn", "piles", "last", "sweeps", "rules", "is_over", "is_last_deal"]:
        assert getattr(view, name) == getattr(position, name)
    assert view.score() == position.score()
    assert not hasattr(view, "hands")
    assert not hasattr(view, "stock")
    data = json.loads(json.dumps(view.to_dict()))
    assert (data["text"], data["hand"], data["hand_sizes"]) == (
        str(view),
        list(map(str, view.hand)),
        list(view.hand_sizes),
    )
    assert not {"hands", "stock"} & data.keys()


def test_only_the_movers_view_has_moves():
    view = View("hands: 1 hidden / 2S")
    assert not view.is_legal("2S trails")
    for ask in [view.legal_moves, view.iter_moves, view.count_moves, lambda: view.parse_move("2S trails")]:
        with pytest.raises(IllegalMoveError, match="seat 0's turn"):
            ask()
    assert View("hands: 0 hidden / -").legal_moves() == []


def test_every_view_survives_text_and_its_samples_fit_it():
    for seed, case in enumerate(cases("moves", "house-moves", "house-rare")):
        position = Position(case["position"])
        for seat in range(position.players):
            view = position.view(seat)
            sample = view.sample(seed=seed)
            assert View(str(view)) == sample.view(seat) == view
            assert Position(str(sample)) == sample


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("hands: 4d,8c/2 HIDDEN; piles: ac td 17 hidden(1 aces 6 spade) / rest; last: 1", TALLIED),
        ("hands: 4D 8C / 2 hidden; piles: AC 10D rest (6 spades, 1 ace) / 29 hidden; last: 1", TALLIED),
        (
            "hands: 4D / rest; piles: - / 50 hidden",
            "hands: 4D / 1 hidden; table: -; turn: 0; piles: - / 50 hidden; last: 1",
        ),
        ("hands: - / 1 hidden", "hands: - / 1 hidden; table: -; turn: 1"),
        ("hands: - / 4D; stock: 0 hidden; piles: 0 hidden (0 aces) / -", "hands: 0 hidden / 4D; table: -; turn: 1"),
        ("hands: - / 0 hidden; table: AS; last: 1", "hands: - / 0 hidden; table: -; turn: 0; piles: - / AS; last: 1"),
    ],
)
def test_a_typed_view_has_one_canonical_form(typed, canonical):
    assert str(View(typed)) == canonical
    assert View(typed) == View(canonical)


def test_a_view_is_made_from_fields():
    view = View(hands=[[Card("4D"), "8C"], "2 hidden"], piles="AC 10D 17 hidden (6 spades, 1 ace) / rest", last=1)
    assert view == View(TALLIED)
    assert (view.pile_sizes, len(view.unseen)) == ((19, 29), 48)
    with pytest.raises(ValueError, match="hidden cards"):
        view.score()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("hands: 4D / 2S", "one hand"),
        ("hands: 1 hidden / 1 hidden", "one hand"),
        ("hands: 4D 1 hidden / 2 hidden", "one hand"),
        ("hands: - / -", "one hand"),
        ("hands: 4D / hidden", "needs a number"),
        ("hands: 4D / one hidden", "'one'"),
        ("hands: 4D / 1 hidden (1 ace)", "only a pile"),
        ("hands: 4D / 1 hidden; stock: 2C; rules: draw", "stock"),
        ("hands: 4D / 1 hidden; piles: 2 hidden rest / -", "'rest' is too much"),
        ("hands: 4D / 1 hidden; piles: 4 hidden (1 heart) / -", "'heart'"),
        ("hands: 4D / 1 hidden; piles: 4 hidden (1 ace, 2 aces) / -", "twice"),
        ("hands: 4D / 1 hidden; piles: 4 hidden (1 ace / -", "no ')' closes"),
    ],
)
def test_an_unreadable_view_is_refused(text, reason):
    with pytest.raises(NotationError, match=re.escape(reason)):
        View(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("hands: 4D / 3 hidden", "each seat plays once"),
        ("hands: 4D / 1 hidden; stock: 7 hidden", "whole deals"),
        ("hands: 4D / 1 hidden; stock: 264 hidden", "more cards than the pack"),
        ("hands: 4D / 1 hidden; stock: 48 hidden; table: 2C 3C 4C", "49 cards are hidden"),
        ("hands: 4D / 1 hidden; piles: 2 hidden / 2 hidden", "last"),
        ("hands: 4D / 1 hidden; table: [3H 5S =8 @0]", "value 8"),
        ("hands: 8C / 1 hidden; table: 8D 8H 8S [3H 5S =8 @1]", "too few are unseen"),
        ("hands: 8C / 1 hidden; table: [3H 5S =8 @1] [3C 4C =7 @1]", "need 2 cards in its hand"),
        ("hands: AH / 2 hidden; table: [AC AD =1 @1] [6C 8D =14 @1]; rules: royal", "two aces"),
        ("hands: 4D / 1 hidden; piles: 2 hidden (3 spades) / -", "more spades than cards"),
        ("hands: AD / 1 hidden; piles: 9 hidden (4 aces) / -", "leave only 3 aces"),
        ("hands: 4D / 1 hidden; piles: 9 hidden (0 spades, 4 aces) / -", "no deal fits"),
        ("hands: 4D / 1 hidden; piles: 9 hidden (7 spades) / 9 hidden (7 spades); last: 0", "no deal fits"),
        ("hands: 8C / 1 hidden / 1 hidden; table: 8D 8H [3H 5S =8 @1] [2C 6C =8 @2]", "no deal fits"),
        ("hands: 8C / 1 hidden; table: 8D 8H [3H 5D =8 @1]; piles: 13 hidden (13 spades) / -", "no deal fits"),
    ],
)
def test_a_view_that_no_deal_fits_is_refused(text, reason):
    with pytest.raises(InvalidPositionError, match=re.escape(reason)):
        View(text)


def spades(cards):
    return sum(card.suit == "S" for card in cards)


def holds(cards, rank):
    return sum(card.rank == rank for card in cards)


def hidden_part(view, position):
    """The hidden hands, then the hidden part of each pile that has one, then each card of the stock."""
    hands = [hand for seat, hand in enumerate(position.hands) if seat != view.seat]
    piles = [set(pile) - set(named) for pile, named in zip(position.piles, view.piles, strict=True) if pile != named]
    return tuple(map(frozenset, [*hands, *piles, *([card] for card in position.stock)]))


def deals(cards, sizes):
    if not sizes:
        yield ()
        return
    for first in map(frozenset, itertools.combinations(cards, sizes[0])):
        yield from ((first, *others) for others in deals(cards - first, sizes[1:]))


@pytest.mark.parametrize(
    ("fields", "unseen", "fits"),
    [
        pytest.param(
            "hands: KC / 1 hidden; stock: 2 hidden; rules: draw; piles: {} / -",
            "2C 3C 4C 5C 6C",
            lambda *_: True,
            id="free",
        ),
        pytest.param(
            "hands: KC KD KH / 3 hidden; table: [3H 5S =8 @1]; piles: {} / -",
            "8C 8D 8H 2C 3C 4C 5C",
            lambda hand: holds(hand, 8),
            id="one owner",
        ),
        pytest.param(
            "hands: KC KD / 2 hidden / 2 hidden; table: [3H 5S =8 @1] [2H 6S =8 @2] [3S 4S =7 @2]; piles: {} / - / -",
            "8C 8D 8H 7C 7D 2C 3C",
            lambda first, second: holds(first, 8) and holds(second, 8) and holds(second, 7),
            id="rival owners",
        ),
        pytest.param(
            "hands: KC KD KH / 3 hidden; table: [6C 8D =14 @1] [5C 9D =14 @1]; rules: royal draw; stock: 1 hidden;"
            "piles: {} / -",
            "AC AD AS 2C 3C 4C",
            lambda hand, _: holds(hand, 1),
            id="high ace",
        ),
        pytest.param(
            "hands: KC KD KH / 3 hidden; table: [AC AD =1 @1] [6C 8D =14 @1]; rules: royal; piles: {} / -",
            "AH AS 2C 3C 4C 5C",
            lambda hand: holds(hand, 1) == 2,
            id="two aces",
        ),
        pytest.param(
            "hands: KC KD / 2 hidden; table: [3H 5D =8 @1]; piles: {} 3 hidden (1 spade, 1 ace) / 2 hidden (1 spade)",
            "AS AC AD 8S 8C 2S 3S 4C",
            lambda hand, own, other: holds(hand, 8) and (spades(own), holds(own, 1), spades(other)) == (1, 1, 1),
            id="owner and tallies",
        ),
    ],
)
def test_samples_are_uniform_among_the_deals_that_fit(fields, unseen, fits):
    pile = " ".join(str(card) for card in PACK if str(card) not in re.findall(r"\w+", f"{fields} {unseen}"))
    view = View(fields.format(pile) + "; last: 0")
    sizes = [len(part) for part in hidden_part(view, view.sample(seed=0))]
    possible = {deal for deal in deals(set(view.unseen), sizes) if fits(*deal)}
    expected = 40
    counts = Counter(hidden_part(view, view.sample(seed=seed)) for seed in range(expected * len(possible)))
    assert counts.keys() == possible
    chi_square, freedom = sum((count - expected) ** 2 / expected for count in counts.values()), len(possible) - 1
    assert chi_square < freedom + 4 * math.sqrt(2 * freedom)


def test_tallies_over_a_whole_pack_are_met_and_share_the_cards_fairly():
    tallies = "9 hidden (0 spades, 0 aces) / 13 hidden (12 spades, 0 aces) / 9 hidden (1 ace) / 9 hidden (0 spades)"
    view = View(hands="KC / 1 hidden / 1 hidden / 1 hidden", piles=tallies, last=0)
    samples = [view.sample(seed=seed).piles for seed in range(2000)]
    assert {(spades(a), spades(b), holds(a + b, 1), holds(c, 1), spades(d)) for a, b, c, d in samples} == {
        (0, 12, 0, 1, 0)
    }
    # The first pile is any 9 of the 35 unseen cards that are neither spades nor aces.
    counts = Counter(card for piles in samples for card in piles[0])
    assert len(counts) == 35
    assert all(abs(count / len(samples) - 9 / 35) < 0.04 for count in counts.values())


def test_a_seed_repeats_a_sample():
    view = Position.deal(seed=1).view(0)
    assert view.sample(seed=5) == view.sample(seed=5) != view.sample(seed=6)
    assert view.sample() != view.sample()
