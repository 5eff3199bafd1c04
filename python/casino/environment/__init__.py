"""Casino for reinforcement learning. This module loads without the `rl` extra, so that `from casino import *` does."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from casino.errors import CasinoError

if TYPE_CHECKING:
    from collections.abc import Iterable

    from pettingzoo import AECEnv

    from casino._core import Rules


class MissingExtraError(CasinoError, ImportError):
    """PettingZoo, or a package that it needs, is not installed."""


def env(
    *, players: int = 2, rules: Rules | str | Iterable[str] = "standard", render_mode: str | None = None
) -> AECEnv[str, Any, Any]:
    """A PettingZoo AEC environment. An episode is one round, and the reward is the side's final lead.

    A move is made in steps: a hand card, any table items, then trail, capture or build. `render_mode` is `"ansi"`,
    `"human"` or `None`. Without the `rl` extra it raises a `CasinoError` that is also an `ImportError`.
    """
    try:
        from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

        from casino.environment.aec import CasinoEnv
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            'casino.env needs PettingZoo, which is in the rl extra: run pip install ".[rl]" in the checkout'
        ) from error
    return OrderEnforcingWrapper(CasinoEnv(players, rules, render_mode))
