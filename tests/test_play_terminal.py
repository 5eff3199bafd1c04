"""`casino play` as a real process, on a real pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from casino import Game

pty = pytest.importorskip("pty", reason="needs a POSIX system")
termios = pytest.importorskip("termios")


class Terminal:
    def __init__(self, *words):
        self.ours, self.theirs = pty.openpty()
        self.settings, self.unread = termios.tcgetattr(self.theirs), b""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "casino", "play", "--seed", "5", *map(str, words)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs),
            env=os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "80", "LINES": "24"},
        )

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)
        os.close(self.theirs)

    def type(self, text):
        os.write(self.ours, text.encode())

    def read_until(self, pattern):
        while not (found := re.search(pattern.encode(), self.unread)):
            assert select.select([self.ours], [], [], 60)[0], f"{pattern} never came: {self.unread[-2000:]}"
            self.unread += os.read(self.ours, 65536)
        read, self.unread = self.unread[: found.end()], self.unread[found.end() :]
        return read.decode(errors="replace")


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def start(save):
    with ExitStack() as stack:

        def start(*words):
            terminal = Terminal("--save", save, *words)
            stack.callback(terminal.close)
            return terminal

        yield start


def test_a_whole_plain_game(start, save):
    terminal, shown = start("--plain"), ""
    while (page := terminal.read_until("Your move: |casino review")).endswith("Your move: "):
        shown += page
        terminal.type(re.findall(r"(\d+)\. ", page)[-1] + "\n")
    game = Game.load(save)
    assert terminal.process.wait(60) == 0
    assert game.is_over
    assert f"{max(game.scores)} to {min(game.scores)}!" in page
    assert "seed 5" in page
    assert shown.count('The dealer says "last"') == len(game.rounds)


@pytest.mark.parametrize("front", [["--plain"], []], ids=["plain", "full screen"])
@pytest.mark.parametrize(("how", "status"), [("end of input", 0), ("Ctrl-C", 130)])
def test_leaving_saves_and_puts_the_terminal_in_order(start, save, front, how, status):
    terminal = start(*front)
    shown = terminal.read_until("Your move: |Welcome")
    if how == "Ctrl-C":
        terminal.process.send_signal(signal.SIGINT)
    else:
        terminal.type("\x04")
    shown += terminal.read_until("The game is saved")
    assert terminal.process.wait(60) == status
    assert termios.tcgetattr(terminal.theirs) == terminal.settings
    assert shown.count("\x1b[?1049h") == shown.count("\x1b[?1049l") == (0 if front else 1)
    assert Game.load(save).seats == ("human", "counter")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_idle_full_screen_game_obeys_a_signal(start, number):
    terminal = start()
    terminal.read_until("Welcome")
    while select.select([terminal.ours], [], [], 0.5)[0]:  # Until it has nothing more to draw.
        os.read(terminal.ours, 65536)
    terminal.process.send_signal(number)
    terminal.read_until("The game is saved")
    assert terminal.process.wait(60) == 128 + number
    assert termios.tcgetattr(terminal.theirs) == terminal.settings


@pytest.mark.parametrize("front", [["--plain"], []], ids=["plain", "full screen"])
def test_a_files_name_cannot_send_the_terminal_commands(start, save, front):
    save.touch()
    terminal = start(*front, "--save", save / os.fsdecode(b"\x1b]0;title\xc2\x9b\xffend"))
    shown = terminal.read_until("exists")  # The warning ends with why the folder cannot be made.
    assert "\x1b]0" not in shown
    assert "\x9b" not in shown


@pytest.mark.parametrize("delay", [0, 0.003, 0.011, 0.029])
def test_a_game_killed_at_any_moment_keeps_every_move_that_was_shown(start, save, delay):
    terminal = start("--plain", "--seats", "greedy,counter", "--rules", "target=5000")
    shown = terminal.read_until("Greedy: ")
    time.sleep(delay)
    terminal.process.kill()
    terminal.process.wait()
    os.write(terminal.theirs, b"THE END")
    shown += terminal.read_until("THE END")
    saved = sum(len(each.moves) for each in Game.load(save).rounds)
    assert saved >= len(re.findall(r"(?:Greedy|Counter): \w+ (?:trails|takes|builds)", shown)) > 0


def test_the_screen_is_cleared_between_people(start):
    terminal = start("--plain", "--seats", "human,human")
    assert "hand:" not in terminal.read_until("Pass the keyboard to Player 0")
    terminal.type("\n")
    assert "6C 7D 8S 10S" in terminal.read_until("Your move: ")
    terminal.type("6 trails\n")
    _, after_clearing = terminal.read_until("Pass the keyboard to Player 1").split("\x1b[3J")
    assert "Player 0: 6C trails" in after_clearing
    assert "hand:" not in after_clearing
