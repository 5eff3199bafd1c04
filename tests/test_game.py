import copy
import pickle
import random

import pytest
from casino import Game, IllegalMoveError, NotationError, Position
from casino.game import round_seed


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
