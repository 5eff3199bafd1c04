"""Who can enter a match: a built-in player, a user's factory or its name, or a user's own player object."""

from __future__ import annotations

import importlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeGuard, cast

from casino._core import BuiltInPlayer
from casino.errors import PlayerError
from casino.players import NAMES, Player

Contender = str | Player | Callable[..., Player]


@dataclass(frozen=True)
class Entrant:
    """A way to get a player for each round. It can be sent to another process if its `source` can."""

    name: str
    source: Contender
    time_limit: float | None = None

    @classmethod
    def of(cls, contender: Contender, time_limit: float | None) -> Entrant:
        """`time_limit` is for a built-in player that has none of its own."""
        if isinstance(contender, str) and ":" in contender:
            _load(contender)
            return cls(contender, contender)
        if isinstance(contender, str):
            contender = BuiltInPlayer(contender)
        if isinstance(contender, BuiltInPlayer):
            checked = BuiltInPlayer(contender.name, time_limit=contender.time_limit or time_limit)
            return cls(checked.name, checked.name, checked.time_limit)
        if not (callable(contender) or isinstance(contender, Player)):
            kind = type(contender).__name__
            raise TypeError(f"a player must be a name, a factory or an object with choose(view), not {kind}")
        return cls(getattr(contender, "__name__", type(contender).__name__), contender)

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.source, str) and self.source in NAMES

    @property
    def is_one_object(self) -> bool:
        """Whether every round gets the same player, which therefore cannot play two at once."""
        return _is_player_object(self.source)

    def make(self, seed: int) -> Player:
        """A player for one seat. A factory gets the seed if it has a parameter of that name."""
        source = self.source
        if isinstance(source, str):
            if source in NAMES:
                return BuiltInPlayer(source, seed, self.time_limit)
            source = _load(source)
        if _is_player_object(source):
            return source
        factory = cast("Callable[..., Player]", source)
        player = factory(seed=seed) if "seed" in inspect.signature(factory).parameters else factory()
        if not isinstance(player, Player):
            raise TypeError(f"the factory returned {type(player).__name__}, which has no choose(view)")
        return player


@contextmanager
def blamed_on(who: str, where: Callable[[], str] = str) -> Iterator[None]:
    """Raises whatever a user's code raises as a `PlayerError` that says who and where."""
    try:
        yield
    except PlayerError:
        raise
    except (Exception, SystemExit) as error:
        raise PlayerError(f"{who} failed with {type(error).__name__}: {error}{where()}") from error


def _is_player_object(source: object) -> TypeGuard[Player]:
    """A player's class has `choose` too, but is a factory."""
    return isinstance(source, Player) and not isinstance(source, type)


def _load(name: str) -> Player | Callable[..., Player]:
    module, _, path = name.partition(":")
    with blamed_on(f"loading the player {name}"):
        found: object = importlib.import_module(module)
        for attribute in path.split("."):
            found = getattr(found, attribute)
        if not (callable(found) or isinstance(found, Player)):
            raise TypeError(f"it is {type(found).__name__}, and neither a factory nor a player")
        return found
