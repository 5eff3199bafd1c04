"""Players that raise, crash, hang, print, or are shared between threads."""

import asyncio
import json
import math
import multiprocessing
import os
import random
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from subprocess import PIPE

import pytest
from casino import PlayerError, Position, arena
from casino.matches import match

BOTS = """
import os, subprocess, sys, time

print("on import")

class Noisy:
    def __init__(self):
        subprocess.run([sys.executable, "-I", "-S", "-c", "print('from a child')"])

    def choose(self, view):
        os.write(1, b"below Python\\n")
        return view.legal_moves()[0]

class Cheat:
    def choose(self, view):
        return f"{view.unseen[0]} trails"

class Raises:
    def choose(self, view):
        return view.legal_moves()[999]

class Dies:
    def choose(self, view):
        os._exit(7)

class Stuck:
    def choose(self, view):
        subprocess.Popen([sys.executable, "-I", "-S", "-c", "import time; time.sleep(100)"])
        print("stuck", flush=True)
        sum(range(10**10))  # This never lets go of the GIL.
"""


@pytest.fixture
def bots(tmp_path, monkeypatch):
    (tmp_path / "arena_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])


def command(*words):
    return subprocess.Popen([sys.executable, "-m", "casino", "arena", *words], stdout=PIPE, stderr=PIPE, text=True)


def player(choose):
    return type("Faulty", (), {"choose": staticmethod(choose)})


def raising(error):
    def choose(view):
        raise error

    return choose


class Unprintable(Exception):
    def __str__(self):
        return self.missing


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: None, "must be a Move"),
        (lambda view: f"{view.unseen[0]} trails", "not in the hand"),
        (raising(asyncio.CancelledError()), "CancelledError"),
        (raising(SystemExit(1)), "SystemExit"),
        (raising(KeyboardInterrupt()), "KeyboardInterrupt"),
        (raising(Unprintable()), "Unprintable"),
    ],
)
def test_a_fault_names_the_player_the_seed_and_the_position(choose, cause):
    with pytest.raises(PlayerError, match=f"the player Faulty .*{cause}.*Arena seed 3") as raised:
        arena(player(choose), "greedy", seed=3)
    seed, position = re.search(r"deal seed (\d+); position: (.*)", str(raised.value)).groups()
    assert Position(position) == Position.deal(seed=int(seed))


def test_the_line_at_fault_is_the_players_own_and_not_a_librarys():
    def choose(view):
        return random.choice([])

    with pytest.raises(PlayerError) as raised:
        arena(player(choose), "greedy")
    assert f"({__file__}, line {choose.__code__.co_firstlineno + 1})" in str(raised.value)
    assert isinstance(raised.value.__cause__, IndexError)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("wizard", "there is no player called 'wizard'"),
        ("no_such_module:Bot", "No module named"),
        ("arena_bots:Missing", "no attribute"),
        ("arena_bots:os", "neither a factory nor a player"),
        ("arena_bots:Cheat", "not in the hand"),
        ("arena_bots:Raises", r"IndexError.*arena_bots.py, line 20\)"),
        ("arena_bots:Dies", r"arena_bots:Dies .* ended without an answer \(exit status 7\).*position: hands"),
    ],
)
def test_the_command_names_a_bad_player_in_one_line(cli, bots, name, cause):
    status, _, err = cli("arena", "greedy", name)
    assert status == 2
    assert re.fullmatch(f"error: .*{cause}.*\n", err)


def test_a_broken_process_pool_keeps_its_thread(bots, monkeypatch):
    crashes = []
    monkeypatch.setattr(threading, "excepthook", crashes.append)
    sys.path.insert(0, os.getcwd())
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool, pytest.raises(BrokenExecutor):
        arena("arena_bots:Dies", "greedy", executor=pool)
    assert not crashes


