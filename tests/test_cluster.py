"""Work on a Dask cluster that is misconfigured, loses its scheduler, or is left by its client. All on loopback."""

import asyncio
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from subprocess import PIPE

import casino
import pytest
from casino import ClusterError, PlayerError, arena
from casino.workers import cluster
from distributed import Client, LocalCluster

EASY = "hands: 4D / 2S"
NODE = """
import asyncio, sys, distributed
if sys.argv[1] == "False":
    sys.modules["casino"] = None
async def main():
    local = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    async with distributed.Worker(sys.argv[2], **local) if sys.argv[2:] else distributed.Scheduler(**local) as node:
        print(node.address, flush=True)
        await node.finished()
asyncio.run(main())
"""


@contextmanager
def started(*words, **options):
    with subprocess.Popen([sys.executable, *words], stdout=PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def node():
    """Starts a scheduler in a process of its own or, given a scheduler's address, a worker."""
    with ExitStack() as stack:

        def start(*scheduler, has_casino=True):
            process = stack.enter_context(started("-c", NODE, str(has_casino), *scheduler, stderr=subprocess.DEVNULL))
            return process, process.stdout.readline().strip()

        yield start


@pytest.fixture
def address():
    """That of a scheduler in this process, with one thread to work on."""
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", **local) as dask:
        yield dask.scheduler_address


def test_a_lost_scheduler_ends_the_command_with_one_line(node, tmp_path, too_hard):
    scheduler, address = node()
    node(address)
    (path := tmp_path / "positions.txt").write_text(f"{EASY}\n" * 50 + too_hard)
    with started("-m", "casino", "solve", "--batch", path, "--scheduler", address, stderr=PIPE) as command:
        assert command.stdout.readline().startswith("line 1:")
        scheduler.kill()
        _, err = command.communicate(timeout=60)
    reason = "the connection to its scheduler was lost"
    assert (command.returncode, err) == (
        2,
        f"error: the Dask cluster at {address} could not finish the work: {reason}\n",
    )


def test_nothing_hangs_when_a_fetch_fails(address, monkeypatch):
    async def gather(*_, **__):
        raise ConnectionResetError

    with Client(address, set_as_default=False) as client:
        monkeypatch.setattr(client, "_gather", gather)
        with pytest.raises(ClusterError, match="connection to its scheduler was lost"):
            list(casino.solve_many([EASY], executor=client))


@pytest.mark.parametrize("executor_of", [lambda client: client, Client.get_executor], ids=["client", "its executor"])
def test_a_client_is_an_executor_and_an_asynchronous_one_is_from_a_thread(address, executor_of):
    def margin(client=None):
        return arena("random", "greedy", rounds=20, executor=client and executor_of(client)).margin

    async def asynchronously():
        async with Client(address, asynchronous=True) as client:
            with pytest.raises(ClusterError, match=r"asyncio\.to_thread"):
                margin(client)
            return await asyncio.to_thread(margin, client)

    with Client(address, set_as_default=False) as client:
        assert margin(client) == margin()
        assert list(casino.solve_many([EASY], executor=executor_of(client))) == [casino.solve(EASY)]
    assert asyncio.run(asynchronously()) == margin()


def test_what_is_no_executor_is_named():
    with pytest.raises(TypeError, match="an Executor or a Dask Client, not int"):
        arena("random", "greedy", executor=4)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_after_ctrl_c_the_workers_are_free(address, tmp_path, too_hard):
    (path := tmp_path / "positions.txt").write_text(f"{too_hard}\n" * 3)
    with (
        started("-m", "casino", "solve", "--batch", path, "--scheduler", address, stderr=PIPE) as command,
        Client(address, set_as_default=False) as client,
    ):
        while command.poll() is None and not client.call_stack():
            time.sleep(0.05)
        command.send_signal(signal.SIGINT)
        assert (command.wait(60), command.stderr.read()) == (130, "")
        assert client.submit(abs, -1).result(timeout=60) == 1


def test_a_scheduler_without_the_package_is_named(cli, node):
    _, address = node(has_casino=False)
    status, _, err = cli("solve", "--batch", "-", "--scheduler", address, stdin=EASY)
    assert (status, err.count("\n")) == (2, 1)
    assert f"the Dask scheduler at {address} cannot import" in err


def test_a_worker_without_the_package_is_named(cli, node, address):
    node(address, has_casino=False)
    status, _, err = cli("arena", "greedy", "random", "--scheduler", address)
    assert (status, err.count("\n")) == (2, 1)
    assert f"a worker at {address} cannot import" in err


class Unpicklable(Exception):
    def __init__(self, first, second):
        super().__init__("no way back")
        self.lock = threading.Lock()


@pytest.mark.parametrize("make", [asyncio.CancelledError, lambda: Unpicklable(1, 2), KeyboardInterrupt])
def test_whatever_a_player_raises_on_a_worker_is_its_fault(address, make):
    class Faulty:
        def choose(self, view):
            raise make()

    cause = f"the player Faulty failed with {type(make()).__name__}.*test_cluster.py, line"
    with Client(address, set_as_default=False) as client, pytest.raises(PlayerError, match=cause):
        arena(Faulty, "greedy", executor=client)


def test_a_stuck_player_is_named_and_frees_its_worker(address):
    class Stuck:
        def choose(self, view):
            sum(range(10**18))

    with cluster.connect(address) as executor:
        with pytest.raises(PlayerError, match="the player Stuck passed its time limit"):
            arena(Stuck, "greedy", move_timeout=0.1, executor=executor)
        assert executor.submit(abs, -1).result(timeout=60) == 1
