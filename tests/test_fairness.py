"""Cards that a seat has not seen change nothing that it is given: not its view, its history, its hints or its screen.

Each check plays the same moves in two games that differ only in such cards. Each is also shown a deliberate leak.
"""

import asyncio
import copy
import pickle
import random

import pytest
from casino import Game, Position, players
from casino.app import saves
from casino.app.controller import Controller
from casino.app.saves import SaveFile
from casino.game import Round
from casino.tui import board
from casino.tui.app import CasinoApp

PLAYS = 11  # For two players, this is into the second deal.
PLACES = ["stock", "hand"]


def twins(place, *, seed=3, seats=("greedy", "human"), rules="sweeps"):
    """Two games after the same moves, with seat 1 to play. Two cards that it has not seen have changed places."""
    rng = random.Random(seed)
    deal = Position.deal(players=len(seats), seed=seed, rules=rules)
    first = Game(start=deal, scores=(5, 3, 2)[: len(deal.score())], seats=seats, seed=1)
    while len(first.rounds[0].moves) < PLAYS or first.position.turn != 1:
        first.play(rng.choice(sorted(move for move in first.position.legal_moves() if move.kind != "build")))
    now = first.position
    one, other = now.stock[-1], now.stock[0] if place == "stock" else now.hands[2 % now.players][0]

    def swapped(cards):
        return [{one: other, other: one}.get(card, card) for card in cards]

    start = deal.replace(hands=map(swapped, deal.hands), stock=swapped(deal.stock))
    second = Game(start=start, scores=first.rounds[0].scores, seats=seats, seed=1)
    for move in first.rounds[0].moves:
        second.play(move)
    assert second.position != now
    return first, second


def contents(view):
    """All that a player can get out of a view."""
    plays = [(play.to_dict(), play.view.scores, len(play.view.history)) for play in view.history]
    return view.to_dict(), view.scores, plays, pickle.dumps(view), view.sample(seed=1)


@pytest.fixture
def leak(monkeypatch):
    """Makes every game's views give away an unseen card, in the scores."""
    honest = Round.view

    def view(self, seat):
        return honest(self, seat)._with([], (self.position.stock[-1].index,) * len(self.scores))

    return lambda: monkeypatch.setattr(Round, "view", view)


@pytest.fixture
def given(monkeypatch):
    """Each view that a computer player or the adviser is handed."""
    views, player, advise = [], players.player, players.advise

    class Watched:
        def __init__(self, name, **options):
            self.player, self.options = player(name, **options), options

        def choose(self, view):
            views.append((contents(view), self.options))
            return self.player.choose(view)

    monkeypatch.setattr(players, "player", Watched)
    monkeypatch.setattr(players, "advise", lambda view, **how: views.append(contents(view)) or advise(view, **how))
    return views


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("count", "rules"), [(2, "sweeps"), (3, "draw"), (4, "partners finnish"), (2, "norwegian")])
def test_a_history_holds_nothing_unseen(place, count, rules, leak):
    pairs = [twins(place, seed=seed, seats=("human",) * count, rules=rules) for seed in range(5)]
    for first, second in pairs:
        assert len(first.view().history) >= PLAYS
        assert contents(first.view()) == contents(second.view())
    leak()
    assert all(contents(first.view()) != contents(second.view()) for first, second in pairs)


@pytest.mark.parametrize("place", PLACES)
def test_the_controller_gives_the_computer_nothing_unseen(place, given, leak):
    def seen(game):
        given.clear()
        move = Controller(game, SaveFile.create(None)).think()
        game = copy.copy(game)
        game.seats = ("expert", "human")
        return move, Controller(game, SaveFile.create(None)).hint(), [*given]

    first, second = twins(place, seats=("human", "expert"))
    assert seen(first) == seen(second)
    (((_, scores, plays, *_), _), _) = given
    assert (scores, len(plays)) == ((5, 3), PLAYS)
    leak()
    assert seen(first) != seen(second)


@pytest.mark.parametrize("place", PLACES)
def test_the_plain_interface_shows_nothing_unseen(place, given, leak, cli, tmp_path):
    def seen(game):
        given.clear()
        game.save(tmp_path / "game.json")
        return cli("play", "--resume", tmp_path / "game.json", stdin="show\nhint\nKS takes KS\n"), [*given]

    first, second = twins(place)
    saves.note_first_run()
    assert seen(first) == seen(second)
    assert given
    leak()
    assert seen(first) != seen(second)


@pytest.mark.parametrize("place", PLACES)
def test_the_full_screen_shows_nothing_unseen(place, monkeypatch):
    async def seen(game):
        app = CasinoApp(Controller(game, SaveFile.create(None)), pace=0, introduce=False)
        async with app.run_test(size=(80, 24)) as pilot:
            while not app.game_screen.scene.cursor:
                await pilot.pause()
            await pilot.pause()
            return [strip.text for strip in app.screen._compositor.render_strips()]

    first, second = twins(place)
    assert asyncio.run(seen(first)) == asyncio.run(seen(second))
    monkeypatch.setattr(board, "_title", lambda scene, _: str(scene.position.stock[-1]))
    assert asyncio.run(seen(first)) != asyncio.run(seen(second))
