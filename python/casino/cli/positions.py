"""Reads a POSITION or a VIEW from the command line: its text, a file, `-`, or options named as its fields."""

from __future__ import annotations

from argparse import Namespace

from casino._core import Position
from casino.app import inputs, shorthand
from casino.app.inputs import Given
from casino.cli import output
from casino.cli.arguments import Parser
from casino.errors import UsageError


def add_arguments(parser: Parser, name: str = "POSITION") -> None:
    """Adds the argument, as `args.source`, and an option for each field."""
    parser.add_argument("source", nargs="?", metavar=name, help="its text, a file, or - for standard input")
    group = parser.add_argument_group(f"the fields of {name}, in place of it or to add to it")
    for field, meaning in inputs.FIELDS.items():
        group.add_argument(f"--{field}", metavar="TEXT", help=meaning)


def add_hand(parser: Parser) -> None:
    parser.add_argument("--hand", metavar="CARDS", help="your cards, to give with --table and no whole position")


def fields(args: Namespace) -> dict[str, str]:
    """The fields that were given as options."""
    return {field: getattr(args, field) for field in inputs.FIELDS if getattr(args, field) is not None}


def read(args: Namespace) -> Given:
    """What the arguments give. Nothing is printed."""
    return _read(args.source, fields(args), getattr(args, "scores", None))


def read_position(args: Namespace) -> Position:
    """The position that the arguments give. What had to be assumed goes to standard error."""
    given = read(args)
    for note in given.notes:
        output.note(note)
    return given.position


def read_view(args: Namespace) -> Given:
    """As `read`, with the shorthand of `--hand`, `--deal` and `--players`."""
    named = shorthand.with_stock_count(fields(args))
    notes: list[str] = []
    if args.hand is not None:
        if args.source is not None or named.keys() & {"hands", "turn"}:
            raise UsageError("--hand stands for a view's hands and turn; put quotes around several cards: '3D 8C'")
        view = shorthand.view_of_hand(args.hand, named, args.players, args.deal, notes)
    elif args.players is not None:
        raise UsageError("--players goes with --hand")
    elif args.source is None and "hands" in named:
        view = shorthand.view_of_hands(named, args.deal, notes)
    elif args.deal is not None:
        raise UsageError("--deal goes with --hand or --hands")
    else:
        return _read(args.source, named, args.scores, "view")
    return Given(view, notes=tuple(notes)).with_scores(args.scores)


def _read(source: str | None, named: dict[str, str], scores: inputs.Scores | None, what: str = "position") -> Given:
    if source is not None:
        return inputs.read_source(source, scores=scores, **named)
    if not named:
        raise UsageError(f"give a {what}: its text, a file, - for standard input, or --hands")
    return inputs.read(None, scores=scores, **named)
