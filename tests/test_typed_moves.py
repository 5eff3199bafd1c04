"""Moves as people type them, alone and against a position."""

import itertools
import random
import re

import pytest
from casino import AmbiguousMoveError, IllegalMoveError, Move, NotationError, Position

from seeds import cases

POSITION = Position("hands: 3D 8C KS / 2S 9H 9S; table: 2C 5H 6S 8D KC KD [4C 5S =9 @1]")


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        ("5H trails", ["5h TRAIL", "trail 5H", "Trails ♥5", " “5H trails” # why not\n"]),
        ("8C takes 3H 5D", ["8c take 5d,3h", "take 8C 3H 5D", "take 3H 5D with 8C", "C8 takes [H3 D5]"]),
        ("3D builds 8 with 5H", ["3d build 8 5h", "build 3D 8 with 5H", "build 8 with 3D 5H", "build 8 3D 5H"]),
        ("AD takes AC", ["DA takes CA", "ad takes ac"]),
        ("10D takes 10C", ["D10 takes CX", "DT takes TC"]),
    ],
)
def test_a_move_has_many_spellings(move, spellings):
    assert [str(Move(text)) for text in spellings] == [move] * len(spellings)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("8C", "'8C' is not a move"),
        ("8C eats 8D", "'eats'"),
        ("grab 8C 8D", "'grab'"),
        ("trail", "'trail' needs more"),
        ("8C takes", "'takes' needs more"),
        ("3D builds 8 with", "'builds' needs more"),
        ("8C trails 8D", "'8D' is too much"),
        ("3D builds 0 with 5H", "'0' is not a build's value"),
        ("3D builds 17 with 5H", "'17' is not a build's value"),
        ("8C takes 8D 8d", "8D appears twice"),
        ("8C takes 8C", "8C appears twice"),
        ("8C takes 1Z", "'1Z' is not a card"),
    ],
)
def test_what_is_no_move_is_refused(text, reason):
    for read in [Move, POSITION.parse_move, POSITION.play, POSITION.is_legal]:
        with pytest.raises(NotationError, match=re.escape(reason)):
            read(text)


def test_bare_ranks_need_a_position():
    with pytest.raises(NotationError, match="'8' needs a suit"):
        Move("8 takes 8D")
    assert POSITION.parse_move("8 takes 6 2 8") == Move("8C takes 2C 6S 8D")
    assert (
        POSITION.parse_move("build 8 with 3 5")
        == POSITION.parse_move("build 3 8 with 5")
        == Move("3D builds 8 with 5H")
    )
    assert POSITION.parse_move("trail k") == Move("KS trails")


def test_text_names_a_build_by_any_card_but_a_move_is_exact():
    position = Position("hands: 8C / 8S; table: 8D [3H 5S =8 @1]")
    assert position.parse_move("8C takes 5S 8D") == position.parse_move("8 takes 3 8") == Move("8C takes 3H 5S 8D")
    with pytest.raises(IllegalMoveError, match="never taken apart"):
        position.play(Move("8C takes 5S 8D"))


def test_an_ambiguous_move_lists_what_it_fits():
    for read in [POSITION.play, POSITION.is_legal]:
        with pytest.raises(AmbiguousMoveError, match=r"'K takes K' fits 2 moves.*KS takes KC, KS takes KD$"):
            read("K takes K")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("7 trails", "no 7 in your hand"),
        ("7H trails", "7H is not in the hand"),
        ("8 takes A 7", "no A on the table"),
        ("8 takes 8 8", "only 1 card of rank 8"),
        ("8 takes 8D 8", "only 1 card of rank 8"),
        ("8 takes 8H", "8H is not on the table"),
        ("K takes K K", "exactly one"),
        ("8 takes 5 2", "2C 5H cannot be split into groups that each add up to 8"),
        ("8 takes 4", "a build is taken by a card of its value"),
        ("3 builds 9 with 6", "must still hold a 9"),
    ],
)
def test_an_illegal_move_gets_the_rule_that_its_likeliest_reading_breaks(text, reason):
    assert not POSITION.is_legal(text)
    with pytest.raises(IllegalMoveError, match=reason):
        POSITION.play(text)


@pytest.mark.parametrize("move", ["8 trails", "8C trails", Move("8C trails")])
def test_a_finished_round_has_no_move(move):
    with pytest.raises(IllegalMoveError, match="round is over"):
        Position("hands: - / -").play(move)


RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def rank(card):
    return str(card)[:-1]


def can_be_named(move, words, builds):
    """Whether the words can stand for all of the move's loose cards and some card of each of its builds."""
    options = [[card for card in move.cards if word in (str(card), rank(card))] for word in words]
    return any(
        len(set(named)) == len(named) and set(named).union(*(b for b in builds if b & set(named))) == set(move.cards)
        for named in itertools.product(*options)
    )


def test_shortened_moves_fit_exactly_what_a_search_of_the_list_finds():
    rng = random.Random(1)
    outcomes = []
    for case in cases("moves", "house-moves", "house-rare"):
        position = Position(case["position"])
        moves, builds = position.legal_moves(), [set(build.cards) for build in position.builds]
        short = [move for move in moves if 0 < len(move.cards) <= 6]
        for model in rng.choices(short, k=12 if short else 0):
            kept = [card for card in model.cards if rng.random() < 0.75] or model.cards
            words = [rng.choice([rank, rank, str])(card) for card in kept]
            text = f"{rank(model.card)} {f'builds {model.value} with' if model.value else 'takes'} {' '.join(words)}"
            alike = [move for move in moves if (move.card.rank, move.value) == (model.card.rank, model.value)]
            fits = sorted(move for move in alike if can_be_named(move, words, builds))
            outcomes.append(min(len(fits), 2))
            if len(fits) == 1:
                assert position.parse_move(text) == fits[0]
                continue
            if not fits and any(RANKS[(build.value - 1) % 13] in words for build in position.builds):
                continue  # The words may then name a build by its value.
            with pytest.raises(AmbiguousMoveError if fits else IllegalMoveError) as refusal:
                position.parse_move(text)
            if 2 <= len(fits) <= 10:
                assert str(refusal.value).endswith(": " + ", ".join(map(str, fits)))
    assert all(outcomes.count(outcome) > 50 for outcome in [0, 1, 2])