def test_what_a_player_prints_stays_out_of_the_results(bots):
    out, err = command("arena_bots:Noisy", "greedy", "--rounds", "2", "--json").communicate(timeout=60)
    assert json.loads(out)["played"] == 2
    assert set(err.splitlines()) == {"on import", "from a child", "below Python"}


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_outlives_the_command(bots, name):
    with command("arena_bots:Stuck", "greedy", "--rounds", "4") as process:
        assert any("stuck" in line for line in process.stderr)
        process.send_signal(getattr(signal, name))
        _, err = process.communicate(timeout=30)  # This waits for every process that holds either pipe.
    assert process.returncode == (130 if name == "SIGINT" else -getattr(signal, name))
    assert "Traceback" not in err


FORKS = """
import multiprocessing, os, signal, sys, time
from concurrent.futures import ProcessPoolExecutor
import casino

def record(_):
    if sys.argv[1] == "is killed":
        if not os.fork():
            os.closerange(0, 3)
            os.read(int(sys.argv[2]), 1)
            os._exit(0)
        os.kill(os.getpid(), signal.SIGKILL)
    pool.submit(abs, -1).result()

class StuckLater:
    rounds = 0

    def choose(self, view):
        self.rounds += len(view.history) < 2
        time.sleep(100 if self.rounds > 2 else 0)
        return view.legal_moves()[0]

with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
    rounds = 4 if sys.argv[1] == "is killed" else 2
    print(casino.arena(StuckLater(), "greedy", rounds=rounds, move_timeout=99, record=record).played)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
@pytest.mark.parametrize(("ending", "printed"), [("returns", b"2\n"), ("is killed", b"")])
def test_a_fork_that_lives_on_keeps_no_process_of_the_match_alive(ending, printed):
    reader, writer = os.pipe()
    with open(reader), open(writer, "w"):  # The fork lives until this is closed.
        words = [sys.executable, "-c", FORKS, ending, str(reader)]
        # This waits for every process that holds standard error.
        assert subprocess.run(words, capture_output=True, pass_fds=[reader], timeout=60).stdout == printed


def test_an_endless_move_is_named(bots):
    with command("arena_bots:Stuck", "greedy", "--move-timeout", "0.2") as process:
        _, err = process.communicate(timeout=30)
    assert process.returncode == 2
    assert re.search(r"error: the player arena_bots:Stuck passed its time limit of 0.2 s\. .*position: hands", err)


def test_a_move_that_comes_late_is_named_too():
    late = player(lambda view: time.sleep(0.25) or view.legal_moves()[0])
    with pytest.raises(PlayerError, match=r"the player Faulty passed its time limit of 0\.2 s"):
        arena(late, "greedy", rounds=2, move_timeout=0.2)


def test_making_a_player_has_a_limit_of_its_own():
    def endless():
        match.SETUP_SECONDS = 0  # In the child, for the next player that it makes.
        if hasattr(match, "made_one"):
            time.sleep(100)
        time.sleep(0.9)
        match.made_one = True
        return player(lambda view: view.legal_moves()[0])()

    with pytest.raises(PlayerError, match=r"making the player endless passed its time limit of 0\.3 s"):
        arena(endless, "greedy", rounds=2, move_timeout=0.3)


def test_a_player_that_cannot_be_copied_is_refused():
    bot = player(None)()
    bot.lock = threading.Lock()
    with pytest.raises(TypeError, match="must be picklable"):
        arena(bot, "greedy", move_timeout=math.inf)


class OneAtATime:
    """Fails if the plays of two rounds reach it mixed."""

    def __init__(self):
        self.moves = 0

    def choose(self, view):
        assert len(view.history) // 2 == self.moves % 24
        time.sleep(0.0001)
        self.moves += 1
        return view.legal_moves()[0]


SHARED = OneAtATime()


@pytest.mark.parametrize("source", [SHARED, lambda: SHARED, f"{__name__}:SHARED"], ids=["object", "factory", "name"])
def test_one_object_plays_one_round_at_a_time(source):
    SHARED.moves = 0
    with ThreadPoolExecutor(4) as executor:
        arena(source, "greedy", rounds=12, executor=executor)
    assert SHARED.moves == 12 * 24
