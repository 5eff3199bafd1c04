"""A real `casino web` on loopback, and a real browser, for the tests and the benchmark.

| Variable | Says |
| --- | --- |
| `CASINO_BROWSER` | Which Chromium or Chrome to drive, if not the one on the PATH |
| `CASINO_REQUIRE_BROWSER` | That having none is a failure |
| `CASINO_PYTHON` | Which Python runs the server, such as one that has the wheel installed |
"""

import http.client
import json
import os
import shutil
import subprocess
import sys
import warnings
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str


class Server:
    """`casino web` in a process of its own, with `folder` as its data folder. `setup` is code to run there first."""

    def __init__(self, folder, *options, port=0, setup=""):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        program = f"{setup}\nimport sys, casino.cli\nsys.exit(casino.cli.main())"
        python = os.environ.get("CASINO_PYTHON", sys.executable)
        self.process = subprocess.Popen(
            [python, "-c", program, "web", "--no-open", "--port", str(port), *options],
            cwd=folder,
            env={**os.environ, "CASINO_DATA_DIR": str(folder)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.kill()
        address = urlsplit(self.url)
        self.host, self.port, self.token = address.hostname, address.port, address.query.removeprefix("token=")
        self.origin = f"http://{address.netloc}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        errors = self.kill()
        assert "Traceback" not in errors, errors

    def kill(self):
        """Ends it with no warning, and gives what it wrote to standard error."""
        self.process.kill()
        return "" if self.process.stderr.closed else self.process.communicate()[1]

    @contextmanager
    def open(self, path, body=None, headers=()):
        """The response to a GET or, with a body, a POST. It has the cookie, unless `headers` sets that to `None`."""
        headers = {"Cookie": f"casino-{self.port}={self.token}", **dict(headers)}
        with closing(http.client.HTTPConnection(self.host, self.port, timeout=120)) as connection:
            connection.request(
                "GET" if body is None else "POST",
                path,
                json.dumps(body) if isinstance(body, dict) else body,
                {name: value for name, value in headers.items() if value is not None},
            )
            with connection.getresponse() as response:
                yield response

    def fetch(self, path, body=None, headers=()):
        with self.open(path, body, headers) as response:
            return Answer(response.status, response.headers, response.read().decode(errors="replace"))

    def lines(self, path, body=None):
        """Each object of an answer under /api."""
        answer = self.fetch(f"/api/{path}", body)
        assert answer.status == 200, answer.text
        return [json.loads(line) for line in answer.text.splitlines()]

    def ask(self, path, body=None):
        (answer,) = self.lines(path, body)
        return answer

    def add(self, game, name):
        """Saves a game in the data folder, and gives its id."""
        game.save(self.folder / f"game-{name}.json")
        return f"game-{name}"


@contextmanager
def launch_browser():
    """Playwright keeps an event loop running meanwhile, so no test that starts its own may run inside this."""
    path = os.environ.get("CASINO_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        reason = "there is no browser: install Chromium ('sudo apt install chromium'), or name one in CASINO_BROWSER"
        if os.environ.get("CASINO_REQUIRE_BROWSER"):
            pytest.fail(reason)
        warnings.warn(f"THE BROWSER TESTS WERE SKIPPED, because {reason}", stacklevel=1)
        pytest.skip(reason)
    from playwright.sync_api import sync_playwright

    # The browser's own background traffic has nowhere to go.
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[only_loopback])


def card_button(page, card):
    return page.get_by_role("button", name=f"{RANKS.get(card.rank, card.rank)} of {SUITS[card.suit]}", exact=True)
