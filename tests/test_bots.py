"""Bots: `cmd:` players, and `casino bot`."""

import functools
import itertools
import json
import multiprocessing
import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import casino
import psutil
import pytest
from casino import Card, PlayerError, Position, Record, arena
from casino._core import History, cores
from casino.matches import bots, protocol
from casino.workers import pool, process
from games import GAMES, random_round

TESTS = Path(__file__).parent


def named(*words):
    return "cmd:" + shlex.join(map(str, words))


class Last:
    """What tests/bot.py does."""

    def choose(self, view):
        return view.legal_moves()[-1]


class Logs:
    """The folder that tests/bot.py logs to."""

    def __init__(self, folder):
        self.folder = folder

    def bot(self, mistake="none"):
        return named(sys.executable, "-I", "-S", TESTS / "bot.py", mistake, self.folder)

    @property
    def events(self):
        """What each process was sent."""
        return [[*map(json.loads, path.read_text().splitlines())] for path in self.folder.glob("*.jsonl")]

    @property
    def survivors(self):
        def lives(pid):
            try:
                return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return False

        return [path.name for path in self.folder.iterdir() if lives(int(path.stem))]


@pytest.fixture
def logs(tmp_path):
    (folder := tmp_path / "bots' logs").mkdir()
    return Logs(folder)


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def moves_of(first, second, **options):
    return [record.moves for record in arena(first, second, record=True, **options).records]


@pytest.mark.parametrize(
    "options",
    [
        {"rounds": 10},
        {"rounds": 4, "rules": "partners"},
        {"rounds": 6, "rules": "draw", "players": 3},
        {"games": 2, "rules": "finnish sweeps-until=5"},
    ],
    ids=str,
)
def test_a_bot_plays_as_it_does_in_python_and_is_sent_what_its_seat_knows(logs, options):
    sent = []

    class Watcher(Last):
        def __init__(self, seed):
            self.seed = seed

        def choose(self, view):
            moves = [move.to_dict() for move in view.legal_moves()]
            sent.append({"view": view.to_dict(), "moves": moves, "count": len(moves), "seed": self.seed})
            return super().choose(view)

    assert moves_of("counter", logs.bot(), **options) == moves_of("counter", Watcher, **options)
    turns = [event for events in logs.events for event in events if event["event"] == "turn"]
    for turn in turns:
        assert turn.pop("event") == "turn"
        assert turn.pop("protocol") == 1
        assert str(Record(turn.pop("record")).view()) == turn["view"]["text"]
    assert sorted(map(json.dumps, turns)) == sorted(map(json.dumps, sent))


def test_the_end_of_each_round_is_told(logs):
    played = arena(logs.bot(), "greedy", games=2, record=True).records
    expected = [
        [record.side, [side.total for side in each.score()], each.scores_after]
        for record in played
        for each in record.game.rounds
    ]
    ends = [event for events in logs.events for event in events if event["event"] == "end"]
    assert sorted([end["seat"], end["points"], Record(end["record"]).scores] for end in ends) == sorted(expected)


@pytest.mark.parametrize(("players", "rules"), GAMES)
def test_no_hidden_card_changes_a_turn(players, rules):
    positions = [*random_round(players, rules, 0)]
    moves, changes = [], 0
    for position, after in itertools.pairwise(positions):
        unseen = [*position.hands[position.turn - 1][:1], *position.stock[-1:]]
        if len(unseen) == 2:
            swap, deal = dict(zip(unseen, unseen[::-1], strict=True)), positions[0]
            hands = [[swap.get(card, card) for card in hand] for hand in deal.hands]
            try:
                other = History(deal.replace(hands=hands, stock=[swap.get(card, card) for card in deal.stock]), moves)
            except casino.IllegalMoveError:  # The plays so far rule that deal out.
                pass
            else:
                assert protocol.turn(other, None, 0) == protocol.turn(History(deal, moves), None, 0)
                changes += 1
        moves.append(next(move for move in position.legal_moves() if position.play(move) == after))
    assert changes > 5


