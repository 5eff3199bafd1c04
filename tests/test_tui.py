"""The full-screen game, driven by Textual's pilot at 80x24."""

import asyncio
import re
import threading

import pytest
from casino import Game, Move
from casino.app.controller import Controller
from casino.app.saves import SaveFile
from casino.tui.app import CasinoApp
from casino.tui.board import ACTION_KEYS, Board
from casino.tui.dialogs import Dialog


class Sitting:
    """A person in front of the game."""

    def __init__(self, pilot):
        self.pilot, self.app, self.screen = pilot, pilot.app, pilot.app.game_screen

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def in_dialog(self):
        return isinstance(self.app.screen, Dialog)

    async def until(self, condition):
        for _ in range(3000):
            if condition():
                return await self.pilot.pause()
            await asyncio.sleep(0.01)
        raise AssertionError(f"it never happened:\n{self.text}")

    async def turn(self):
        await self.until(lambda: self.screen.scene.cursor or self.in_dialog)

    async def click(self, card):
        board = self.screen.board
        spread = board.hand if card in board.hand.regions() else board.table
        assert await self.pilot.click(spread, offset=spread.regions()[card].translate((1, 0)).offset)

    async def play_by_mouse(self, move):
        await self.click(move.card)
        for card in self.screen.board.table.regions().keys() & set(move.cards):
            await self.click(card)
        key = next(key for key in ACTION_KEYS if self.screen.scene.move_for(key) == move)
        await self.pilot.click(f"#key-{key}")


@pytest.fixture
def sit(tmp_path):
    """Runs `script(sitting)` in front of a game."""

    def run(game, script, *, pace=0, introduce=False):
        controller = Controller(game, SaveFile.create(tmp_path / "game.json"))

        async def main():
            async with CasinoApp(controller, pace=pace, introduce=introduce).run_test(size=(80, 24)) as pilot:
                await script(Sitting(pilot))

        asyncio.run(main())

    return run


def new_game(seats=("human", "counter"), **options):
    """With this seed, seat 0 of two has 6C 7D 8S 10S on a table of AC 7H 8C QD."""
    return Game(seed=5, players=len(seats), seats=seats, **options)


def test_a_whole_game_by_mouse(sit, tmp_path):
    game, kinds = new_game(rules="target=11"), set()

    async def script(you):
        while await you.turn() or not game.is_over:
            if you.in_dialog:
                assert "Round 1 is over" in you.text
                assert "Most cards" in you.text
                await you.pilot.press("enter")
            else:
                move = max(game.position.legal_moves(), key=lambda move: (len(move.cards), move.kind == "build"))
                kinds.add(move.kind)
                await you.play_by_mouse(move)
        await you.until(lambda: you.in_dialog)
        assert "The deals came from seed 5" in you.text

    sit(game, script)
    assert kinds == {"trail", "capture", "build"}
    assert len(game.rounds) == 2
    assert Game.load(tmp_path / "game.json").rounds == game.rounds


def test_the_introduction_fits_the_screen(sit):
    async def script(you):
        await you.turn()
        assert "In Casino you win" in you.text
        assert "for a hint." in you.text

    sit(new_game(), script, introduce=True)


def test_a_move_by_keyboard_and_its_undo(sit):
    game = new_game()

    async def script(you):
        await you.turn()
        await you.pilot.press("right", "enter", "enter")
        assert "[b] Build 8" in you.text
        await you.pilot.press("c")
        assert "You cannot capture" in you.text
        await you.pilot.press("b")
        await you.turn()
        assert game.rounds[0].moves[0] == Move("7D builds 8 with AC")
        await you.pilot.press("u")
        await you.turn()
        assert not game.rounds[0].moves

    sit(game, script)


def test_a_hint_chooses_its_cards_and_gives_a_reason(sit):
    async def script(you):
        await you.turn()
        await you.pilot.press("h")
        await you.until(lambda: you.screen.scene.choice)
        assert "Why:" in you.text
        assert you.screen.scene.choice.moves

    sit(new_game(), script)


def test_a_crowded_table_shows_every_card(sit):
    game = new_game()
    for _ in range(40):
        game.play(f"{game.position.hands[game.position.turn][0]} trails")

    async def script(you):
        await you.turn()
        table = you.screen.board.table
        assert list(table.regions()) == list(game.position.loose)
        assert all(table.size.region.contains_region(region) for region in table.regions().values())
        await you.pilot.press("4", "a")
        assert "[c] Capture" in you.text

    sit(game, script)


def test_the_screen_shows_what_cards_count_and_the_pot(sit):
    start = "hands: AS 5C / 2S 9H; table: AH KD 7C; pot: cards=1 spades=2; rules: finnish"

    async def script(you):
        await you.turn()
        assert re.findall(r"=(\d+)", you.text) == ["1", "13", "14"]
        assert "pot: cards +1, spades +2" in you.text
        assert "Build" not in you.text

    sit(Game(start=start, seats=("human", "greedy")), script)


def test_hands_are_hidden_between_people(sit):
    game = new_game(("human", "human"))

    async def script(you):
        for seat in 0, 1:
            await you.until(lambda: "Pass the keyboard" in you.text)
            assert not you.screen.board.hand.regions()
            await you.pilot.press("enter")
            assert tuple(you.screen.board.hand.regions()) == game.position.hands[seat]
            await you.pilot.press("1", "t")

    sit(game, script)


def test_keys_work_while_the_computer_thinks(sit, monkeypatch):
    game, done, think = new_game(("counter", "human")), threading.Event(), Controller.think
    monkeypatch.setattr(Controller, "think", lambda self: done.wait(60) and think(self))

    async def script(you):
        await you.until(lambda: "is thinking" in you.text)
        await you.pilot.press("r")
        assert "The rules" in you.text
        assert not game.rounds[0].moves
        done.set()
        await you.until(lambda: game.rounds[0].moves)

    sit(game, script)


def test_the_computers_card_is_shown_before_what_it_takes(sit, monkeypatch):
    shown, show = [], Board.show
    monkeypatch.setattr(Board, "show", lambda board, scene: (shown.append(scene.message), show(board, scene)))
    sit(new_game(("greedy", "human")), Sitting.turn, pace=0.01)
    assert shown[1:4] == ["Greedy plays 8S…", "Greedy: 8S takes AC+7H", "Greedy: 8S takes AC+7H, 8C"]
