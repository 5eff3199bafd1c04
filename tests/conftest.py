"""Fixtures that several test files share."""

import io
import json
import os
import signal
import sys
from typing import NamedTuple

import pytest
from casino import Position
from casino.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        """Standard output, read as JSON lines."""
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process: `cli("deal", "--seed", 7, stdin="...")` gives its `Outcome`."""

    def run(*words, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:  # How argparse ends --help and --version.
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps every test's saved games away from the user's own."""
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_works():
    """A background job starts with SIGINT ignored, and would pass that on to every process that a test starts."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.fixture
def too_hard():
    """The text of a position that no test has time to solve: a whole round, with four sides and many ways to score."""
    return str(Position.deal(players=4, seed=1, rules="royal spade sweeps"))


@pytest.fixture
def dask_cluster():
    """A real Dask cluster of two worker processes, on the loopback interface only. See its `scheduler_address`."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        yield cluster


@pytest.fixture
def kill_a_worker(dask_cluster):
    """A function that ends one worker's process with no warning. The cluster then starts another."""
    dask_cluster.wait_for_workers(2, timeout=60)
    nanny = next(iter(dask_cluster.workers.values()))
    return lambda: os.kill(nanny.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
