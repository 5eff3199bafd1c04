import copy
import pickle
import random

import pytest
from casino import Game, IllegalMoveError, NotationError, Position, Rules, _core
from casino.game import decode, encode, round_seed

from seeds import cases


def play_on(game, plays, seed=0):
    rng = random.Random(seed)
    for _ in range(plays):
        game.play(rng.choice(sorted(game.position.legal_moves())))


def state(game):
    return game.position, game.scores, game.winner, game.rounds


@pytest.mark.parametrize(("players", "rules"), [(2, "standard"), (3, "sweeps"), (4, "partners"), (2, "draw spade")])
def test_a_game_runs_to_the_target_and_the_deal_passes_left(players, rules):
    game = Game(players=players, rules=rules, seed=1)
    assert game.position == Position.deal(players=players, rules=rules, seed=1)
    while not game.is_over:
        assert game.winner is None
        play_on(game, 48)
    assert [each.deal.turn for each in game.rounds] == [n % players for n in range(len(game.rounds))]
    assert [each.dealer for each in game.rounds] == [(n - 1) % players for n in range(len(game.rounds))]
    by_side = zip(*(each.score() for each in game.rounds), strict=True)
    assert game.scores == tuple(sum(score.total for score in side) for side in by_side)
    assert game.scores[game.winner] >= game.rules.target
    assert game.scores[game.winner] > sorted(game.scores)[-2]
    with pytest.raises(IllegalMoveError, match="the game is over"):
        game.play("AS trails")


def test_a_tie_at_the_target_plays_on():
    ties = 0
    for seed in range(40):
        game = Game(players=3, rules="target=1", seed=seed)
        play_on(game, 48)
        is_tied = game.scores.count(max(game.scores)) > 1
        ties += is_tied
        assert (game.is_over, len(game.rounds)) == ((False, 2) if is_tied else (True, 1))
    assert ties


def test_later_deals_are_pinned():
    assert round_seed(7, 2) == 0x1B8B6B56BF9BF6B7
    assert round_seed(2**64 - 1, 3) == 7961290619758217774
    game = Game(seed=7)
    play_on(game, 48)
    assert game.position == Position.deal(seed=0x1B8B6B56BF9BF6B7, dealer=0)
    assert str(game.position).startswith("hands: AD 3D 7C 10D / 2D 4D 10S QS; table: 8C JH QC QH; turn: 1;")


def test_a_game_without_a_seed_picks_one():
    game = Game()
    assert game.position == Game(seed=game.seed).position
    assert game.seed != Game().seed


def test_undo_retraces_the_whole_game():
    game = Game(rules="target=11", seed=3)
    states = []
    while not game.is_over:
        states.append(state(game))
        play_on(game, 1, seed=len(states))
    assert len(game.rounds) > 1
    for move in reversed([move for each in game.rounds for move in each.moves]):
        assert game.undo() == move
        assert state(game) == states.pop()
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()


def test_undo_across_rounds_deals_the_same_cards_again():
    game = Game(seed=3)
    play_on(game, 48)
    second_deal = game.position
    for _ in range(20):
        game.undo()
    play_on(game, 20, seed=9)
    assert game.position == second_deal


def test_a_refused_move_changes_nothing():
    game = Game(seed=7)
    before = state(game)
    with pytest.raises(IllegalMoveError):
        game.play("8C takes KC")
    with pytest.raises(NotationError):
        game.play("pass")
    assert state(game) == before


def test_a_game_pickles_and_its_copies_are_independent():
    game = Game(seed=7)
    play_on(game, 50)
    before = state(game)
    for twin in pickle.loads(pickle.dumps(game)), copy.deepcopy(game), copy.copy(game):
        assert state(twin) == before
        twin.undo()
        assert state(game) == before


@pytest.mark.parametrize(("seats", "error"), [(["human"], ValueError), ("ab", TypeError), ([1, 2], TypeError)])
def test_seats_need_a_name_for_each_player(seats, error):
    with pytest.raises(error, match="seats must"):
        Game(seats=seats)


def test_a_view_has_the_rounds_plays_and_the_scores_before_it():
    game = Game(players=3, rules="sweeps", seed=7, scores=(3, 2, 1))
    assert (game.view().history, game.view().scores) == ((), (3, 2, 1))
    play_on(game, 48 + 20)
    assert game.view().seat == game.position.turn
    for seat in range(3):
        view = game.view(seat)
        assert (view, view.scores) == (game.position.view(seat), game.scores)
        expected = [(before.turn, move, before.view(seat)) for before, move in game.rounds[1].plays()]
        assert [(play.seat, play.move, play.view) for play in view.history] == expected
    game.undo()
    assert len(game.view().history) == 19


def test_a_game_plays_on_from_a_position():
    start = Position("hands: - / 4D / 2S; table: 4C; turn: 1; rules: sweeps")
    game = Game(start=start, scores=(1, 2, 3), seed=7)
    assert (game.position, game.players, game.rules, game.scores) == (start, 3, start.rules, (1, 2, 3))
    game.play("4D takes 4C")
    game.play("2S trails")
    assert game.scores == (1, 2 + 3 + 1 + 1 + 1, 3)
    assert game.position == Position.deal(players=3, rules="sweeps", seed=round_seed(7, 2), dealer=0)
    game.undo()
    game.undo()
    assert (game.position, game.scores) == (start, (1, 2, 3))
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scores": (1, 2, 3)}, "2 sides"),
        ({"scores": (-1, 2)}, "not -1"),
        ({"scores": (21, 2)}, "won"),
        ({"start": "hands: 4D / 2S", "players": 3}, "has 2 players, not 3"),
        ({"start": "hands: 4D / 2S", "rules": "royal"}, "are 'standard', not 'royal'"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        Game(**options)


def test_every_round_end_in_the_cases_and_its_save():
    for case in cases("round-ends"):
        played = Game(start=case["position"], scores=case["scores"], seed=1)
        played.play(case["move"])
        for game in played, decode(encode(played), name="it"):
            assert (list(game.scores), game.winner) == (case["scores_after"], case["winner"]), case
            assert game.rules == Position(case["position"]).rules
            if not game.is_over:
                assert (list(game.position.pot), game.position.rules) == (
                    case["next_pot"],
                    Rules(case["next_rules"]),
                ), case


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", [*_core.NAMED_GAMES, "finnish sweeps-until=4", "count-out carry-ties"])
def test_a_game_under_each_name_ends_and_survives_saving(name, players):
    game = Game(players=players, rules=name, seed=players)
    while not game.is_over:
        assert len(game.rounds) < 30
        play_on(game, 48)
    assert state(decode(encode(game), name="it")) == state(game)
    if name == "laisto":
        assert game.scores[game.winner] == min(game.scores)


def test_an_earlier_moment_is_a_game_of_its_own():
    game = Game(seed=7)
    play_on(game, 10)
    moment = state(game)
    play_on(game, 50)
    assert state(game.before(1, 11)) == moment
    assert len(game.rounds) == 2
    with pytest.raises(ValueError, match="no play 13 in round 2"):
        game.before(2, 13)
