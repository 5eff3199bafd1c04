"""Who may sit in a seat: a person, or a computer player."""

from __future__ import annotations

from collections.abc import Iterable

from casino import players
from casino.game import HUMAN as HUMAN

DEFAULT_OPPONENT = "counter"
LEVELS = {
    "random": "plays any legal move",
    "greedy": "takes the most that it can now",
    "counter": "counts the cards, and thinks of your reply",
    "expert": "searches, and reads your hand from your plays",
}
"""The opponents to offer a person, weakest first, each with a line on how it compares."""


def check(names: Iterable[str], source: str = "the game", *, advice: str = "") -> None:
    """Raises `ValueError` if nobody of some name can play. `source` says where the names came from."""
    known = (HUMAN, *players.NAMES)
    for name in names:
        if name not in known:
            raise ValueError(f"{source} names {name[:30]!r}, but a seat is one of {', '.join(known)}{advice}")
