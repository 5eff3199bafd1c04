"""What only a real process shows: pipes, signals, terminals and encodings."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from subprocess import PIPE

import pytest

pty = pytest.importorskip("pty", reason="needs a POSIX system")

CASINO = [sys.executable, "-m", "casino"]
POSITION = "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]"
CROWDED = ["--hand", "7 8 9 10", "--table", "A 2 3 4 5 6 " * 4 + "7 8 9 10 " * 3]


@contextmanager
def started(*words, **options):
    options = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "encoding": "utf-8"} | options
    with subprocess.Popen([*CASINO, *words], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def on_a_terminal(*words, **variables):
    """All that a command writes, when both of its streams are a terminal."""
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "", "COLUMNS": "80"} | variables
    shown = b""
    with started(*words, stdout=theirs, stderr=theirs, env=environment), open(ours, "rb", buffering=0) as terminal:
        os.close(theirs)
        with suppress(OSError):  # How Linux says that the other end has closed.
            while data := terminal.read(4096):
                shown += data
    return shown.decode()


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_billions_of_moves_start_at_once_and_a_closed_pipe_ends_them_quietly(options):
    with started("moves", *CROWDED, *options) as process:
        assert "Suits chosen" in process.stderr.readline()
        assert len(process.stdout.read(1000)) == 1000
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, "")


def test_a_batch_answers_each_line_before_the_next_and_stops_at_ctrl_c(too_hard):
    with started("solve", "--batch", "-", "--json") as process:
        for number, lines in enumerate([POSITION, f"{POSITION}\n{too_hard}\n{too_hard}"], 1):
            print(lines, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["line_number"] == number
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_reported():
    with open("/dev/full", "w") as full, started("deal", stdout=full) as process:
        assert (process.wait(60), process.stderr.read()) == (3, "error: No space left on device\n")


def test_streams_that_are_not_utf8():
    with started("moves", "hands: 4♦ / 2☃", env=os.environ | {"PYTHONIOENCODING": "ascii"}) as process:
        assert process.wait(60) == 2
        assert r"'2\u2603' is not a card" in process.stderr.read()


def test_colour_is_only_for_a_terminal_that_wants_it():
    assert "\x1b[31m8D" in on_a_terminal("moves", POSITION)
    assert on_a_terminal("moves", POSITION, NO_COLOR="1") == "8C takes 3H 5S\r\n8C takes 3H 5S 8D\r\n"


def test_a_terminal_sees_the_bounds_of_a_long_solve(too_hard):
    assert re.search(r"Value between [-+]\d+ and [-+]\d+", on_a_terminal("solve", too_hard, "--time-limit", "0.5"))


def test_a_terminal_sees_a_batch_progress(tmp_path):
    path = tmp_path / "positions.txt"
    path.write_text(f"{POSITION}\n[/bold]\n")
    shown = on_a_terminal("solve", "--batch", path, "--json", NO_COLOR="1")
    assert "2 positions done" in shown
    assert "100%" in shown
    assert [json.loads(line)["line_number"] for line in re.findall(r"\{.*\}", shown)] == [1, 2]


def test_a_command_loads_no_library_that_it_does_not_use():
    program = f"import sys, casino.cli; casino.cli.main(['solve', {POSITION!r}]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()[-1].split()
    assert "casino.cli.solve" in loaded
    assert not {"rich", "textual", "distributed", "numpy"} & set(loaded)
