"""Reads a POSITION or a VIEW from the command line: its text, a file, `-`, or options named as its fields."""

from __future__ import annotations

import os
import re
from argparse import Namespace
from typing import TypeVar

from casino import CasinoError, NotationError, Position, View
from casino._core import MAX_TEXT
from casino.cli import output
from casino.cli.arguments import Parser
from casino.cli.failures import UsageError
from casino.files import textfile

Round = TypeVar("Round", Position, View)

FIELDS = {
    "hands": "each seat's hand, such as '4D 8C / 2S 9H'",
    "table": "loose cards and builds, such as '8D [3H 5S =8 @0]'",
    "turn": "the seat to move, from 0",
    "stock": "the undealt cards, top first",
    "piles": "each seat's captured cards",
    "last": "the seat that captured last",
    "sweeps": "each seat's sweeps, such as '1 / 0'",
    "rules": "house rules, such as 'royal sweeps'",
}

# A comment or an empty line, perhaps as a spreadsheet saves it.
_NO_POSITION = re.compile("""[\\s,;"'\u200b-\u200f\u2018-\u201f\ufeff]*(#|$)""")


def add_arguments(parser: Parser, name: str = "POSITION") -> None:
    """Adds the argument, as `args.source`, and an option for each field."""
    parser.add_argument("source", nargs="?", metavar=name, help="its text, a file, or - for standard input")
    group = parser.add_argument_group(f"the fields of {name}, in place of it or to add to it")
    for field, meaning in FIELDS.items():
        group.add_argument(f"--{field}", metavar="TEXT", help=meaning)


def fields(args: Namespace) -> dict[str, str]:
    """The fields that were given as options."""
    return {field: getattr(args, field) for field in FIELDS if getattr(args, field) is not None}


def with_fields(text: str, given: dict[str, str]) -> str:
    """The text with more fields. They go on lines after it, so that its own keep their numbers."""
    return "\n".join([text, *(f"{field}: {value}" for field, value in given.items())])


def read(args: Namespace, kind: type[Round]) -> Round:
    """The `Position` or `View` that the arguments give."""
    source, given = args.source, fields(args)
    if source is None:
        if not given:
            raise UsageError(f"give a {kind.__name__.lower()}: its text, a file, - for standard input, or --hands")
        return kind(None, **given)
    if source != textfile.STDIN and not os.path.exists(source):
        try:
            return kind(with_fields(source, given))
        except NotationError as error:
            if ":" in source or not source.strip():
                raise
            raise NotationError(f"there is no file named {source[:200]!r}, and as text: {error}") from None
    text = textfile.read_text(source)
    try:
        return kind(with_fields(text, given))
    except CasinoError as error:
        raise type(error)(f"{textfile.name_of(source)}: {error}") from None


def is_blank(line: str) -> bool:
    """Whether a line in a file of positions is there only for the eye."""
    return len(line) <= MAX_TEXT and _NO_POSITION.match(line) is not None


def assumptions(known: Position | View) -> list[str]:
    """What is taken for granted because of fields that may have been forgotten, as sentences."""
    position = known.sample(seed=0) if isinstance(known, View) else known
    places = (*position.hands, *position.piles, *(build.cards for build in position.builds))
    missing = 52 - sum(map(len, (*places, position.loose, position.stock)))
    said = []
    if missing:
        said.append(f"{output.count_of(missing, 'card')} named nowhere {'is' if missing == 1 else 'are'} out of play.")
    if position.is_last_deal and not position.is_over:
        said.append("The stock is empty, so this is the last deal.")
    return said
