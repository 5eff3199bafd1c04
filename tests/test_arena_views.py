"""What the arena shows a player: all that is public, and nothing else."""

import pickle
import sys

import casino
import pytest
from casino import Position, arena
from casino.matches import match
from casino.matches.table import Table


class Watcher:
    """Plays its lowest card, so that its highest stays hidden to the end of a deal, and keeps every view."""

    def __init__(self):
        self.views = []

    def choose(self, view):
        self.views.append(view)
        return min(view.legal_moves(), key=lambda move: (move.kind == "build", move.card, -len(move.cards), move))


def with_swap(deal, first, second):
    swap = {first: second, second: first}
    hands = [[swap.get(card, card) for card in hand] for hand in deal.hands]
    return deal.replace(hands=hands, stock=[swap.get(card, card) for card in deal.stock])


def everything_in(view):
    """The pickle shows what rides along unasked, and the rest what could be made on request."""
    plays = [(play.seat, str(play.move), play.is_sweep, str(play.view), pickle.dumps(play)) for play in view.history]
    return str(view), view.scores, plays, pickle.dumps(view), str(view.sample(seed=0))


def shown_to_seat_0(monkeypatch, deal, unit, turns):
    """All that seat 0 is given in its first turns, when the match's first deal is `deal`."""

    class Rigged(type):
        def __instancecheck__(cls, value):
            return isinstance(value, Position)

    class Dealer(metaclass=Rigged):
        def deal(**options):
            return deal if options.get("seed") == casino.game.round_seed(0, 0) else Position.deal(**options)

    monkeypatch.setattr(match, "Position", Dealer)
    monkeypatch.setattr(sys.modules[casino.Game.__module__], "Position", Dealer)
    watcher = Watcher()
    arena(watcher, Watcher, players=deal.players, rules=deal.rules, **{unit: 1})
    assert watcher.views[0] == deal.view(0)
    return [everything_in(view) for view in watcher.views[:turns]]


def hidden_changes(players):
    """A deal; the same with cards changed that seat 0 has not seen; and for how many of its turns they stay unseen."""
    deal = Position.deal(players=players, seed=5)
    kept = max(deal.hands[-1])
    higher = next(card for card in reversed(deal.stock) if card > kept)
    yield deal, with_swap(deal, kept, higher), 4
    yield deal, with_swap(deal, deal.stock[-1], deal.stock[-3]), 48 // players - 4


@pytest.mark.parametrize("unit", ["rounds", "games"])
@pytest.mark.parametrize("players", [2, 3])
def test_cards_that_a_seat_has_not_seen_change_nothing_that_it_is_given(monkeypatch, unit, players):
    for deal, changed, turns in hidden_changes(players):
        assert deal != changed
        assert shown_to_seat_0(monkeypatch, deal, unit, turns) == shown_to_seat_0(monkeypatch, changed, unit, turns)


def test_that_comparison_sees_a_card_leaked_beside_the_view(monkeypatch):
    honest = Table._ask_player

    def leaky(table, player, history, scores):
        deal = history.position
        leak = max(deal.hands[-1]).index % 20, deal.stock[-1].index % 20 if deal.stock else 0
        return honest(table, player, history, leak)

    monkeypatch.setattr(Table, "_ask_player", leaky)
    for deal, changed, turns in hidden_changes(2):
        before, after = (shown_to_seat_0(monkeypatch, each, "rounds", turns) for each in (deal, changed))
        assert [seen[0] for seen in before] == [seen[0] for seen in after]
        assert before != after


@pytest.mark.parametrize(("players", "rules"), [(2, "sweeps"), (3, "finnish"), (4, "partners draw")])
def test_in_a_game_a_view_alone_gives_every_play_so_far_and_the_score(players, rules):
    watcher = Watcher()
    result = arena(watcher, "counter", games=1, players=players, rules=rules, record=True)
    views = iter(watcher.views)
    for record in result.records:
        game, plays = casino.Game(players=players, rules=rules, seed=record.seed), []
        for move in record.moves:
            position = game.position
            if position.side_of(position.turn) == record.side:
                view = pickle.loads(pickle.dumps(next(views)))
                assert [(play.seat, play.move, play.is_sweep, play.view) for play in view.history] == [
                    (before.turn, move, before.play(move).sweeps != before.sweeps, before.view(view.seat))
                    for before, move in plays
                ]
                assert view.scores == game.scores
            plays = [] if position.play(move).is_over else [*plays, (position, move)]
            game.play(move)
        assert len(game.rounds) > 1
    assert next(views, None) is None


def test_a_single_round_has_a_history_and_no_scores():
    watcher = Watcher()
    [first, _] = arena(watcher, "counter", rounds=2, record=True).records
    assert {view.scores for view in watcher.views} == {None}
    assert tuple(play.move for play in watcher.views[23].history) == first.moves[:46]
