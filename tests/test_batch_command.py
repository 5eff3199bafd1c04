"""`casino solve --batch`, run in this process."""

import errno
import socket
import sys
from types import SimpleNamespace

import pytest
from casino.cli import failures
from casino.workers import cluster

import seeds

CASES = seeds.cases("solve")[:20]
CLEAN = "".join(f"{case['position']}\n" for case in CASES)
VALUES = [case["value"] for case in CASES]


def batch(cli, text, *options):
    return cli("solve", "--batch", "-", "--json", *options, stdin=text)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        CLEAN.replace(" ", "\xa0").swapcase().encode("cp1252"),
        "".join(f'"{line}",\n"",\n' for line in CLEAN.splitlines()),
        "".join(f"\ufeff # the next\n \t\n{line} # that was it\n" for line in CLEAN.splitlines()),
        *(CLEAN.replace("; ", cell).replace("\n", f"{cell * 2}\r\n{cell * 5}\r\n") for cell in ["\t", ",", ";"]),
        *(CLEAN.replace("; ", f'"{cell}" ').replace("\n", '"\n').replace("hands", '"hands') for cell in "\t,;"),
    ],
    ids=[
        *["clean", "no last line end", "UTF-16", "CR", "Windows-1252", "one column", "comments"],
        *(quoted + cells for quoted in ["", "quoted "] for cells in ["tabs", "commas", "semicolons"]),
    ],
)
def test_a_batch_as_people_save_it(cli, saved):
    outcome = batch(cli, saved)
    assert (outcome.status, outcome.err) == (0, "")
    assert [result["value"] for result in outcome.objects] == VALUES


def test_it_carries_on_past_bad_and_slow_lines(cli, too_hard):
    text = f"# title\nhands: 4D / ZZ\n\n{too_hard}\n{' ' * 200_000}x\nhands: 4D / 2S; table: 4H\n"
    outcome = batch(cli, text, "--time-limit", 0.05)
    bad, slow, long, good = outcome.objects
    assert outcome.status == 2
    assert [result["line_number"] for result in outcome.objects] == [2, 4, 5, 6]
    assert (bad["error"]["type"], slow["error"]["type"]) == ("NotationError", "SolveTimeout")
    assert slow["lower"] < slow["upper"]
    assert "too long" in long["error"]["message"]
    assert good["best_move"] == "4D takes 4H"


def test_a_timeout_alone_is_a_limit_reached(cli, too_hard):
    assert batch(cli, f"{too_hard}\nhands: 4D / 2S", "--time-limit", 0.05).status == 3


def test_as_text_errors_go_to_standard_error(cli):
    status, out, err = cli("solve", "--batch", "-", "--all", stdin="junk\nhands: 4D / 2S; table: 4H; piles: - / rest")
    assert status == 2
    assert err.startswith("error: line 1: 'junk'")
    first, *moves = out.splitlines()
    assert first.startswith("line 2: -9 for side 0, best move 4D takes 4H. The stock is empty")
    assert moves == ["    -9  4D takes 4H", "   -11  4D trails"]


def test_a_bad_option_ends_the_batch_at_once(cli):
    status, out, err = batch(cli, CLEAN, "--threads", 1000)
    assert (status, out) == (2, "")
    assert "threads" in err


def test_an_empty_batch_says_so(cli):
    assert batch(cli, "# nothing\n") == (0, "", "standard input has no positions.\n")


def test_on_a_cluster(cli, dask_cluster):
    outcome = batch(cli, CLEAN + "junk", "--scheduler", dask_cluster.scheduler_address)
    *solved, bad = outcome.objects
    assert [result["value"] for result in solved] == VALUES
    assert (outcome.status, bad["error"]["type"]) == (2, "NotationError")


def test_a_scheduler_that_is_not_there(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        status, _, err = batch(cli, CLEAN, "--scheduler", address)
    assert status == 2
    assert f"cannot reach a Dask scheduler at {address}" in err


def test_without_dask_the_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = cli("solve", "--batch", "-", "--scheduler", "unused", stdin=CLEAN)
    assert status == 2
    assert ".[cluster]" in err


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 2)])
def test_einval_is_a_closed_pipe_on_windows_only(cli, monkeypatch, platform, status):
    def write(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(failures, "sys", SimpleNamespace(platform=platform, stdout=sys.stdout, stderr=sys.stderr))
    monkeypatch.setattr(sys.stdout, "write", write)
    assert batch(cli, CLEAN).status == status
