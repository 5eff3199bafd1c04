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


HANDS, TABLE = "4D 8C / 2S 9H", "8D [3H 5S =8 @0]"
WHOLE = f"hands: {HANDS}; table: {TABLE}"


def answers(outcome):
    return [(each["line_number"], each.get("value", "error")) for each in outcome.objects]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("; ", "\n"),
        CLEAN.replace("\n", "\n\n").replace("; ", " # a field\n"),
        CLEAN.replace("\n", "\n----\n").replace("; ", "\n\n").upper(),
        CLEAN.replace("; turn", "\nturn"),
        "\n\n".join("\n".join(reversed(line.split("; "))) for line in CLEAN.splitlines()),
    ],
    ids=["packed", "paragraphs", "double spaced", "wrapped", "hands last"],
)
def test_a_position_may_take_several_lines(cli, saved):
    assert [value for _, value in answers(batch(cli, saved))] == VALUES


def test_a_field_belongs_to_its_paragraph(cli):
    text = "hands: 4D / 2S\ntable: 4H\n\nrules: sweeps\nhands: 4D / 2S\ntable: 4H\n"
    assert answers(batch(cli, text)) == [(1, 5), (4, 6)]


@pytest.mark.parametrize("slip", ["tabel: 8D", "table 8D", "table: 8D\n9C"])
def test_no_part_of_a_mistyped_position_is_solved(cli, slip):
    assert answers(batch(cli, f"{WHOLE}\nhands: {HANDS}\n{slip}\nturn: 0\n{WHOLE}"))[:-1] == [(1, 5), (2, "error")]


@pytest.mark.parametrize(
    ("saved", "line", "ignored"),
    [
        (f"Position\n{WHOLE}", 2, ""),
        (f'"position",,\nhands: {HANDS},table: {TABLE},', 2, ""),
        (f"Club night\n\nID,Position,Notes\n1,{WHOLE},note: a table: 2 / 3 way", 4, "id, notes"),
        (f'id;position\n1;"{WHOLE}"', 2, "id"),
        (f"Table\tHands\tTurn\n{TABLE}\t{HANDS}\t", 2, ""),
        (f"hands,table\nhands: {HANDS},table: {TABLE}", 2, ""),
    ],
)
def test_a_header_row_names_the_columns(cli, saved, line, ignored):
    outcome = batch(cli, saved)
    assert (outcome.status, answers(outcome)) == (0, [(line, 5)])
    assert outcome.err == (f"These columns are ignored: {ignored}.\n" if ignored else "")


def test_a_column_gives_each_rows_scores_unless_they_are_typed(cli):
    text = f"position,scores\n{WHOLE},20 3\n{WHOLE},0 0\n{WHOLE},\n"
    assert [each.get("outcome") for each in batch(cli, text).objects] == [1, 0, None]
    assert [each["outcome"] for each in batch(cli, text, "--scores", "1 1").objects] == [0, 0, 0]


@pytest.mark.parametrize("first", ["this is not a position", "4D, 8C", "hand: 4D 8C"])
def test_a_bad_first_line_is_no_header(cli, first):
    assert answers(batch(cli, f"{first}\n{WHOLE}")) == [(1, "error"), (2, 5)]
