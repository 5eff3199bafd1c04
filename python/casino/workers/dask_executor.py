"""An executor on a Dask client whose futures always complete, and whose running tasks can be cancelled.

Dask's own leaves a future pending if the scheduler goes away while its result is fetched, fails on a result whose
worker dies just then, and waits for the scheduler in every `cancel()`.
"""

from __future__ import annotations

import asyncio
import pickle
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

import cloudpickle
from distributed import KilledWorker, Status, get_worker

from casino.errors import ClusterError
from casino.workers import replies
from casino.workers.cancellation import cancelled_when

Result = TypeVar("Result")

_POLL_SECONDS = 0.25
_CHECK_SECONDS = 10


class DaskExecutor(Executor):
    """All that talks to the scheduler runs on the client's own event loop."""

    def __init__(self, client: Any) -> None:
        self._client = client
        if client.status != "running":
            raise ClusterError(f"the Dask client is {client.status}")
        self._address = client.scheduler.address
        self._loop = client.loop.asyncio_loop
        asyncio.run_coroutine_threadsafe(self._check_installed(), self._loop).result()

    def submit(self, function: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        # As bytes, a player is opened only inside the task: a worker that cannot open a task never answers.
        call = cloudpickle.dumps(partial(function, *args, **kwargs))
        return asyncio.run_coroutine_threadsafe(self._result(call), self._loop)

    async def _check_installed(self) -> None:
        for where, run in ("the Dask scheduler", self._client.run_on_scheduler), ("a worker", self._client.run):
            try:
                with suppress(OSError, asyncio.TimeoutError):  # One that is busy or leaving is for Dask to deal with.
                    await asyncio.wait_for(run(import_module, __name__), _CHECK_SECONDS)
            except ImportError as error:
                raise ClusterError(
                    f"{where} at {self._address} cannot import this version of Casino ({error}): "
                    "install the package on the scheduler as well as on every worker"
                ) from error

    async def _result(self, call: bytes) -> Any:
        self._check_connected()
        task = self._client.submit(_run, call, pure=False)
        reply = asyncio.ensure_future(task)
        try:
            while not reply.done():
                await asyncio.wait([reply], timeout=_POLL_SECONDS)
                self._check_connected()
            if reply.cancelled() or reply.exception():
                raise self._failure(None if reply.cancelled() else reply.exception())
            return replies.unpack(reply.result())
        finally:
            reply.cancel()
            task.release()

    def _check_connected(self) -> None:
        if self._client.status != "running":
            raise self._failure(ConnectionError())

    def _failure(self, cause: BaseException | None) -> ClusterError:
        if isinstance(cause, OSError):
            reason = "the connection to its scheduler was lost"
        elif isinstance(cause, KilledWorker):
            reason = "every worker that tried one of the tasks died"
        else:
            reason = " ".join(str(cause or "").split()) or "a task was cancelled"
        return ClusterError(f"the Dask cluster at {self._address} could not finish the work: {reason}")


def _run(call: bytes) -> bytes:
    """Runs on a worker. Dask cannot stop a running task, but marks it once no client wants it."""
    worker = get_worker()
    state = worker.state.tasks[worker.get_current_task()]
    with cancelled_when(lambda: state.state == "cancelled" or worker.status in (Status.closing, Status.closed)):
        return replies.pack(lambda: pickle.loads(call)())
