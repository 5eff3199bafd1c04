"""Play, analyse, review and solve puzzles in the browser.

It prints the page's address, opens it, and serves it until Ctrl-C. Games are saved where `casino play` saves them.

examples:
  casino web
  casino web --port 0 --no-open
"""

from __future__ import annotations

import sys
import threading
import webbrowser
from argparse import Namespace

from casino.cli import arguments, output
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
    parser.add_argument("--no-open", action="store_true", help="only print the address")
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    try:
        from casino.web.server import Server
    except ModuleNotFoundError as error:
        raise UsageError(
            f"casino web needs the extra 'web', and {error.name} is missing: in the checkout, run pip install '.[web]'"
        ) from None

    server = Server(args.host, args.port)
    if args.json:
        output.emit({"url": server.url})
    else:
        output.say(server.url)
    sys.stdout.flush()
    if not server.is_loopback:
        output.note(
            ("warning: ", "bold yellow"),
            f"other machines can reach {args.host}, and nothing is encrypted. "
            "Anyone who learns the token can play and read your saved games.",
        )
    if output.is_terminal(sys.stderr):
        output.note("Casino is at that address. Press Ctrl-C to stop it.")
    if not args.no_open:
        # Opening some browsers returns only when they close.
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    server.run()