def test_a_crowded_table_sends_some_of_its_moves_and_counts_all():
    hand = [Card("10C")]
    table = [card for card in map(Card.from_index, range(28)) if card not in hand]
    position = Position(hands=[hand, "KC"], table=table)
    turn = json.loads(protocol.turn(History(position), None, 0))
    assert len(turn["moves"]) == 10_000 < turn["count"] == position.count_moves()


@pytest.mark.parametrize("players", [2, 3])
def test_a_process_keeps_its_seat_meets_no_deal_twice_and_is_told_to_quit(logs, players):
    arena(logs.bot("is hasty"), logs.bot("is hasty"), rounds=20 * players, players=players)
    assert len(logs.events) <= max(cores(), players) * players
    assert sum(event["event"] == "end" for events in logs.events for event in events) == 20 * players * players
    for *events, last in logs.events:
        assert len({event.get("view", event)["seat"] for event in events}) == 1
        seeds = [events[index - 1]["seed"] for index, event in enumerate(events) if event["event"] == "end"]
        assert len(seeds) == len(set(seeds))
        assert last == {"event": "quit"}
    assert not logs.survivors


@pytest.mark.parametrize("mistake", ["logs a lot", "writes as Windows does"])
def test_what_is_no_fault(logs, mistake):
    assert moves_of(logs.bot(mistake), "greedy", rounds=2) == moves_of(Last, "greedy", rounds=2)


@pytest.mark.parametrize(
    ("mistake", "fault", "last_line"),
    [
        ("crashes", r"crashed.*exit status 7", '> {"event": "turn"'),
        ("crashes, leaving a child", r"crashed.*exit status 7", '> {"event": "turn"'),
        ("quits after a round", r"crashed.*exit status 0", '> {"event": "turn"'),
        ("chats", "unreadable answer", "< thinking..."),
        ("is blank", "unreadable answer", "< "),
        ("answers the end", "unreadable answer.*Only a turn", "< thanks"),
        ("floods", "unreadable answer.*longer than 1,000 bytes", "< xxx"),
        ("cheats", "illegal move.*not in the hand", " trails"),
    ],
)
def test_a_fault_is_named_with_the_last_lines_and_the_log(logs, mistake, fault, last_line):
    with pytest.raises(PlayerError, match=f"^the player cmd:.* {fault}.*position: hands") as raised:
        arena(logs.bot(mistake), "greedy")
    exchanged, log = str(raised.value).split("\nThe end of its log:\n")
    assert last_line in exchanged.splitlines()[-1]
    assert log == r"  a line of the log \x1b[2J"
    assert len(exchanged) < 3000
    assert soon(lambda: not logs.survivors)


@pytest.mark.parametrize("mistake", ["sleeps", "forgets to flush", "forgets the line break"])
def test_a_stall_is_named_with_its_usual_cause(logs, mistake, monkeypatch):
    monkeypatch.setattr(bots, "MOVE_SECONDS", 0.2)
    monkeypatch.setattr(process, "EXIT_SECONDS", 0)
    for timeout, limit in (None, 0.2), (0.1, 0.1):
        with pytest.raises(PlayerError, match=f"stalled: .* limit of {limit} s.*flush.*line break"):
            arena(logs.bot(mistake), "greedy", move_timeout=timeout)
    assert not logs.survivors


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cmd:no-such-bot --fast", "the command 'no-such-bot' was not found\n"),
        ("cmd:", "needs a command"),
        ("cmd:bot 'fast", "no closing quotation"),
        *[
            ("cmd:my-script", "not found: write ./my-script"),
            ("cmd:./my-script", "a script needs its interpreter"),
        ]
        * (os.name == "posix"),
    ],
)
def test_a_command_that_cannot_start_is_named(cli, tmp_path, monkeypatch, name, cause):
    (tmp_path / "my-script").write_text("print()")
    monkeypatch.chdir(tmp_path)
    status, _, err = cli("arena", "greedy", name)
    assert (status, err.count("\n")) == (2, 1)
    assert cause in err


def test_no_shell_runs_the_command():
    assert bots.Command("""cmd:bot "a b" $HOME *;c #d >e""").words == ["bot", "a b", "$HOME", "*;c", "#d", ">e"]


