"""What a move says that it did, and the history and scores that ride beside a view."""

import copy
import pickle
import random

import casino
import made_up
import pytest
from casino import Card, Move, Position, View
from casino._core import History


def random_histories(seed):
    """The history after each play of a random round, under random rules."""
    rng = random.Random(seed)
    players, rules = made_up.random_rules(rng)
    history = History(Position.deal(players=players, seed=seed, rules=rules))
    while not history.is_over:
        history = history.after(rng.choice(history.position.legal_moves()))
        yield history


@pytest.mark.parametrize("seed", range(40))
def test_an_outcome_is_the_difference_between_two_positions(seed):
    for history in random_histories(seed):
        before, after, outcome = history.before.position, history.position, history.outcome
        assert (outcome.seat, before.play(outcome.move)) == (before.turn, after)
        gained = [set(now) - set(then) for now, then in zip(after.piles, before.piles, strict=True)]
        expected = [set() for _ in gained]
        expected[outcome.seat] |= set(outcome.won)
        if outcome.leftovers:
            expected[after.last] |= set(outcome.leftovers)
        assert gained == expected
        assert bool(outcome.won) == (outcome.move.kind == "capture")
        assert outcome.is_sweep == (after.sweeps != before.sweeps)
        assert outcome.is_new_deal == (len(before.stock) - len(after.stock) > 1)
        assert outcome.empties_stock == (bool(before.stock) and not after.stock)


@pytest.mark.parametrize("seed", range(10))
def test_each_play_has_what_the_same_seat_saw_just_before(seed):
    histories = list(random_histories(seed))[:30]
    for seat in range(histories[0].position.players):
        plays = histories[-1].view(seat).history
        assert [(play.seat, play.move, play.is_sweep, play.view) for play in plays] == [
            (each.outcome.seat, each.outcome.move, each.outcome.is_sweep, each.before.position.view(seat))
            for each in histories
        ]
        assert [play.view.history for play in plays] == [plays[:count] for count in range(len(plays))]


@pytest.fixture
def view():
    start = "hands: 4D 8C / 2S 9H; table: 8D; rules: sweeps"
    return History(start, ["8C takes 8D"]).view(1, (19, 18))


def test_text_equality_and_hash_ignore_the_history_and_the_scores(view):
    bare = View(str(view))
    assert (bare.history, bare.scores) == ((), None)
    assert (len(view.history), view.scores) == (1, (19, 18))
    assert (view, hash(view), repr(view)) == (bare, hash(bare), repr(bare))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_keeps_them(view, duplicate):
    other, play = duplicate(view), duplicate(view.history[0])
    assert (other, other.history, other.scores) == (view, view.history, (19, 18))
    assert (play, hash(play), play.view.scores) == (view.history[0], hash(view.history[0]), (19, 18))


def test_a_play_has_its_parts(view):
    [play] = view.history
    assert isinstance(play, casino.Play)
    assert (play.seat, play.move, play.is_sweep) == (0, Move("8C takes 8D"), True)
    assert play.to_dict() == {"seat": 0, "move": "8C takes 8D", "is_sweep": True, "view": str(play.view)}
    assert Card("8C") in play.view.unseen


def test_a_positions_view_has_neither():
    view = Position.deal(seed=1).view(0)
    assert (view.history, view.scores) == ((), None)
