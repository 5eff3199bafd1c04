"""Makes a match's players: from a built-in name, a command, a user's factory or its name, or a player object."""

from __future__ import annotations

import importlib
import inspect
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeGuard, cast

from casino._core import BuiltInPlayer
from casino.matches.bots import PREFIX, Command
from casino.matches.faults import blame
from casino.players import NAMES, Player
from casino.workers.cancellation import POLL_SECONDS, stop_if_cancelled

PlayerSource = str | Player | Callable[..., Player]

_playing: set[int] = set()
_playing_changed = threading.Condition()


@dataclass(frozen=True)
class PlayerFactory:
    """A way to get a player for each seat. It can be sent to another process if its `source` can."""

    name: str
    source: PlayerSource | Command
    time_limit: float | None = None

    @classmethod
    def of(cls, source: PlayerSource, time_limit: float | None) -> PlayerFactory:
        """`time_limit` is for a built-in player that has none of its own."""
        if is_command(source):
            return cls(source, Command(source))
        if is_import_path(source):
            return cls(source, source)
        if isinstance(source, str):
            source = BuiltInPlayer(source)
        if isinstance(source, BuiltInPlayer):
            checked = BuiltInPlayer(source.name, time_limit=source.time_limit or time_limit)
            return cls(checked.name, checked.name, checked.time_limit)
        if not (callable(source) or _is_player(source)):
            kind = type(source).__name__
            raise TypeError(f"a player must be a name, a factory or an object with choose(view), not {kind}")
        return cls(getattr(source, "__name__", type(source).__name__), source)

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.source, str) and self.source in NAMES

    @property
    def is_bot(self) -> bool:
        return isinstance(self.source, Command)

    @property
    def is_one_object(self) -> bool:
        """Whether it is known, with no import, that every round gets the same player."""
        return _is_player(self.source)

    def loaded(self) -> PlayerFactory:
        """The same, with what `module:factory` names in place of that text."""
        if not is_import_path(self.source):
            return self
        module, _, path = self.source.partition(":")
        try:
            found: object = importlib.import_module(module)
            for attribute in path.split("."):
                found = getattr(found, attribute)
            if not (callable(found) or _is_player(found)):
                raise TypeError(f"it is {type(found).__name__}, and neither a factory nor a player")
        except BaseException as error:
            blame(f"loading the player {self.name}", error)
        return PlayerFactory(self.name, found)

    def make(self, seed: int) -> Player:
        """A player, but not a bot, for one seat, once `loaded`. A factory gets the seed if it takes a `seed`."""
        if isinstance(self.source, str):
            return BuiltInPlayer(self.source, seed, self.time_limit)
        if _is_player(self.source):
            return self.source
        factory = cast("Callable[..., Player]", self.source)
        player = factory(seed=seed) if "seed" in inspect.signature(factory).parameters else factory()
        if not hasattr(player, "choose"):
            raise TypeError(f"the factory returned {type(player).__name__}, which has no choose(view)")
        return player

    def close(self) -> None:
        """Ends the processes of a bot."""
        if isinstance(self.source, Command):
            self.source.close()


def is_command(source: object) -> TypeGuard[str]:
    """Whether it is a player's name of the form `cmd:COMMAND`."""
    return isinstance(source, str) and source.startswith(PREFIX)


def is_import_path(source: object) -> TypeGuard[str]:
    """Whether it is a player's name of the form `module:factory`."""
    return isinstance(source, str) and ":" in source and not is_command(source)


def import_from_current_folder(*names: str) -> bool:
    """Lets any `module:factory` among the names on a command line be in the current folder. Says if there is one."""
    if found := any(map(is_import_path, names)):
        sys.path.insert(0, os.getcwd())
    return found


@contextmanager
def reserved(players: Iterable[object]) -> Iterator[None]:
    """Waits until none of these objects is playing on another thread, since any factory may hand one out twice."""
    ids = set(map(id, players))
    with _playing_changed:
        while not _playing_changed.wait_for(lambda: _playing.isdisjoint(ids), POLL_SECONDS):
            stop_if_cancelled()
        _playing.update(ids)
    try:
        yield
    finally:
        with _playing_changed:
            _playing.difference_update(ids)
            _playing_changed.notify_all()


def _is_player(source: object) -> TypeGuard[Player]:
    """A player's class has `choose` too, but is a factory."""
    return hasattr(source, "choose") and not isinstance(source, type)
