"""The built-in players, `advise` and `casino hint`."""

import pickle
import re
import time
from itertools import pairwise, product
from random import Random

import casino
import pytest
from casino import Card, Game, Move, Position, View
from casino.players import LEVELS, NAMES

import seeds

NAMED_GAMES = ["byggkasino", "finnish", "laisto", "norwegian", "swedish"]
OPENING = "hands: 3D 8C KH 2S / 4 hidden; table: 2C 5H 6S 8D; stock: 40 hidden"


def played(plays, *, by="advanced", **options):
    game = Game(**options)
    for _ in range(plays):
        game.play(casino.player(by, seed=1).choose(game.view()))
    return game


def with_scores(position, scores):
    return Game(start=position, scores=scores).view()


@pytest.mark.parametrize("name", [name for name in NAMES if name != "random"])
def test_a_player_keeps_nothing_from_move_to_move(name):
    game, veteran = Game(seed=3), casino.player(name, seed=1)
    for _ in range(14):
        view = game.view()
        move = veteran.choose(view)
        assert move == casino.player(name, seed=1).choose(pickle.loads(pickle.dumps(view)))
        game.play(move)


def test_a_build_is_safer_once_the_rival_has_passed_up_its_value():
    dealt = "KC 3C 9C JC 5C QD QH KH AS 8S 9S 6D"
    stock = [card for card in map(Card.from_index, range(52)) if str(card) not in dealt.split()]
    game = Game(start=Position(hands="KC 3C 9C JC / 5C QD QH KH", table="AS 8S 9S 6D", stock=stock))
    game.play("JC trails")
    game.play("QD trails")

    def gain_by_building(view):
        values = {str(each.move): each.value for each in casino.advise(view)}
        return values["3C builds 9 with AS 6D 8S 9S"] - values["9C takes AS 8S 9S"]

    # The gap is about 0.35, give or take 0.1 of sampling error. With nothing inferred it would be 0.
    assert gain_by_building(game.view()) > gain_by_building(str(game.view())) + 0.15


@pytest.mark.parametrize("name", [name for name in NAMES if name != "random"])
def test_under_misere_a_player_avoids_points(name):
    text = "hands: 9S KC / 2 hidden; table: 9H AS 8S; stock: 8 hidden; rules: "
    assert casino.player(name, seed=1).choose(text + "misere no-builds") != Move("9S takes AS 8S 9H")
    rounds, time_limit = (20, 0.001) if name == "expert" else (200, None)
    assert casino.arena(name, "random", rounds=rounds, time_limit=time_limit, rules="laisto", seed=0).win_rate > 0.5


@pytest.mark.parametrize("name", ["greedy", "counter", "advanced", "expert"])
@pytest.mark.parametrize(("rules", "card"), [("big-casino=0 little-casino=20", "2C"), ("big-casino=20", "10C")])
def test_a_player_goes_for_the_prize_that_the_rules_give(name, rules, card):
    view = f"hands: 2C 10C / 2 hidden; table: 2S 10D; stock: 40 hidden; rules: no-builds {rules}"
    assert casino.player(name, seed=1).choose(view).card == Card(card)


@pytest.mark.parametrize("rules", NAMED_GAMES)
def test_each_named_game_is_played_with_skill(rules):
    for better, worse in [("counter", "greedy"), ("advanced", "novice")]:
        assert casino.arena(better, worse, rounds=400, rules=rules, seed=0).win_rate > 0.55


def test_the_levels_are_about_evenly_spaced():
    for worse, better in pairwise(list(LEVELS)[:-1]):
        assert 1.1 < casino.arena(better, worse, rounds=4000, seed=0).margin < 1.9


def test_a_time_limit_takes_the_place_of_the_fixed_work():
    def seconds(call):
        started = time.perf_counter()
        call()
        return time.perf_counter() - started

    view, expert = View(OPENING), casino.player("expert", seed=1, time_limit=0.002)
    assert expert.time_limit == 0.002
    assert view.is_legal(expert.choose(view))
    assert seconds(lambda: casino.advise(view, time_limit=0.3)) >= 0.3
    assert {each.move for each in casino.advise(view, time_limit=1e-9)} == set(view.legal_moves())


def test_once_the_cards_can_be_deduced_the_game_comes_before_the_round():
    deduced = 0
    for case in seeds.cases("game-solve"):
        view = with_scores(case["position"], case["scores"])
        if len({view.sample(seed=seed) for seed in range(30)}) == 1:
            deduced += 1
            assert case["moves"][str(casino.player("expert").choose(view))] == [case["outcome"], case["value"]]
            for each in casino.advise(view, limit=1000):
                outcome, lead = case["moves"][str(each.move)]
                assert (each.exact, each.value) == (True, lead)
                assert 0 < each.win_chance < 1 if outcome == 0 else each.win_chance == (outcome > 0)
                assert each.reason.startswith("loses the game") == (outcome == -1 != case["outcome"])
    assert deduced == 8


