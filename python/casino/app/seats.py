"""Who may sit in a seat: a person, or a computer player."""

from __future__ import annotations

from collections.abc import Iterable

from casino import players
from casino.app import outsiders
from casino.game import HUMAN, Game, is_outsider

DEFAULT_OPPONENT = "counter"
_KNOWN = (HUMAN, *players.NAMES)


def check(names: Iterable[str], source: str = "the game", *, advice: str = "") -> None:
    """Raises `ValueError` if nobody of some name can play. `source` says where the names came from."""
    for name in names:
        if name not in _KNOWN and not (outsiders.admitted and name == outsiders.admitted.name):
            raise ValueError(f"{source} names {name[:30]!r}, but a seat is one of {', '.join(_KNOWN)}{advice}")


def playable(game: Game, *, person: int = 0) -> list[str]:
    """The game's seats, with the usual opponent in place of any player that is not known, such as an arena's.

    If no person has a seat, one takes the seat `person`. An outsider that a person has been playing keeps its seat.
    """
    usual = outsiders.admitted.name if outsiders.admitted else DEFAULT_OPPONENT
    names = [
        name if name in _KNOWN or (game.people and is_outsider(name)) else usual
        for name in game.seats or [""] * game.players
    ]
    if HUMAN not in names:
        names[person] = HUMAN
    return names
