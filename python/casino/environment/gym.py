"""Rounds of Casino behind Gymnasium's interfaces: one against an opponent, or many at once."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from casino._core import Batch, Episodes, Position, Rules
from casino.environment import spaces
from casino.players import Player

_Rules = Rules | str | Iterable[str]
_Info = dict[str, Any]


class _Episodic:
    """What the two environments do alike with the core's episodes."""

    _episodes: Episodes
    _has_warned = False

    def _ready(self) -> Episodes:
        if not self._episodes.is_ready:
            raise ResetNeeded("call reset() first, and again after a step that was interrupted")
        return self._episodes

    def _warn_once(self, what: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(
                f"{what} is outside the action mask, so the episode is lost: use action_masks()", stacklevel=3
            )


class CasinoGymEnv(_Episodic, Env[NDArray[np.int8], Any]):
    """What `casino.gym_env` returns."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponent: Player | type[Player] | str,
        players: int,
        rules: _Rules,
        skip_forced: bool,
        render_mode: str | None,
    ) -> None:
        if isinstance(opponent, type):
            opponent = opponent()
        if not isinstance(opponent, str | Player):
            raise TypeError(f"opponent must be a player or a built-in player's name, not {type(opponent).__name__}")
        self.render_mode, rules = _render_mode(render_mode), Rules(rules)
        self._episodes = Episodes(1, opponent, players, rules, skip_forced, 1)
        self._is_over = False
        self.action_space, self.observation_space = spaces.actions(rules), spaces.observations(rules)

    @property
    def position(self) -> Position:
        """The round after the last finished move, with every card shown."""
        return self._ready().positions()[0]

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is allowed."""
        return self._ready().masks().reshape(-1).view(bool)

    def reset(
        self, *, seed: SupportsIndex | None = None, options: _Info | None = None
    ) -> tuple[NDArray[np.int8], _Info]:
        """Deals `Position.deal(seed=seed)`. `options` may give the `"position"` to start from, and the `"seat"`."""
        options, seed = options or {}, None if seed is None else operator.index(seed)
        observations, *_, infos = self._episodes.reset(seed, None, options.get("position"), options.get("seat"))
        super().reset(seed=seed)
        self._is_over = False
        return observations[0], self._info(infos)

    def step(self, action: SupportsIndex) -> tuple[NDArray[np.int8], float, bool, bool, _Info]:
        """Takes one step of a move, and plays on until the learner has another to take."""
        if self._is_over:
            raise ResetNeeded("the episode is over: call reset()")
        # Any number that is no action loses alike, and NumPy cannot hold them all.
        number = min(max(operator.index(action), -1), 255)
        observations, rewards, terminations, infos = self._ready().step([number])
        self._is_over, info = bool(terminations[0]), self._info(infos)
        if info["illegal"]:
            self._warn_once(f"action {action}")
        return observations[0], float(rewards[0]), self._is_over, False, info

    def render(self) -> Any:
        """Under `"ansi"`, the position in notation, with every card shown."""
        return str(self.position) if self.render_mode else None

    @staticmethod
    def _info(infos: _Info) -> _Info:
        return {
            "action_mask": infos["action_mask"][0],
            "seat": int(infos["seat"][0]),
            "illegal": bool(infos["illegal"][0]),
        }


class CasinoVectorEnv(_Episodic, VectorEnv[NDArray[np.int8], Any, NDArray[Any]]):
    """What `casino.vector_env` returns."""

    def __init__(
        self,
        num_envs: int,
        opponent: str | None,
        players: int,
        rules: _Rules,
        skip_forced: bool,
        render_mode: str | None,
        threads: int | None,
    ) -> None:
        if not isinstance(opponent, str | None):
            raise TypeError(
                f"opponent must be a built-in player's name or None, not {type(opponent).__name__}: "
                "gym_env takes any player"
            )
        self.render_mode, rules = _render_mode(render_mode), Rules(rules)
        self._episodes = Episodes(num_envs, opponent, players, rules, skip_forced, threads)
        self.num_envs = operator.index(num_envs)
        self.metadata = {**CasinoGymEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_action_space, self.single_observation_space = spaces.actions(rules), spaces.observations(rules)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    @property
    def positions(self) -> Batch:
        """Each round after its last finished move, with every card shown."""
        return self._ready().positions()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is allowed, with a row for each environment."""
        return self._ready().masks().view(bool)

    def reset(
        self, *, seed: SupportsIndex | Sequence[SupportsIndex | None] | None = None, options: _Info | None = None
    ) -> tuple[NDArray[np.int8], _Info]:
        """Row `i` starts as `gym_env` does from `seed + i`, or from `seed[i]`, with the same `options`.

        `options["reset_mask"]` has a boolean for each row, and resets only those that are true.
        """
        options = options or {}
        mask = np.asarray(options.get("reset_mask", [True] * self.num_envs))
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {mask.dtype} of the shape {mask.shape}")
        observations, *_, infos = self._episodes.reset(
            seed, mask.tolist(), options.get("position"), options.get("seat")
        )
        if seed is not None and not np.iterable(seed):
            super().reset(seed=operator.index(seed))
        return observations, self._info(infos, mask)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.int8], NDArray[Any], NDArray[Any], NDArray[Any], _Info]:
        """Takes one step in each row. A row whose episode has just ended ignores its action, and starts anew."""
        observations, rewards, terminations, infos = self._ready().step(actions)
        if not self._has_warned and infos["illegal"].any():
            self._warn_once(f"the action in row {infos['illegal'].argmax()}")
        truncations = np.zeros(self.num_envs, bool)
        return observations, rewards, terminations, truncations, self._info(infos, ~truncations)

    def render(self) -> Any:
        """Under `"ansi"`, a tuple of each row's position in notation, with every card shown."""
        return tuple(map(str, self.positions)) if self.render_mode else None

    @staticmethod
    def _info(infos: _Info, rows: NDArray[np.bool_]) -> _Info:
        # Gymnasium's wrappers look under `_key` for the rows that have `key`.
        return infos | {f"_{key}": rows.copy() for key in infos}


def _render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise ValueError(f"render_mode is 'ansi' or None, not {mode!r}")
    return mode
