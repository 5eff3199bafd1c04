"""Casino for reinforcement learning. This module loads without the `rl` extra, so that `from casino import *` does."""

from __future__ import annotations

from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from casino.errors import CasinoError

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from pettingzoo import AECEnv

    from casino._core import Rules
    from casino.environment.gym import CasinoGymEnv, CasinoVectorEnv
    from casino.players import Player


class MissingExtraError(CasinoError, ImportError):
    """PettingZoo or Gymnasium, or a package that they need, is not installed."""


@contextmanager
def _needing(library: str, name: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f'casino.{name} needs {library}, which is in the rl extra: run pip install ".[rl]" in the checkout'
        ) from error


def env(
    *, players: int = 2, rules: Rules | str | Iterable[str] = "standard", render_mode: str | None = None
) -> AECEnv[str, Any, Any]:
    """A PettingZoo AEC environment. An episode is one round, and the reward is the side's final lead.

    A move is made in steps: a hand card, any table items, then trail, capture or build. `render_mode` is `"ansi"`,
    `"human"` or `None`. Without the `rl` extra it raises a `CasinoError` that is also an `ImportError`.
    """
    with _needing("PettingZoo", "env"):
        from casino.environment.aec import CasinoEnv, OrderedEnv
    return OrderedEnv(CasinoEnv(players, rules, render_mode))


def gym_env(
    *,
    opponent: Player | type[Player] | str = "counter",
    players: int = 2,
    rules: Rules | str | Iterable[str] = "standard",
    skip_forced: bool = True,
    render_mode: str | None = None,
) -> CasinoGymEnv:
    """A Gymnasium environment with the actions, the observation array and the reward of `env`.

    The learner's seat is drawn for each episode, and `opponent` plays the others. With `skip_forced`, a step that has
    one allowed action is taken for the learner. An action outside `action_masks()` loses the episode.
    """
    with _needing("Gymnasium", "gym_env"):
        from casino.environment.gym import CasinoGymEnv
    return CasinoGymEnv(opponent, players, rules, skip_forced, render_mode)


def vector_env(
    num_envs: int,
    *,
    opponent: str | None = "counter",
    players: int = 2,
    rules: Rules | str | Iterable[str] = "standard",
    skip_forced: bool = True,
    render_mode: str | None = None,
    threads: int | None = None,
) -> CasinoVectorEnv:
    """Many of `gym_env` as one Gymnasium vector environment, which the core steps in one call.

    `opponent` is a built-in player's name. With `None` the learner plays every seat: `info["seat"]` is the one to act,
    the reward is that of the seat that just acted, and `info["rewards"]` has every seat's.
    """
    with _needing("Gymnasium", "vector_env"):
        from casino.environment.gym import CasinoVectorEnv
    return CasinoVectorEnv(num_envs, opponent, players, rules, skip_forced, render_mode, threads)
