"""One round of Casino behind PettingZoo's agent-environment-cycle interface."""

from __future__ import annotations

import operator
import random
from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Space, logger
from gymnasium.spaces import Dict
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

from casino import _core
from casino._core import Move, Position, Rules, Steps
from casino.environment import spaces


class CasinoEnv(AECEnv[str, Any, Any]):
    """What `casino.env` wraps. The agent `player_N` has seat N, and stays selected until it finishes its move."""

    # The name's version rises with any change to the actions, the observations or the rewards.
    metadata = {"name": "casino_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    _position: Position
    _steps: Steps

    def __init__(self, players: int, rules: Rules | str | Iterable[str], render_mode: str | None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._move_to(Position.deal(players=players, rules=rules))
        self._seeds = random.Random()
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        rules = self._position.rules
        self.action_spaces = {agent: spaces.actions(rules) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: Dict(observation=spaces.observations(rules), action_mask=spaces.masks(rules))
            for agent in self.possible_agents
        }
        self.state_space = spaces.states(rules)

    @property
    def position(self) -> Position:
        """The round after the last finished move, with every card shown."""
        return self._position

    def actions_of(self, move: Move | str) -> list[int]:
        """The actions that make a legal move, from the start of the turn."""
        return self._steps.actions_of(move)

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals `Position.deal(seed=seed)`, or starts from `options["position"]`. A seed fixes later deals too."""
        players, rules = self._position.players, self._position.rules
        start = Position.deal(players=players, rules=rules, seed=self._seeds.getrandbits(64) if seed is None else seed)
        if options and "position" in options:
            start = _core.episode_start(options["position"], players, rules)
        if seed is not None:
            self._seeds.seed(operator.index(seed))
        self._move_to(start)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[start.turn]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        seat = self.possible_agents.index(agent)
        steps = self._steps if seat == self._position.turn else Steps(self._position.view(seat))
        return {"observation": steps.observation(), "action_mask": steps.mask()}

    def state(self) -> NDArray[np.int8]:
        """Every card and the part-made move, for a critic."""
        return self._steps.state(self._position)

    def step(self, action: SupportsIndex | None) -> None:
        """Takes one step of a move. An action outside the mask raises `IllegalMoveError`, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"the round is not over, so {self.agent_selection} needs an action, not None")
        if (move := self._steps.take(action)) is not None:
            self._play(move)

    def render(self) -> str | None:
        """The position in notation, with every card shown: returned under `"ansi"`, printed under `"human"`."""
        if self.render_mode == "ansi":
            return str(self._position)
        if self.render_mode == "human":
            print(self._position)
        else:
            logger.warn("render() shows nothing unless the environment is made with a render_mode")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    def _move_to(self, position: Position) -> None:
        self._position = position
        self._steps = Steps(position.view(position.turn))

    def _play(self, move: Move) -> None:
        self._move_to(self._position.play(move))
        self.agent_selection = self.possible_agents[self._position.turn]
        if self._position.is_over:
            leads, side_of = _core.leads(self._position), self._position.side_of
            self.rewards = {agent: leads[side_of(seat)] for seat, agent in enumerate(self.possible_agents)}
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            print(move)
            self.render()


class OrderedEnv(OrderEnforcingWrapper[str, Any, Any]):
    """PettingZoo's check on the order of calls. Its way of passing attributes on would take most of a step's time."""

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)