@pytest.mark.parametrize(("players", "rules"), [(2, "standard"), (3, "finnish"), (2, "laisto"), (2, "target=500")])
def test_the_chance_of_winning_follows_the_scores(players, rules):
    deal = Position.deal(players=players, rules=rules, seed=2)
    behind, level, ahead = (
        casino.advise(with_scores(deal, [own] + [7] * (players - 1)), limit=1)[0].win_chance
        for own in ([14, 7, 0] if rules == "laisto" else [0, 7, 14])
    )
    assert 0 < behind < level < ahead < 1
    assert abs(level - 1 / players) < 0.2
    assert casino.advise(deal.view(0))[0].win_chance is None


def test_with_scores_advice_is_ranked_by_the_chance_of_winning():
    for plays in (5, 22, 37):
        ranks = [(each.win_chance, each.value) for each in casino.advise(played(plays, seed=4, scores=(19, 16)).view())]
        assert ranks == sorted(ranks, reverse=True)


def test_no_poor_move_reads_as_praise():
    poor = 0
    for rules, plays in product(["standard", "laisto", "finnish big-casino=20"], [0, 11, 30, 41]):
        best, *others = casino.advise(str(played(plays, seed=5, rules=rules).view()))
        assert not best.reason.startswith("loses")
        for each in others:
            if (loss := best.value - each.value) > 0.3:
                poor += 1
                assert float(re.match(r"loses (?:about )?([\d.]+) points?: ", each.reason)[1]) == pytest.approx(
                    loss, abs=0.07
                )
                assert not re.search("wins|sets up|gets rid", each.reason)
    assert poor > 20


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
        advice = casino.advise(view, limit=1000)
        assert {each.move: each.value for each in advice} == best.moves
        assert [(each.value, each.exact) for each in advice] == [(value, True) for value in best.moves.values()]


@pytest.mark.parametrize("name", ["random", "greedy", "counter", "advanced", "expert"])
@pytest.mark.parametrize("rules", ["standard", "royal", "finnish"])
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
    assert advice[0].reason.startswith(("wins", "sets up"))
    assert re.fullmatch(r"loses about [\d.]+ points: passes up .*", reasons["KH trails"])


@pytest.mark.parametrize(("rules", "first"), [("standard", "KS takes KC"), ("misere", "QS trails")])
def test_of_moves_that_tie_the_one_that_a_person_would_play_is_first(cli, rules, first):
    hands = "KS QS / 2C 3C" if rules == "misere" else "KS / -"
    position = Position(f"hands: {hands}; table: KC; piles: rest / -; rules: {rules}")
    best, second, *_ = casino.advise(position.view(0))
    assert (str(best.move), best.value) == (first, second.value)
    assert best.reason.endswith(f"ties with {second.move}")
    assert second.reason.endswith(f"ties with {best.move}")
    assert "The best moves tie" in cli("hint", str(position.view(0))).out


@pytest.mark.parametrize(
    ("view", "move", "cause"),
    [
        ("hands: 10D KC 4H / 3 hidden; table: KD 7C", "10D trails", "exposes big casino; 3 unseen cards can take it"),
        ("hands: 10D KC 4H / 3 hidden; table: 10C 7C", "10D trails", "exposes big casino"),
        ("hands: AS KC 4H / 3 hidden; table: KD 7C", "AS trails", "exposes an ace"),
        ("hands: AC 10C 4H / 3 hidden; table: 10D 7C", "AC trails", "passes up 2 cards (2 points)"),
        ("hands: 3C KC QH / 3 hidden; table: 4C; rules: sweeps no-builds", "3C trails", "leaves a sweep"),
    ],
)
def test_a_poor_move_is_explained_by_its_main_cause(view, move, cause):
    reasons = {str(each.move): each.reason for each in casino.advise(f"{view}; stock: 32 hidden")}
    assert reasons[move].partition(": ")[2].startswith(cause)


@pytest.mark.parametrize("limit", [0, float("inf"), 1e300, -1, float("nan"), "soon"])
def test_a_time_limit_is_checked_alike_everywhere(limit):
    def refusal(call, given):
        try:
            call(given, time_limit=limit)
        except casino.SolveTimeout:
            return None
        except (TypeError, ValueError) as error:
            return repr(error)

    expected = refusal(casino.solve, "hands: 4D / 2S")
    assert refusal(casino.advise, OPENING) == refusal(casino.player, "expert") == expected
    assert (expected is None) == (limit in (0, float("inf"), 1e300))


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


@pytest.mark.parametrize(("options", "cause"), [({"name": "wizard"}, "wizard"), ({"time_limit": -1}, "time_limit")])
def test_a_bad_player_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        casino.player(**{"name": "expert"} | options)
