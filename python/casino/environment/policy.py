"""A policy that was trained in an environment, as a player."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, SupportsIndex

from casino._core import Move, Steps, View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class PolicyPlayer:
    """A `Player` that makes each move in the environments' steps, by asking `policy(observation, mask)` for an action.

    The mask holds booleans. With `skip_forced`, a step that has one allowed action is taken without asking. An action
    outside the mask raises `IllegalMoveError`.
    """

    policy: Callable[[NDArray[np.int8], NDArray[np.bool_]], SupportsIndex]
    _: KW_ONLY
    skip_forced: bool = True

    def __post_init__(self) -> None:
        if not callable(self.policy):
            raise TypeError(f"policy must be callable, not {type(self.policy).__name__}")

    def choose(self, view: View | str, /) -> Move:
        """A legal move for the view's seat, whose turn it is."""
        steps = Steps.of_mover(view)
        while True:
            action: SupportsIndex | None = steps.forced if self.skip_forced else None
            if action is None:
                action = self.policy(steps.observation(), steps.mask().view(bool))
            if (move := steps.take(action)) is not None:
                return move
