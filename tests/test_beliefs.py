"""`casino.beliefs`, the uncertainty of advice, and how `casino hint` shows them."""

import dataclasses
import json
import pickle
import re
import statistics

import casino
import pytest
from casino import Card, Game, Position, View

PACK = [Card.from_index(index) for index in range(52)]
OPENING = "hands: 3D 8C KH 2S / 4 hidden; table: 2C 5H 6S 8D; stock: 40 hidden"


def game_from(hands, table, *moves, rules="standard"):
    named = f"{hands} {table}".split()
    stock = [card for card in PACK if str(card) not in named]
    game = Game(start=Position(hands=hands, table=table, stock=stock, rules=rules))
    for move in moves:
        game.play(move)
    return game


@pytest.mark.parametrize(
    ("players", "rules", "plays"),
    [(2, "standard", 13), (3, "finnish", 20), (4, "partners royal", 39), (2, "draw", 9), (3, "laisto draw", 44)],
)
def test_the_chances_add_up_and_never_rule_out_the_truth(players, rules, plays):
    game, player = Game(players=players, rules=rules, seed=plays), casino.player("random", seed=1)
    for _ in range(plays):
        game.play(player.choose(game.view()))
    view = game.view(0)
    beliefs = casino.beliefs(view)
    deals = list(beliefs.samples(2000, seed=1))
    assert {deal.view(0) for deal in deals} == {view}
    for seat, hand in enumerate(game.position.hands):
        assert sum(beliefs.holds(seat, card) for card in PACK) == pytest.approx(len(hand), abs=0.01)
        for card in PACK:
            chance = beliefs.holds(seat, card)
            assert chance != (card not in hand)
            assert (chance in (0, 1)) or card in view.unseen
            assert chance <= beliefs.holds_rank(seat, card.rank) + 0.001
            assert statistics.mean(card in deal.hands[seat] for deal in deals) == pytest.approx(chance, abs=0.08)


def test_late_in_a_round_under_draw_the_hand_is_still_in_doubt():
    game = Game(rules="draw", seed=3)
    for _ in range(30):
        game.play(casino.player("counter").choose(game.view()))
    assert len({deal.hands[1] for deal in casino.beliefs(game.view()).samples(30, seed=0)}) > 10


def test_without_a_history_the_chances_are_even():
    beliefs = casino.beliefs(OPENING)
    assert beliefs.holds(1, "10D") == pytest.approx(4 / 44, abs=0.01)
    assert beliefs.holds_rank(1, "k") == beliefs.holds_rank(1, 13) == pytest.approx(0.254, abs=0.015)
    assert (beliefs.holds(0, "8C"), beliefs.holds(1, "8C"), beliefs.holds_rank(0, 9)) == (1, 0, 0)


def test_a_rank_that_was_passed_up_is_unlikely_but_never_impossible():
    view = game_from("KC 3C 9C JC / 5C QD QH KH", "AS 10D 9S 6D", "JC trails", "QD trails").view()
    assert 0 < casino.beliefs(view).holds_rank(1, 10) < casino.beliefs(str(view)).holds_rank(1, 10) / 3


@pytest.mark.parametrize("rules", ["standard", "draw"])
def test_a_build_proves_its_card_even_after_it_is_taken(rules):
    game = game_from(
        "KC 8C 9C JC / 5C 8D QH KH", "3H 10D 9S 6D", "JC trails", "5C on 3H", "8C takes build", rules=rules
    )
    beliefs = casino.beliefs(game.view(0))
    assert beliefs.holds_rank(1, 8) == 1
    assert 0 < beliefs.holds(1, "8D") < 1
    assert all(any(card.rank == 8 for card in deal.hands[1]) for deal in beliefs.samples(200, seed=0))


def test_builds_and_tallies_prove_what_they_leave_no_room_for():
    beliefs = casino.beliefs(
        "hands: 8C / 1 hidden / 1 hidden; table: 8D 8H [3H 5S =8 @1]; piles: - / - / 4 hidden (4 aces)"
    )
    assert [beliefs.holds(seat, "8S") for seat in range(3)] == [0, 1, 0]
    assert beliefs.holds(1, "2C") == beliefs.holds_rank(2, "A") == 0 < beliefs.holds(2, "2C")


def test_beliefs_are_a_value():
    view = game_from("KC 3C 9C JC / 5C QD QH KH", "AS 10D 9S 6D", "JC trails", "QD trails").view()
    beliefs = casino.beliefs(view, seed=3)
    twin = pickle.loads(pickle.dumps(beliefs))
    assert len({twin, beliefs, casino.beliefs(view, seed=3)}) == 1
    assert list(twin.samples(5, seed=1)) == list(beliefs.samples(5, seed=1))
    data = json.loads(json.dumps(beliefs.to_dict()))
    assert (data["holds"][1]["KH"], data["holds_rank"][1]["K"]) == (beliefs.holds(1, "KH"), beliefs.holds_rank(1, 13))
    with pytest.raises(dataclasses.FrozenInstanceError):
        beliefs.view = view
    for ask, cause in [(lambda: beliefs.holds(-1, "KH"), "seat"), (lambda: beliefs.holds_rank(1, 14), "rank")]:
        with pytest.raises(ValueError, match=cause):
            ask()
    with pytest.raises(TypeError, match="View"):
        casino.beliefs(Position.deal(seed=1))


def test_the_interval_of_advice_is_about_as_wide_as_its_values_vary():
    runs = [{each.move: each for each in casino.advise(OPENING, seed=seed)} for seed in range(12)]
    spread = statistics.mean(statistics.stdev(run[move].value for run in runs) for move in runs[0])
    assert 1.5 < statistics.mean(each.uncertainty for run in runs for each in run.values()) / spread < 4


def test_only_exact_advice_has_no_uncertainty():
    assert {each.uncertainty for each in casino.advise("hands: 4D 8C / 2 hidden; table: 8D; piles: 2S 9H / -")} != {0}
    assert all(each.uncertainty > 0.5 for each in casino.advise(OPENING, time_limit=0))
    view = Position("hands: 4D 8C / 2S 9H; table: 8D; piles: rest / -").view(0)
    assert {(each.exact, each.uncertainty) for each in casino.advise(view)} == {(True, 0)}


def test_hint_shows_the_uncertainty_and_the_ranks_that_matter(cli):
    view = "hands: JC QC / 2 hidden; table: [3H 6S =9 @1]; stock: 40 hidden"
    out = cli("hint", view, "--limit", 1).out
    assert re.search(r"\d\.\d ±0\.\d", out)
    assert "cannot be told apart" in out
    assert "a nine 100%" in out
    first, second = cli("hint", view, "--json").objects
    assert first["beliefs"] == casino.beliefs(View(view)).to_dict()
    assert "beliefs" not in second
    assert second["uncertainty"] > 0
    assert "told apart" not in cli("hint", "hands: 5C 10H / 2 hidden; table: 2C 3C 5H 10D; stock: 40 hidden").out
