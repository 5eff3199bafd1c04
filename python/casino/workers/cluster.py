"""Runs work on a Dask cluster."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress

from casino.errors import ClusterError

CONNECT_SECONDS = 5.0


@contextmanager
def connect(address: str | None) -> Iterator[Executor | None]:
    """An executor on the Dask scheduler at `address`. With no address it gives `None`, which means this machine."""
    if address is None:
        yield None
        return
    try:
        from distributed import Client

        from casino.workers.dask_executor import DaskExecutor
    except ImportError as error:
        raise ClusterError(
            '--scheduler needs Dask, which is in the cluster extra: run pip install ".[cluster]" in the checkout'
        ) from error
    with _without_logs():
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        try:
            yield DaskExecutor(client)
        finally:
            with suppress(OSError, TimeoutError):  # A scheduler that does not answer drops the client by itself.
                client.close(timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]


def guarded(executor: Executor) -> Executor:
    """The executor, or one on the same client if it is from Dask's `get_executor()`, which can wait for ever."""
    if type(executor).__module__ != "distributed.cfexecutor":
        return executor
    from casino.workers.dask_executor import DaskExecutor

    return DaskExecutor(vars(executor)["_client"], **vars(executor)["_kwargs"])


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs pages of tracebacks about a lost scheduler, of which a `ClusterError` says enough."""
    disabled = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(disabled)
