"""Who may sit in a seat: a person, or a computer player."""

from __future__ import annotations

from collections.abc import Iterable

from casino import players
from casino.game import HUMAN as HUMAN

DEFAULT_OPPONENT = "counter"


def check(names: Iterable[str], source: str = "the game", *, advice: str = "") -> None:
    """Raises `ValueError` if nobody of some name can play. `source` says where the names came from."""
    known = (HUMAN, *players.NAMES)
    for name in names:
        if name not in known:
            raise ValueError(f"{source} names {name[:30]!r}, but a seat is one of {', '.join(known)}{advice}")
