"""Reads a POSITION or a VIEW from the command line: its text, a file, `-`, or options named as its fields."""

from __future__ import annotations

import os
import re
from argparse import Namespace
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from casino import CasinoError, NotationError, Position, View
from casino._core import MAX_TEXT
from casino.cli import output
from casino.cli.arguments import Parser
from casino.cli.failures import UsageError
from casino.files import course, textfile
from casino.files.course import Save
from casino.files.positions import assumptions as assumptions
from casino.files.positions import read_position, with_fields

Result = TypeVar("Result")

FIELDS = {
    "hands": "each seat's hand, such as '4D 8C / 2S 9H'",
    "table": "loose cards and builds, such as '8D [3H 5S =8 @0]'",
    "turn": "the seat to move, from 0",
    "stock": "the undealt cards, top first; in a view, how many",
    "piles": "each seat's captured cards",
    "last": "the seat that captured last",
    "sweeps": "each seat's sweeps, such as '1 / 0'",
    "pot": "the points carried over from ties, such as 'cards=1 spades=2'",
    "rules": "house rules, such as 'royal sweeps'",
}

# A course save names a player within this many lines.
_HEADING_LINES = 30
# A comment or an empty line, perhaps as a spreadsheet saves it.
_NO_POSITION = re.compile("""[\\s,;"'\u200b-\u200f\u2018-\u201f\ufeff]*(#|$)""")


def add_arguments(parser: Parser, name: str = "POSITION") -> None:
    """Adds the argument, as `args.source`, and an option for each field."""
    parser.add_argument("source", nargs="?", metavar=name, help="its text, a file, or - for standard input")
    group = parser.add_argument_group(f"the fields of {name}, in place of it or to add to it")
    for field, meaning in FIELDS.items():
        group.add_argument(f"--{field}", metavar="TEXT", help=meaning)


def add_hand(parser: Parser) -> None:
    parser.add_argument("--hand", metavar="CARDS", help="the mover's hand, in place of the rest; suits may be left out")


def fields(args: Namespace) -> dict[str, str]:
    """The fields that were given as options."""
    return {field: getattr(args, field) for field in FIELDS if getattr(args, field) is not None}


def read(args: Namespace, kind: type[Position] = Position) -> Position:
    """The position that the arguments give. What a save file leaves to be assumed goes to standard error."""
    return _noted(read_save(args.source, fields(args)))


def _noted(save: Save) -> Position:
    for note in save.notes:
        output.note(note)
    return save.position


def read_save(source: str | None, given: dict[str, str]) -> Save:
    """The position in `source`, which is text, a file or `-`, with the fields `given`. Nothing is printed."""
    if source is None:
        return Save(Position(None, **_required(given, "position")))
    return read_source(source, lambda text: read_position(text, **given))


def read_view(source: str | None, given: dict[str, str]) -> tuple[View, tuple[int, ...] | None, tuple[str, ...]]:
    """Like `read_save`, for a view. That of a save file is the mover's."""

    def view_in(text: str) -> tuple[View, tuple[int, ...] | None, tuple[str, ...]]:
        if not course.is_save(text):
            return View(with_fields(text, given)), None, ()
        position, scores, notes = course.read_save(text, **given)
        return position.view(position.turn), scores, notes

    return (View(None, **_required(given, "view")), None, ()) if source is None else read_source(source, view_in)


def _required(given: dict[str, str], what: str) -> dict[str, str]:
    if not given:
        raise UsageError(f"give a {what}: its text, a file, - for standard input, or --hands")
    return given


def read_source(source: str, reader: Callable[[str], Result]) -> Result:
    """What `reader` makes of `source`, which is text, a file or `-`. An error names the file."""
    if source != textfile.STDIN and not os.path.exists(source):
        try:
            return reader(source)
        except NotationError as error:
            if ":" in source or not source.strip():
                raise
            raise NotationError(f"there is no file named {source[:200]!r}, and as text: {error}") from None
    text = textfile.read_text(source)
    try:
        return reader(text)
    except CasinoError as error:
        raise type(error)(f"{textfile.name_of(source)}: {error}") from None


def read_bursts(source: str) -> Iterable[Iterable[str]]:
    """The lines of a file of positions, as `textfile.read_bursts` gives them. A course save is one such line."""
    can_look_ahead = source != textfile.STDIN and os.path.isfile(source)
    if can_look_ahead and course.is_save("\n".join(islice(textfile.read_lines(source), _HEADING_LINES))):
        return [[str(_noted(read_save(source, {})))]]
    return textfile.read_bursts(source)


def is_blank(line: str) -> bool:
    """Whether a line in a file of positions is there only for the eye."""
    return len(line) <= MAX_TEXT and _NO_POSITION.match(line) is not None
