"""An opponent that is not built in: a bot, or a user's own in Python.

Only a command line can admit one. A saved game or a request says which seats are an outsider's, never what is run.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from casino._core import Move
from casino.errors import PlayerError
from casino.game import Round, is_outsider
from casino.matches.bots import Command
from casino.matches.factories import PlayerFactory, import_from_current_folder
from casino.matches.faults import blame
from casino.matches.match import seat_seed

_PLAYERS_KEPT = 16

admitted: Outsider | None = None


class Outsider:
    """It plays each seat of a game as it would in the arena. `seed` is the game's."""

    def __init__(self, name: str) -> None:
        import_from_current_folder(name)
        self.name = name
        self._factory = PlayerFactory.of(name, None).loaded()
        self._player_for = lru_cache(_PLAYERS_KEPT)(self._factory.make)
        self._lock = threading.Lock()

    def choose(self, played: Round, seed: int) -> Move:
        """Its legal move for the seat to move. Raises `PlayerError`."""
        seat, source = played.position.turn, self._factory.source
        if isinstance(source, Command):
            with source.borrow(seat, seat_seed(seed, seat)) as bot:
                return bot.ask(played.history, played.scores)
        view = played.view(seat)
        try:
            with self._lock:
                return view.parse_move(self._player_for(seat_seed(seed, seat)).choose(view))
        except BaseException as error:
            blame(f"the player {self.name}", error)

    def tell_end(self, played: Round, seed: int, seat: int) -> None:
        if isinstance(source := self._factory.source, Command):
            with source.borrow(seat, seat_seed(seed, seat)) as bot:
                bot.tell_end(played.history, played.scores, seat)

    def close(self) -> None:
        self._factory.close()


@contextmanager
def admitting(name: str | None) -> Iterator[None]:
    """Gives every outsider's seat to the player of that name, if it is one, until the block ends."""
    global admitted
    admitted = Outsider(name) if name and is_outsider(name) else None
    try:
        yield
    finally:
        if admitted:
            admitted.close()
        admitted = None


def required() -> Outsider:
    """The one that was admitted."""
    if admitted is None:
        raise PlayerError("this game's opponent is not built in: to go on, start Casino again with --opponent")
    return admitted
