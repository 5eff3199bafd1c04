"""Who may sit in a seat: a person, or a computer player."""

from __future__ import annotations

from collections.abc import Iterable

from casino import players
from casino.game import HUMAN, Game

DEFAULT_OPPONENT = "counter"
_KNOWN = (HUMAN, *players.NAMES)


def check(names: Iterable[str], source: str = "the game", *, advice: str = "") -> None:
    """Raises `ValueError` if nobody of some name can play. `source` says where the names came from."""
    for name in names:
        if name not in _KNOWN:
            raise ValueError(f"{source} names {name[:30]!r}, but a seat is one of {', '.join(_KNOWN)}{advice}")


def playable(game: Game, *, person: int = 0) -> list[str]:
    """The game's seats, with the usual opponent in place of any player that is not built in, such as an arena's bot.

    If no person has a seat, one takes the seat `person`.
    """
    names = [name if name in _KNOWN else DEFAULT_OPPONENT for name in game.seats or [""] * game.players]
    if HUMAN not in names:
        names[person] = HUMAN
    return names
