"""Listens on a port, and runs the app there until Ctrl-C."""

from __future__ import annotations

import errno
import ipaddress
import os
import secrets
import signal
import socket
import threading

import uvicorn

from casino.web.app import create_app


class Server:
    """It listens from the moment that it is made. Raises `OSError` with a message for the user if it cannot."""

    def __init__(self, host: str, port: int) -> None:
        self._host = host
        self._socket = _listen(host, port)
        self._address = ipaddress.ip_address(self._socket.getsockname()[0])
        self._token = secrets.token_urlsafe(24)

    @property
    def is_loopback(self) -> bool:
        return self._address.is_loopback

    @property
    def url(self) -> str:
        """The address to open on this machine, token included."""
        host = str(self._address)
        if self._address.is_unspecified:
            host = "127.0.0.1" if self._address.version == 4 else "::1"
        return f"http://{f'[{host}]' if ':' in host else host}:{self._socket.getsockname()[1]}/?token={self._token}"

    def run(self) -> None:
        """Serves until `KeyboardInterrupt`.

        On the main thread, uvicorn would take the signal and wait for the solves to end. Nothing is worth waiting for,
        since each save is atomic, so it runs on a thread that ends with the process.
        """
        names = [self._host] if self.is_loopback else [self._host, socket.gethostname()]
        app = create_app(token=self._token, names=names)
        config = uvicorn.Config(
            app, log_level="error", access_log=False, lifespan="off", ws="none", proxy_headers=False
        )
        thread = threading.Thread(target=uvicorn.Server(config).run, args=([self._socket],), daemon=True)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
        thread.start()
        while thread.is_alive():
            thread.join(0.1)  # On Windows, Ctrl-C cannot interrupt a wait.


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
