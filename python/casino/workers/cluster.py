"""Runs work on a Dask cluster."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from casino.errors import CasinoError

CONNECT_SECONDS = 5.0


class ClusterError(CasinoError):
    """Dask is not installed, or the cluster cannot be reached or cannot finish the work."""


@contextmanager
def connect(address: str | None) -> Iterator[Executor | None]:
    """An executor on the Dask scheduler at `address`. With no address it gives `None`, which means this machine."""
    if address is None:
        yield None
        return
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise ClusterError(
            '--scheduler needs Dask, which is in the cluster extra: run pip install ".[cluster]" in the checkout'
        ) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        except (CancelledError, KilledWorker) as error:
            raise ClusterError(f"the Dask cluster at {address} could not finish the work: {error}") from error
