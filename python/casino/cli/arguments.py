"""The argument parser, and the options that several commands share."""

from __future__ import annotations

import argparse
import math
import re
from collections.abc import Callable
from typing import Any, NoReturn

from casino.errors import UsageError

MAX_SEED = 2**64 - 1


class Parser(argparse.ArgumentParser):
    """Raises its errors, keeps the layout of its description, and takes no abbreviated options.

    An abbreviation would stop working as soon as a release added a similar option.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def whole_number(lowest: int, highest: int | None = None) -> Callable[[str], int]:
    """An argument type: an integer in a range, both ends included."""
    wanted = f"{lowest} or more" if highest is None else f"from {lowest} to {highest}"

    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            number = lowest - 1
        if number < lowest or (highest is not None and number > highest):
            raise argparse.ArgumentTypeError(f"must be a whole number, {wanted}, not {text[:30]!r}")
        return number

    return read


def seconds(text: str) -> float:
    """An argument type: a length of time above zero."""
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise argparse.ArgumentTypeError(f"must be a number of seconds above 0, not {text[:30]!r}")
    return number


def scores(text: str) -> tuple[int, ...]:
    """An argument type: each side's points, such as "19 18", "19,18", "19 / 18" or "19-18"."""
    if not re.fullmatch(r"[\s(\[]*\d{1,9}(?:(?:[\s,;/:]+|[-\u2013]|\s+(?:[-\u2013]|to)\s+)\d{1,9})+[\s)\]]*", text):
        raise argparse.ArgumentTypeError(f"must be each side's points, in quotes, such as '19 18', not {text[:30]!r}")
    return tuple(map(int, re.findall(r"\d+", text)))


def add_json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, one object a line")


def add_players(parser: Parser, *, default: int | None = 2) -> None:
    parser.add_argument("--players", type=whole_number(2, 4), default=default, metavar="N", help="2, 3 or 4")


def add_rules(parser: Parser, *, default: str | None = "standard") -> None:
    parser.add_argument("--rules", default=default, metavar="WORDS", help="house rules, such as 'royal sweeps'")


def add_scores(parser: Parser) -> None:
    parser.add_argument("--scores", type=scores, metavar="POINTS", help="each side's points so far, such as '19 18'")


def add_seed(parser: Parser, *, default: int | None = None) -> None:
    parser.add_argument(
        "--seed",
        type=whole_number(0, MAX_SEED),
        default=default,
        metavar="N",
        help="the same seed gives the same deals",
    )


def add_scheduler(parser: Parser) -> None:
    """Its value is for `casino.cluster.connect`."""
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")
