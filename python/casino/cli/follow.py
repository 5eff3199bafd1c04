"""Keep the record and the score of a game that is played with real cards.

It asks for what it needs, and takes one short line for each play, such as
"8S takes A 7 8", "3H trails" or "7D builds 10 with 3". It takes any other line
of a record too, and undo, hint and quit. FILE is written after each line, and
resumed if it exists.

example:
  casino follow tonight.txt
"""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from casino.app import words
from casino.app.doubt import doubts
from casino.app.follow import Follower
from casino.cli import arguments, failures, output
from casino.errors import CasinoError
from casino.files import textfile
from casino.players import advise
from casino.text import count_of

_HELP = """\
A play is the card with its suit, and what it does. Table cards need a suit only where two would fit:
  8S takes A 7 8
  7D builds 10 with 3
  3H trails, or just 3H
You can also type:
  Ann holds 6C 7D 8S 10S   a hand, which advice needs
  dealer: Bo               or any other line of a record, or # and a comment
  hint                     advice for the player to move
  undo                     take back the last line
  quit                     stop; the file is always up to date"""


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the record to keep")
    arguments.add_json(parser)


def run(args: Namespace) -> None:
    follower = Follower(args.file)
    show = _emit if args.json else _show
    show(follower, [f"Keeping the record in {args.file}. You can always type undo, hint, help or quit."])
    lines = textfile.read_lines(textfile.STDIN)
    while (line := next(lines, None) if args.json else _ask(follower, lines)) is not None:
        word = line.partition("#")[0].strip().lower()
        try:
            if word == "quit":
                break
            if word == "undo":
                show(follower, [f"Taken back: {follower.undo()}"])
            elif word == "hint":
                _hint(follower, as_json=args.json)
            elif word in ("help", "?") and not args.json:
                output.say_lines(_HELP.split("\n"))
            elif (news := follower.enter(line)) is not None or args.json:
                show(follower, news or [])
        except CasinoError as error:
            if args.json:
                output.emit(failures.to_dict(error))
            else:
                output.say((follower.explain(error), "yellow"))
        sys.stdout.flush()


def _ask(follower: Follower, lines: Iterator[str]) -> str | None:
    output.say((f"{follower.request.prompt}> ", "bold"), end="")
    sys.stdout.flush()
    line = next(lines, None)
    if line is None or not sys.stdin.isatty():
        output.say(line or "")  # A terminal would have echoed it.
    return line


def _hint(follower: Follower, *, as_json: bool) -> None:
    ranked = advise(view := follower.view())
    if as_json:
        output.emit(ranked[0].to_dict())
    else:
        output.say_lines([words.hint(ranked[0]), *doubts(view, ranked, follower.narrator.names).sentences])


def _emit(follower: Follower, news: list[str]) -> None:
    output.emit(follower.record.to_dict() | {"news": news, "request": follower.request._asdict()})
    sys.stdout.flush()


def _show(follower: Follower, news: list[str]) -> None:
    for line in news:
        output.say(line)
    played, replay, narrator = follower.round, follower.replay, follower.narrator
    if not (played and replay):
        return
    position = played.position
    if not played.is_over:
        builds = [f"[{words.listed(b.cards)} ={b.value}, {narrator.names[b.owner]}'s]" for b in position.builds]
        output.say(("  Table: ", "dim"), " ".join([*map(str, position.loose), *builds]) or "empty")
        for seat, hand in enumerate(position.hands):
            if hand and replay.knows_hand(seat):
                output.say((f"  {narrator.names[seat]} holds: ", "dim"), words.listed(hand))
    elif replay.knows_piles:
        rows = [[label, *cells] for label, cells in narrator.scoresheet(played)]
        output.table(["", *narrator.sides], rows, align="<" + ">" * len(narrator.sides))
        return
    scores = enumerate(zip(narrator.sides, follower.record.scores, strict=True))
    won = (
        f"{name} {points} ({count_of(len(words.haul(position, side)), 'card')} won)" for side, (name, points) in scores
    )
    output.say((f"  Score: {', '.join(won)}; {words.deals_left(position)}", "dim"))
