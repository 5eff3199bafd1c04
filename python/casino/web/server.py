"""Listens on a port, and runs the app there until Ctrl-C."""

from __future__ import annotations

import errno
import os
import secrets
import signal
import socket
import threading
from contextlib import suppress

import uvicorn

from casino import Game, SavedGameError
from casino.app.saves import data_folder
from casino.web import invitations
from casino.web.address import Address
from casino.web.app import create_app


class Server:
    """It listens from the moment that it is made. Raises `OSError` with a message for the user if it cannot."""

    def __init__(self, host: str, port: int, opponent: str | None = None) -> None:
        self._host, self._opponent = host, opponent
        self._awaited = _where_guests_wait()
        self._socket = _listen_anywhere(host, self._awaited) if port == 0 else _listen(host, port)
        self._token = secrets.token_urlsafe(24)
        self.address = Address(*self._socket.getsockname()[:2])

    @property
    def url(self) -> str:
        """The address to open on this machine, token included."""
        return f"{self.address.for_this_machine().origin}/?token={self._token}"

    @property
    def stranded_guests(self) -> Address | None:
        """Where the server would have to listen for the latest guests' addresses to work, if that is not here."""
        awaited = self._awaited
        if awaited and awaited.port == self.address.port and self.address.host in (awaited.host, "0.0.0.0"):
            return None
        return awaited

    def run(self) -> None:
        """Serves until `KeyboardInterrupt`.

        On the main thread, uvicorn would take the signal and wait for the solves to end. Nothing is worth waiting for,
        since each save is atomic, so it runs on a thread that ends with the process.
        """
        names = [self._host] if self.address.is_loopback else [self._host, socket.gethostname()]
        app = create_app(token=self._token, names=names, address=self.address, opponent=self._opponent)
        config = uvicorn.Config(
            app, log_level="error", access_log=False, lifespan="off", ws="none", proxy_headers=False
        )
        thread = threading.Thread(target=uvicorn.Server(config).run, args=([self._socket],), daemon=True)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
        thread.start()
        while thread.is_alive():
            thread.join(0.1)  # On Windows, Ctrl-C cannot interrupt a wait.


def _where_guests_wait() -> Address | None:
    """Where the server listened when it issued the latest invitation, unless that game is over."""
    with suppress(OSError, SavedGameError):
        if (latest := invitations.latest()) and not Game.load(data_folder() / f"{latest.game}.json").is_over:
            return Address(latest.host, latest.port)
    return None


def _listen_anywhere(host: str, awaited: Address | None) -> socket.socket:
    """On any free port, and best on the one in the guests' addresses."""
    if awaited:
        with suppress(OSError):
            return _listen(host, awaited.port)
    return _listen(host, 0)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM), key=lambda found: found[0])
        listener = socket.create_server(address, family=family)
    except UnicodeError:
        raise OSError(f"cannot listen on {host[:60]!r}: it is not a host name") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise OSError(f"port {port} is in use: choose another with --port, or any free one with --port 0") from None
        reason = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        raise OSError(f"cannot listen on {host[:60]!r}, port {port}: {reason}") from None
    # Otherwise an answer's body waits 40 ms for its headers to be acknowledged. Connections inherit this.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
