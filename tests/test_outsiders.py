"""Playing against a bot, or one's own Python player, in the terminal and the browser."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from casino import Game
from web_harness import Server

START = "hands: 4D 8C / 2S 9H; table: KD"
FACTORY = "class Last:\n    def choose(self, view):\n        return view.legal_moves()[-1]\n"


@pytest.fixture
def bot(tmp_path):
    (logs := tmp_path / "logs").mkdir()
    return lambda mistake="none": (
        f"cmd:{shlex.join(map(str, [sys.executable, Path(__file__).with_name('bot.py'), mistake, logs]))}"
    )


def events(tmp_path):
    return [
        json.loads(line)["event"] for path in tmp_path.glob("logs/*.jsonl") for line in path.read_text().splitlines()
    ]


def test_a_bot_plays_in_the_terminal_and_hears_how_the_round_ended(cli, tmp_path, bot):
    save = tmp_path / "game.json"
    status, out, _ = cli("play", "--from", START, "--opponent", bot(), "--save", save, stdin="4D trails\n8C trails\n")
    assert status == 0
    assert "Bot: 9H trails" in out
    assert events(tmp_path)[:3] == ["turn", "turn", "end"]
    assert events(tmp_path)[-1] == "quit"
    assert "cmd:" not in str(Game.load(save).record())


def test_a_python_player_is_found_in_the_current_folder(cli, tmp_path, monkeypatch):
    (tmp_path / "my_own_bot.py").write_text(FACTORY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    assert "Bot: 9H trails" in cli("play", "--from", START, "--opponent", "my_own_bot:Last", stdin="4D trails\n").out


def test_a_saved_game_never_names_what_is_run(cli, tmp_path, bot):
    Game(start=START, seats=["human", bot()]).save(save := tmp_path / "game.json")
    status, _, err = cli("play", "--resume", save, stdin="4D trails\n")
    assert (status, "--opponent" in err, events(tmp_path)) == (2, True, [])
    assert "Bot: 9H trails" in cli("play", "--resume", save, "--opponent", bot(), stdin="4D trails\n").out


def test_a_bots_fault_is_named_and_the_game_is_kept(cli, tmp_path, bot):
    save = tmp_path / "game.json"
    status, _, err = cli("play", "--from", START, "--opponent", bot("chats"), "--save", save, stdin="4D trails\n")
    assert (status, "unreadable answer" in err) == (2, True)
    assert len(Game.load(save).rounds[0].moves) == 1


def test_the_page_plays_only_the_bot_that_the_command_line_names(tmp_path, bot):
    def advance(server, name):
        return server.ask(f"games/{name}/advance", {"version": server.ask(f"games/{name}")["version"]})

    with Server(tmp_path / "data") as server:
        assert "a seat is one of" in server.ask("games", {"seats": [bot(), "human"]})["error"]
        waiting = server.add(Game(seats=[bot("crashes"), "human"]), "waiting")
        assert "--opponent" in advance(server, waiting)["error"]
        assert events(tmp_path) == []
    with Server(tmp_path / "data", "--opponent", bot()) as server:
        assert server.ask("options")["opponent"] == bot()
        assert "error" in server.ask("games", {"seats": [bot("crashes"), "human"]})
        for name in waiting, server.ask("games", {"seats": [bot(), "human"]})["id"]:
            assert advance(server, name)["play"]["text"].startswith("Bot: ")
