"""The built-in players, `advise` and `casino hint`."""

import pickle
from random import Random

import casino
import pytest
from casino import Card, Move, Position, View
from casino.players import NAMES

import seeds

TABLES = [(2, "standard"), (3, "sweeps build-sums"), (4, "partners royal"), (2, "draw must-capture spade")]
OPENING = "hands: 3D 8C KH 2S / 4 hidden; table: 2C 5H 6S 8D; stock: 40 hidden"


def positions(players, rules, seed, step=1):
    position, mover, found = Position.deal(players=players, rules=rules, seed=seed), casino.player("counter"), []
    while not position.is_over:
        found.append(position)
        position = position.play(mover.choose(position.view(position.turn)))
    return found[::step]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_a_choice_is_legal_and_does_not_change_when_hidden_cards_are_swapped(name, players, rules):
    swapped = 0
    for number, position in enumerate(positions(players, rules, seed=1, step=5)):
        twin = position.view(position.turn).sample(seed=number)
        swapped += twin.hands != position.hands
        choice, twins = (casino.player(name, seed=2).choose(each.view(each.turn)) for each in (position, twin))
        assert choice == twins
        assert position.is_legal(choice)
    assert swapped >= 6


def test_an_expert_that_has_followed_the_round_cannot_see_hidden_cards_either():
    position, rival = Position.deal(seed=3), casino.player("counter")
    expert, twin = casino.player("expert", seed=1), casino.player("expert", seed=1)
    while not position.is_over:
        move = expert.choose(position.view(0))
        assert twin.choose(position.view(0).sample(seed=1).view(0)) == move == expert.choose(position.view(0))
        position = position.play(move)
        position = position.play(rival.choose(position.view(1)))


@pytest.mark.parametrize("name", NAMES)
def test_a_player_refuses_a_position_or_anothers_turn(name):
    position = Position.deal(seed=1)
    with pytest.raises(TypeError, match="View"):
        casino.player(name).choose(position)
    with pytest.raises(casino.IllegalMoveError, match="seat 0's turn"):
        casino.player(name).choose(position.view(1))


@pytest.mark.parametrize(
    ("view", "move"),
    [
        ("hands: 5C 10H / 2 hidden; table: 2C 3C 5H 10D", "10H takes 2C 3C 5H 10D"),
        ("hands: AC 9S 10H / 3 hidden; table: KC", "10H trails"),
    ],
)
def test_greedy_takes_the_richest_or_trails_the_cheapest(view, move):
    assert casino.player("greedy").choose(View(view)) == Move(move)


def test_counter_trails_the_card_that_nobody_can_take():
    view = View("hands: JC QC / 2 hidden; piles: QD QH QS / -")
    assert casino.player("counter").choose(view) == Move("QC trails")


def test_a_pickled_player_goes_on_from_where_it_was():
    player, view = casino.player("random", seed=1), View(OPENING)
    first = [player.choose(view) for _ in range(20)]
    twin = pickle.loads(pickle.dumps(player))
    assert [twin.choose(view) for _ in range(20)] == [player.choose(view) for _ in range(20)] != first


def test_once_the_cards_can_be_deduced_play_and_advice_are_exact():
    for text in seeds.bench("last-deal")[:60]:
        position = Position(text)
        view, best = position.view(position.turn), casino.solve(position, all_moves=True)
        assert best.moves[casino.player("expert").choose(view)] == best.value
        assert [(each.move, each.value, each.exact) for each in casino.advise(view, limit=1000)] == [
            (move, value, True) for move, value in best.moves.items()
        ]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("rules", ["standard", "royal"])
@pytest.mark.parametrize("size", [15, 24, 44])
def test_a_crowded_table_stalls_nobody(name, rules, size):
    hand = [Card(text) for text in ("7C", "8C", "9C", "10C")]
    others = [card for card in map(Card.from_index, range(52)) if card not in hand]
    view = View(hands=[hand, "4 hidden"], table=Random(size).sample(others, size), rules=rules)
    move = casino.player(name, seed=1).choose(view)
    assert view.is_legal(move)
    assert name == "random" or len(move.cards) >= 4


def test_advice_is_ranked_repeats_and_says_why():
    advice = casino.advise(OPENING)
    assert advice == casino.advise(View(OPENING))
    assert sorted(each.move for each in advice) == sorted(View(OPENING).legal_moves())
    assert [each.value for each in advice] == sorted((each.value for each in advice), reverse=True)
    assert not any(each.exact for each in advice)
    reasons = {str(each.move): each.reason for each in advice}
    assert reasons["8C takes 2C 6S 8D"] == "wins 4 cards (1 spade)"
    assert reasons["3D builds 8 with 5H"] == "sets up 2 cards; 2 unseen cards can take it"
    assert reasons["KH trails"] == "lays down a plain card; 3 unseen cards can take it"


def test_advice_adds_a_move_that_is_asked_for():
    *best, worst = casino.advise(OPENING)
    assert casino.advise(OPENING, limit=2, include=worst.move) == [*best[:2], worst]


def test_hint_takes_a_tally_and_says_what_it_assumed(cli):
    words = "--hands", "4D 8C / 2 hidden", "--table", "8D 3H 5S", "--last", 1
    advice = cli("hint", *words, "--piles", "AC 10D 17 hidden (6 spades, 1 ace) / rest", "--json").objects
    assert advice[0]["move"] == "8C takes 3H 5S 8D"
    assert not advice[0]["exact"]
    out = cli("hint", *words[:4]).out
    assert "45 cards named nowhere are out of play" in out
    assert "last deal" in out
    assert "estimated" in out


@pytest.mark.parametrize(("options", "cause"), [({"name": "wizard"}, "wizard"), ({"time_limit": 0}, "time_limit")])
def test_a_bad_player_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        casino.player(**{"name": "expert"} | options)
