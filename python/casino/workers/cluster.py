"""Runs work on a Dask cluster."""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from casino.errors import ClusterError

if TYPE_CHECKING:
    from distributed import Client

AnyExecutor: TypeAlias = "Executor | Client"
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


def as_executor(given: AnyExecutor) -> Executor:
    """The executor, or one that runs on the Dask client."""
    distributed = sys.modules.get("distributed")  # Without it loaded, there is no client.
    if distributed and isinstance(given, distributed.Client):
        from casino.workers.dask_executor import DaskExecutor

        _refuse_own_loop(given)
        return DaskExecutor(given)
    if distributed and isinstance(given, distributed.cfexecutor.ClientExecutor):
        with suppress(ValueError):  # It does not say whose it is, and there may be no current client.
            _refuse_own_loop(distributed.Client.current())
    if not hasattr(given, "submit"):
        raise TypeError(f"executor must be an Executor or a Dask Client, not {type(given).__name__}")
    return cast("Executor", given)


def _refuse_own_loop(client: Any) -> None:
    if client.asynchronous:
        raise ClusterError(
            "waiting here would block the event loop of the asynchronous Dask client for ever: "
            "wait in a thread, as in await asyncio.to_thread(casino.arena, ..., executor=client)"
        )


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs pages of tracebacks about a lost scheduler, of which a `ClusterError` says enough."""
    disabled = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(disabled)