def test_the_command_shows_a_faults_lines_as_lines(cli, logs):
    status, _, err = cli("arena", logs.bot("chats"), "greedy")
    assert status == 2
    assert "\n  < thinking...\nThe end of its log:\n" in err


def test_a_bot_that_will_not_quit_is_killed_with_its_child(logs, monkeypatch):
    monkeypatch.setattr(process, "EXIT_SECONDS", 0.1)
    arena(logs.bot("stays, with a child"), "greedy", rounds=2)
    assert len([*logs.folder.iterdir()]) == 4
    assert soon(lambda: not logs.survivors)


@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"] if os.name == "posix" else ["SIGTERM"])
def test_no_process_outlives_the_command(logs, ending):
    words = sys.executable, "-m", "casino", "arena", logs.bot("sleeps, with a child"), "greedy"
    with subprocess.Popen(words, stderr=subprocess.PIPE) as command:
        assert soon(lambda: any(path.stat().st_size for path in logs.folder.iterdir()))
        command.send_signal(getattr(signal, ending))
        assert command.communicate(timeout=60)[1] == b""
    assert soon(lambda: not logs.survivors)


def never_idle():
    pool._IDLE_SECONDS = 1000


@pytest.mark.parametrize(
    "make",
    [lambda: ThreadPoolExecutor(2), lambda: ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), never_idle)],
    ids=["threads", "processes"],
)
def test_on_an_executor_the_bots_end_with_the_match(logs, make):
    with make() as executor:
        assert moves_of(logs.bot(), "greedy", rounds=8, executor=executor) == moves_of(Last, "greedy", rounds=8)
        assert len(logs.events) <= 4
        assert soon(lambda: not logs.survivors)


def test_a_worker_that_never_hears_of_the_end_ends_its_idle_bots(logs, monkeypatch):
    monkeypatch.setattr(pool, "_IDLE_SECONDS", 0.1)
    command = bots.Command(logs.bot())
    command._bots = pool._copy("a marker on another machine")
    with command.borrow(0, seed=0) as bot:
        time.sleep(0.3)
        assert bot.ask(History("hands: 3C / 4C"), None) == casino.Move("3C trails")
    assert soon(lambda: not logs.survivors)


def test_a_bot_meets_a_python_player_in_a_child_process(logs):
    greedy = functools.partial(casino.player, "greedy")
    assert moves_of(logs.bot(), greedy, rounds=4, move_timeout=60) == moves_of(Last, greedy, rounds=4)
    assert not logs.survivors


@pytest.mark.parametrize(("name", "options"), [("random", {"rounds": 6}), ("novice", {"games": 1})])
def test_a_served_player_plays_as_it_does_in_the_arena(name, options):
    served = named(sys.executable, "-m", "casino", "bot", name)
    assert moves_of(served, "greedy", **options) == moves_of(name, "greedy", **options)


def serve(name, *lines, **options):
    words = sys.executable, "-m", "casino", "bot", name
    done = subprocess.run(words, input="\n".join(lines), capture_output=True, text=True, timeout=60, **options)
    return done.returncode, done.stdout, done.stderr


def test_a_served_player_prints_to_the_log_and_answers_only_turns(tmp_path):
    (tmp_path / "mine.py").write_text("class Bot:\n def choose(self, view):\n  print('hm')\n  return 'take the four'")
    turn = json.dumps({"event": "turn", "view": Position("hands: 4D / 2S; table: 4H").view(0).to_dict(), "new": 1})
    lines = '{"event": "news", "view": 3}', "", turn, '{"event": "end"}', turn
    assert serve("mine:Bot", *lines, cwd=tmp_path) == (0, "4D takes 4H\n" * 2, "hm\n" * 2)


def test_a_served_player_names_a_line_that_it_cannot_read():
    status, out, err = serve("greedy", "{}", '{"event": "turn"}')
    assert (status, out) == (2, "")
    assert "line 2" in err
    assert "view" in err


def test_the_javascript_example(monkeypatch):
    monkeypatch.setenv("DENO_NO_UPDATE_CHECK", "1")
    example = named(pytest.importorskip("deno").find_deno_bin(), "run", TESTS.parent / "examples" / "bot.js")
    assert arena(example, "random", rounds=40).interval[0] > 1
