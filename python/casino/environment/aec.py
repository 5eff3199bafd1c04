"""One round of Casino behind PettingZoo's agent-environment-cycle interface."""

from __future__ import annotations

import operator
import random
from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from casino._core import Move, Position, Rules
from casino.environment import observation
from casino.environment.steps import ACTIONS, Choice, actions_of
from casino.errors import InvalidPositionError


class CasinoEnv(AECEnv[str, Any, Any]):
    """What `casino.env` wraps. The agent `player_N` has seat N, and stays selected until it finishes its move."""

    # The name's version rises with any change to the actions, the observations or the rewards.
    metadata = {"name": "casino_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    _position: Position
    _choice: Choice

    def __init__(self, players: int, rules: Rules | str | Iterable[str], render_mode: str | None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._move_to(Position.deal(players=players, rules=rules))
        self._seeds = random.Random()
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, observation.upper_bounds(), dtype=np.int8),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def position(self) -> Position:
        """The round after the last finished move, with every card shown."""
        return self._position

    def actions_of(self, move: Move | str) -> list[int]:
        """The actions that make a legal move, from the start of the turn."""
        return actions_of(self._choice.view, self._position.parse_move(move))

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals `Position.deal(seed=seed)`, or starts from `options["position"]`. A seed fixes later deals too."""
        deal_seed = self._seeds.getrandbits(64) if seed is None else seed
        start = Position.deal(players=self._position.players, rules=self._position.rules, seed=deal_seed)
        if options and "position" in options:
            start = self._checked(Position(options["position"]))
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
        seat, choice = self.possible_agents.index(agent), self._choice
        mask = np.zeros(ACTIONS, np.int8)
        if seat != self._position.turn:
            return {"observation": observation.encode(self._position.view(seat), ()), "action_mask": mask}
        mask[list(choice.steps)] = 1
        return {"observation": observation.encode(choice.view, choice.chosen), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Takes one step of a move. An action outside the mask raises `IllegalMoveError`, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"the round is not over, so {self.agent_selection} needs an action, not None")
        result = self._choice.after(operator.index(action))
        if isinstance(result, Choice):
            self._choice = result
        else:
            self._play(result)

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

    def _checked(self, start: Position) -> Position:
        players, rules = self._position.players, self._position.rules
        if (start.players, start.rules) != (players, rules):
            raise InvalidPositionError(
                f"the environment is for {players} players and the rules '{rules}', "
                f"but the position has {start.players} players and the rules '{start.rules}'"
            )
        if start.is_over:
            raise InvalidPositionError("an episode cannot start from a round that is over")
        return start

    def _move_to(self, position: Position) -> None:
        self._position = position
        self._choice = Choice(position.view(position.turn))

    def _play(self, move: Move) -> None:
        self._move_to(self._position.play(move))
        self.agent_selection = self.possible_agents[self._position.turn]
        if self._position.is_over:
            self.rewards = {agent: self._lead(seat) for seat, agent in enumerate(self.possible_agents)}
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            print(move)
            self.render()

    def _lead(self, seat: int) -> int:
        totals = [score.total for score in self._position.score()]
        return totals.pop(self._position.side_of(seat)) - max(totals)
