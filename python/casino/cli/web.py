"""Play, analyse, review, solve puzzles and follow a real game in the browser.

It prints the page's address, opens it, and serves it until Ctrl-C. Games are saved where `casino play` saves them.

examples:
  casino web
  casino web --port 0 --no-open
  casino web --host 0.0.0.0      # friends on your network can be invited
"""

from __future__ import annotations

import html
import sys
import tempfile
import threading
import webbrowser
from argparse import Namespace
from pathlib import Path

from casino.app import outsiders
from casino.cli import arguments, output, play
from casino.cli.failures import UsageError

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8052


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument(
        "--port",
        type=arguments.whole_number(0, 65535),
        default=DEFAULT_PORT,
        metavar="N",
        help=f"0 for any free one (default: {DEFAULT_PORT})",
    )
    parser.add_argument(
        "--host",
        default=DEFAULT_HOST,
        metavar="ADDRESS",
        help=f"where to listen (default: {DEFAULT_HOST}, which only this machine can reach)",
    )
    play.add_opponent(parser, "chosen on the page")
    parser.add_argument("--no-open", action="store_true", help="only print the address")
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    with outsiders.admitting(args.opponent):
        _serve(args)


def _serve(args: Namespace) -> None:
    try:
        from casino.web.server import Server
    except ModuleNotFoundError as error:
        raise UsageError(
            f"casino web needs the extra 'web', and {error.name} is missing: in the checkout, run pip install '.[web]'"
        ) from None

    server = Server(args.host, args.port, args.opponent)
    if args.json:
        output.emit({"url": server.url})
    else:
        output.say(server.url)
    sys.stdout.flush()
    if not server.address.is_loopback:
        output.note(
            ("warning: ", "bold yellow"),
            f"other machines can reach {args.host}, and nothing is encrypted. "
            "Anyone who learns the token can play and read your saved games.",
        )
    if awaited := server.stranded_guests:
        output.note(f"Your guests' addresses work only with: casino web --host {awaited.host} --port {awaited.port}")
    if output.is_terminal(sys.stderr):
        output.note("Casino is at that address. Press Ctrl-C to stop it.")
    if args.no_open:
        return server.run()
    with tempfile.TemporaryDirectory(prefix="casino-") as private:
        _open_in_browser(server.url, Path(private))
        return server.run()


def _open_in_browser(url: str, private: Path) -> None:
    """Goes by way of a file, since other users can read a browser's command line, and the address has the token."""
    page, link = private / "open.html", html.escape(url)
    page.write_text(
        f'<!DOCTYPE html><meta http-equiv="refresh" content="0;url={link}"><title>Casino</title>'
        f'<a href="{link}">Open Casino</a>',
        "utf-8",
    )
    # Opening some browsers returns only when they close.
    threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
